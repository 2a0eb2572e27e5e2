"""What the passing of time does to a game: flags, absences, going quiet and expiry."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from noughts.server.game import challenges, endings, rematches, starts
from noughts.server.game.change import Change
from noughts.server.game.clocks import is_running, ms
from noughts.server.game.model import Game
from noughts.server.settings import Settings

_UNSERVED = 5000
"""With no word for this long from any server that has an engine, none is taken to have it."""

_OFFER_GRACE = 5000
"""How long a challenge or an offer of a rematch waits for a player who is not connected."""

_Deadline = tuple[int, Literal["aborted", "timeout", "abandoned", "quiet"], int]
"""Something that will happen unless somebody acts: when, what, and to which seat."""


class Deadlines:
    def __init__(self, settings: Settings) -> None:
        self._invite = ms(settings.invite_expiry)
        self._idle = ms(settings.idle_expiry)
        self._quiet = ms(settings.quiet_time)
        self._practice_quiet = ms(settings.practice_quiet_time)
        self._absence = ms(settings.absence_time)
        self._first_move = ms(settings.first_move_time)
        self._challenge = ms(settings.challenge_time)

    def due(self, game: Game, served: int = 0) -> int:
        """When a game next changes by itself; 0 if it never does.

        `served` is when a server that has the engine to move was last known to be running.
        """
        if game.status == "over":
            return game.away[0] or game.away[1] or 0
        return min(self._all(game, served))[0]

    def sooner(self, old: Game, new: Game) -> int | None:
        """The `due` of a game in play, if a change has brought it forward."""
        if new.away == old.away and not old.quiet:
            # The rest of its deadlines count from the last move, and so only get later.
            if old.clock is None or new.clock is None:
                return None
            flag = new.moved_at + new.clock.left[new.turn]
            both_on_clock = is_running(old) and is_running(new) and new.turn in new.movers
            if both_on_clock and flag >= old.moved_at + old.clock.left[old.turn]:
                return None
        due = self.due(new)
        return due if due < self.due(old) else None

    def review(self, game: Game, online: Mapping[str, bool], now: int, served: int = 0) -> Change:
        """The transition that brings absences up to date and carries out whatever is due."""
        if game.status == "over":
            return rematches.review_offer(game, online, now, _OFFER_GRACE)
        if game.challenged:
            return challenges.review(game, online, now, self._challenge, _OFFER_GRACE)
        if awaits_players(game) and all(online[player] for player in game.players):
            return starts.begin(game, now)
        if absence_counts(game):
            first, second = (
                None if not seat or online.get(seat.id, True) else until or now + self._absence
                for seat, until in zip(game.seats, game.away, strict=True)
            )
            if (first, second) != game.away:
                game = replace(game, rev=game.rev + 1, away=(first, second))
        due, what, seat = min(self._all(game, served))
        if due > now:
            return Change(game)
        if what == "quiet":
            return Change(replace(game, rev=game.rev + 1, quiet=True))
        if what == "aborted" or self._may_not_have_seen(game, seat, due):
            return endings.call_off(game, now)
        return endings.lose(game, seat, what, now)

    def _may_not_have_seen(self, game: Game, seat: int, at: int) -> bool:
        """A connection can outlast its player: a phone is locked, or a tab is left open.

        The time is shorter than any clock that the clients offer.
        """
        if seat in game.movers or game.traits.forfeits:
            return False
        is_gone = game.away[seat] is not None and seat != game.starter
        return is_gone or at - game.began >= self._first_move // 2

    def _all(self, game: Game, served: int) -> list[_Deadline]:
        since, turn, traits = game.moved_at, game.turn, game.traits
        if game.status == "waiting":
            expires = since + (self._challenge if game.challenge else self._invite)
            return [(at, "aborted", turn) for at in (expires, *game.away) if at]
        found: list[_Deadline]
        if game.clock and is_running(game):
            found = [(since + game.clock.left[turn], "timeout", turn)]
            if traits.competitive and turn not in game.movers:
                what: Literal["timeout", "aborted"] = "timeout" if traits.forfeits else "aborted"
                found.append((since + self._first_move, what, turn))
        elif traits.forfeits:
            # No server has this engine any more, and a round waits for it.
            unserved = max(since, served) + _UNSERVED
            found = [(max(since + self._first_move, unserved), "abandoned", turn)]
        elif traits.rated:
            # No server has this engine any more. Free the opponent, or let TV go on.
            unserved = max(since, served) + _UNSERVED
            found = [(max(since + self._quiet, unserved), "aborted", turn)]
        elif traits.idle_loses and endings.both_have_moved(game):
            found = [(since + self._idle, "abandoned", turn)]
        else:
            found = [(since + self._idle, "aborted", turn)]
        if game.away != (None, None):
            found += [(at, "abandoned", seat) for seat, at in enumerate(game.away) if at]
        if not game.quiet and not game.private:
            # People walk away from the computer without a word, and TV must not wait for them.
            quiet = self._practice_quiet if traits.practice else self._quiet
            found.append((since + quiet, "quiet", turn))
        return found


def absence_counts(game: Game) -> bool:
    return game.status == "playing" and game.is_timed


def awaits_players(game: Game) -> bool:
    """Whether its seats are taken, and it begins once both players are connected."""
    return game.status == "waiting" and None not in game.seats


def presence_matters(game: Game) -> bool:
    """Whether a review has to know which of its players are connected."""
    has_offer = game.offered_by is not None or game.challenged is not None
    return absence_counts(game) or awaits_players(game) or has_offer
