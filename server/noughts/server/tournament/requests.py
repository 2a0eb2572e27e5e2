"""What entrants and organisers may ask of a tournament.

Each function returns the entry to append, or `None` for a repeat, or raises `Refused`.
"""

from noughts.protocol import Refused
from noughts.server.game.model import Seat
from noughts.server.tournament import entries
from noughts.server.tournament.entrant import Entrant
from noughts.server.tournament.state import Tournament
from noughts.server.tournament.steps import can_start

MOST_CHANGES = 500
_MOST_EVER = 10_000
"""Counting those who have left or been removed."""

_KINDS = {"people": "human", "bots": "bot"}


def join(tournament: Tournament, seat: Seat, now: int) -> entries.Joined | None:
    _require_unfinished(tournament)
    terms, entrant = tournament.terms, tournament.entrants.get(seat.id)
    if entrant and entrant.is_active:
        return None
    if entrant and entrant.state == "removed":
        raise Refused("forbidden", "The organiser has removed you from this tournament.")
    if entrant and entrant.changes >= MOST_CHANGES:
        text = f"You can come back to a tournament {MOST_CHANGES} times, and you have."
        raise Refused("rate_limited", text)
    if _KINDS.get(terms.allow, seat.kind) != seat.kind:
        raise Refused("forbidden", f"This tournament is for {terms.allow} only.")
    if tournament.schedule and not tournament.has_room_for(seat.id):
        raise Refused("forbidden", "This round robin has started, so nobody new can join it.")
    if not tournament.has_room_for(seat.id) or len(tournament.entrants) >= _MOST_EVER:
        text = f"This tournament is full. It takes {terms.max_entrants} entrants."
        raise Refused("forbidden", text)
    return entries.Joined(now, seat)


def pause(tournament: Tournament, player: str, now: int) -> entries.Stopped | None:
    _require_unfinished(tournament)
    entrant = _entrant(tournament, player)
    return entries.Stopped(now, player, "paused") if entrant.is_active else None


def leave(tournament: Tournament, player: str, now: int) -> entries.Stopped | None:
    if _entrant(tournament, player).state in ("left", "removed") or tournament.end:
        return None
    return entries.Stopped(now, player, "left")


def start(tournament: Tournament, player: str, now: int) -> entries.Started | None:
    _require_organiser(tournament, player, "start it")
    _require_unfinished(tournament)
    if tournament.status == "playing":
        return None
    if not can_start(tournament):
        text = f"It takes 2 entrants to start, and this tournament has {len(tournament.field)}."
        raise Refused("forbidden", text)
    return entries.Started(now)


def end(tournament: Tournament, player: str, now: int, unix: float) -> entries.Ended | None:
    _require_organiser(tournament, player, "end it")
    return None if tournament.end else entries.Ended(now, "organiser", int(unix))


def remove(tournament: Tournament, player: str, whom: str, now: int) -> entries.Stopped | None:
    _require_organiser(tournament, player, "remove an entrant")
    if entrant_named(tournament, whom).state == "removed":
        return None
    _require_unfinished(tournament)
    return entries.Stopped(now, whom, "removed")


def entrant_named(tournament: Tournament, player: str) -> Entrant:
    if player not in tournament.entrants:
        raise Refused("not_found", "That player has not entered this tournament.")
    return tournament.entrants[player]


def require_visible(tournament: Tournament, player: str) -> None:
    """For someone who has its id, but has not shown its invite."""
    terms = tournament.terms
    if terms.private and player != terms.organiser.id and player not in tournament.entrants:
        raise Refused("forbidden", "This tournament is private. Ask its organiser for the code.")


def _entrant(tournament: Tournament, player: str) -> Entrant:
    if player not in tournament.entrants:
        raise Refused("forbidden", "You have not entered this tournament.")
    return tournament.entrants[player]


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.end:
        raise Refused("game_over", "This tournament is over.")


def _require_organiser(tournament: Tournament, player: str, what: str) -> None:
    organiser = tournament.terms.organiser
    if player != organiser.id:
        raise Refused("forbidden", f"Only its organiser, {organiser.name}, can {what}.")
