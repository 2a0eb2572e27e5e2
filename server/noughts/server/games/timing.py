"""What the passing of time does to a game: flags, absences and expiry. Pure."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from noughts.server.games import play
from noughts.server.games.game import Game
from noughts.server.settings import Settings

_Lapse = Literal["aborted", "timeout", "abandoned", "quiet"]


def ms(seconds: float) -> int:
    return max(1, round(seconds * 1000))


class Timing:
    def __init__(self, settings: Settings) -> None:
        self.invite = ms(settings.invite_expiry)
        self.finished = ms(settings.finished_expiry)
        self._idle = ms(settings.idle_expiry)
        self._quiet = ms(settings.quiet_time)
        self._practice_quiet = ms(settings.practice_quiet_time)
        self._absence = ms(settings.absence_time)
        self._first_move = ms(settings.first_move_time)

    def deadline(self, game: Game) -> int:
        """When an unfinished game next changes by itself."""
        return min(self._lapses(game))[0]

    def review(self, game: Game, online: Mapping[str, bool], now: int) -> Game:
        """The game once its absences are brought up to date and all that is due has happened."""
        if game.status == "over":
            return game
        if minds_absence(game):
            first, second = (
                None if not seat or online.get(seat.id, True) else until or now + self._absence
                for seat, until in zip(game.seats, game.away, strict=True)
            )
            if (first, second) != game.away:
                game = replace(game, rev=game.rev + 1, away=(first, second))
        due, lapse, seat = min(self._lapses(game))
        if due > now:
            return game
        if lapse == "quiet":
            return replace(game, rev=game.rev + 1, quiet=True)
        if lapse == "aborted":
            return play.aborted(game, now)
        return play.lost(game, seat, lapse, now)

    def _lapses(self, game: Game) -> Iterator[tuple[int, _Lapse, int]]:
        """Each thing that will happen unless somebody acts: when, what, and to which seat."""
        since, turn = game.moved_at, game.turn
        if game.status == "waiting":
            yield since + self.invite, "aborted", turn
            return
        for seat, until in enumerate(game.away):
            if until is not None:
                yield until, "abandoned", seat
        if game.clock and play.running_seat(game) is not None:
            yield since + game.clock.left[turn], "timeout", turn
            if game.rated and len(game.history) < 2:
                yield since + self._first_move, "aborted", turn
        elif game.rated:
            # No server has this engine any more. Free the opponent, or the stage.
            yield since + self._quiet, "aborted", turn
        else:
            begun = game.mode == "friend" and len(game.history) >= 2
            yield since + self._idle, "abandoned" if begun else "aborted", turn
        if not game.quiet and not game.private:
            # People walk away from the computer without a word, and TV must not wait for them.
            quiet = self._practice_quiet if game.mode == "engine" else self._quiet
            yield since + quiet, "quiet", turn


def minds_absence(game: Game) -> bool:
    return game.clock is not None and game.status == "playing" and game.mode != "self"
