"""What an entrant is waiting for, and the sentence that tells them."""

from typing import NamedTuple

from noughts.server.tournament.entrant import Entrant, Pairing
from noughts.server.tournament.state import Tournament

_PAUSED = {
    None: "You have paused. Resume to get more games.",
    "absent": "You were paused because you were not connected. Resume to get more games.",
    "busy": "You were paused because you were in another game. Resume to get more games.",
    "idle": "You were paused because you did not move in time. Resume to get more games.",
}


class Situation(NamedTuple):
    text: str
    waiting_for: str | None = None
    opponent: Entrant | None = None


def situation(tournament: Tournament, entrant: Entrant) -> Situation:
    if entrant.state == "removed":
        return Situation("The organiser has removed you from the tournament.")
    if tournament.end:
        has_started = tournament.started_at
        return Situation(f"The tournament {'is over' if has_started else 'was called off'}.")
    if entrant.state == "left":
        return Situation("You have left the tournament.")
    if entrant.game and (opponent := entrant.last_opponent):
        then = "" if entrant.is_active else " You pause after this game."
        return Situation(f"You are playing {opponent.seat.name}.{then}", None, opponent)
    if entrant.state == "paused":
        return Situation(_PAUSED[entrant.trouble])
    if tournament.status == "waiting":
        by_hand = tournament.terms.starts is None
        what = f"{tournament.terms.organiser.name} to start" if by_hand else "the start of"
        return Situation(f"Waiting for {what} the tournament.", "start")
    if entrant.trouble == "busy":
        return Situation("Finish your other game to play your next one here.", "you")
    if entrant.pairing:
        return _in_pairing(entrant, entrant.pairing)
    if tournament.is_arena:
        return Situation("Waiting for an opponent to come free.", "pairing")
    return _between_rounds(tournament, entrant)


def _in_pairing(entrant: Entrant, pairing: Pairing) -> Situation:
    opponent = pairing.opponent_of(entrant)
    name = opponent.seat.name
    if opponent.trouble:
        why = "is in another game" if opponent.trouble == "busy" else "is not connected"
        return Situation(f"Waiting for {name}, who {why}.", "opponent", opponent)
    which = "second" if pairing.played else "first"
    return Situation(f"Your {which} game against {name} is next.", "game", opponent)


def _between_rounds(tournament: Tournament, entrant: Entrant) -> Situation:
    count, round = len(tournament.pairings), tournament.round
    if not count:
        paused = tournament.standings.paused
        who = "1 entrant is" if paused == 1 else f"{paused} entrants are"
        why = f" {who} paused." if paused else ""
        next = min(round + 1, tournament.rounds or 1)
        return Situation(f"Waiting for round {next}.{why}", "round")
    last = entrant.results[-1] if entrant.results else None
    why = "You have no game in this round. "
    if last and last.round == round:
        why = "You have a bye, which is worth 2 points. " if last.kind == "bye" else ""
    others = "1 other pair" if count == 1 else f"{count} other pairs"
    return Situation(f"{why}Waiting for {others} to finish round {round}.", "round")
