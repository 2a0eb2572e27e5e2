"""One game between two engines."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from noughts.plugins._arena._openings import Opening
from noughts.plugins._arena._plan import Plan
from noughts.plugins._arena._schedule import Fixture
from noughts.plugins._errors import (
    CannotResume,
    EngineFailed,
    VariantFailed,
    WorkerUnavailable,
    summarise,
)
from noughts.plugins._loading._plugin import VariantPlugin
from noughts.plugins._running._pool import Pool
from noughts.plugins._saved._format import (
    SavedFailure,
    SavedGame,
    SavedNote,
    SavedOutcome,
    SavedSeat,
    saved_movers,
)
from noughts.rules import Board, Move, Outcome
from noughts.rules._progress import Progress


class Played(NamedTuple):
    fixture: Fixture
    game: SavedGame
    outcome: SavedOutcome
    end: Progress
    """As the game ended."""

    @property
    def board(self) -> Board:
        return self.end.board

    @property
    def counts(self) -> bool:
        return self.outcome.reason != "aborted"


@contextmanager
def hooks_of(variant: VariantPlugin) -> Iterator[None]:
    """Put down to the variant whatever is raised here."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise VariantFailed(f"The variant {variant.name!r} raised {summarise(error)}.") from None


async def play_game(pool: Pool, plan: Plan, fixture: Fixture, opening: Opening) -> Played:
    """An engine that fails loses, unless the fault was not its own: then nobody does."""
    variant, names = plan.variant, tuple(plan.engines[player].name for player in fixture.seats)
    # A game's seeds do not depend on which others are played, or in what order.
    rng = Random(f"{plan.seed} {names} {fixture.number}")
    game = _new_game(plan, fixture, opening)
    with hooks_of(variant):
        now = Progress.of(variant.variant, opening)
    try:
        while not (outcome := _outcome(variant, now)):
            seed = rng.getrandbits(63)
            reply = await pool.move(
                names[now.board.turn], variant.name, tuple(game.history), seed, game=game.game
            )
            with hooks_of(variant):
                now = now.after(reply.move)
            game.history.append(Move(*reply.move))
            game.notes.append(SavedNote(*reply.note) if reply.note else None)
            game.times.append(round(reply.seconds, 6))
            game.seeds.append(str(seed))
    except EngineFailed as failure:
        ask = failure.ask and _storable(failure.ask)
        game.failure = SavedFailure(_storable(str(failure)), ask, str(seed))
        if isinstance(failure, CannotResume | WorkerUnavailable):
            outcome = SavedOutcome(None, (), "aborted")
        else:
            outcome = SavedOutcome(1 - now.board.turn, (), "engine_failed")
    finally:
        pool.forget(game.game)
    game.outcome = outcome
    game.movers = saved_movers([step.board.turn for step in now.steps()[:-1]])
    return Played(fixture, game, outcome, now)


def _new_game(plan: Plan, fixture: Fixture, opening: Opening) -> SavedGame:
    first, second = (
        SavedSeat(_storable(plan.labels[player]), "engine", _storable(plan.engines[player]._spec))
        for player in fixture.seats
    )
    variant, given = plan.variant, len(opening)
    return SavedGame(
        game=f"arena-{fixture.order + 1}",
        variant=variant.name,
        seats=(first, second),
        history=list(opening),
        outcome=None,
        notes=[None] * given,
        times=[None] * given,
        seeds=[None] * given,
        opening=given,
        rules=None if variant._spec == variant.name else _storable(variant._spec),
        engine_time=plan.seconds,
        planned=None if plan.sprt else plan.total,
    )


def _outcome(variant: VariantPlugin, now: Progress) -> SavedOutcome | None:
    with hooks_of(variant):
        end: Outcome | None = now.outcome
        if end is None:
            return None
        if end.winner not in (None, 0, 1):
            raise ValueError(f"the winner must be a seat, 0 or 1, or None, not {end.winner!r}")
        lines = tuple(tuple((int(x), int(y)) for x, y in line) for line in end.lines)
        winner = None if end.winner is None else int(end.winner)
        return SavedOutcome(winner, lines, "rules", now.draw)


def _storable(text: str) -> str:
    """Without lone surrogates, which come of a file's name that is not UTF-8."""
    return text.encode(errors="replace").decode()
