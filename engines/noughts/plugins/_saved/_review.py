"""The analysis of a saved game: exact on a solved variant, and otherwise from a short search."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from noughts import ai
from noughts.ai._assess import assess
from noughts.ai._review import Assessment, Review, review
from noughts.plugins._errors import VariantFailed, summarise
from noughts.plugins._running._pool import Pool
from noughts.plugins._saved._record import GameRecord
from noughts.rules import Board, Context

_FOR_A_GAME = 2.0
_LEAST_EACH, _MOST_EACH = 0.015, 0.25


class Reviewed(NamedTuple):
    review: Review
    solved: bool


def review_here(game: GameRecord, boards: Sequence[Board], *, estimate: bool) -> Reviewed | None:
    """Review in this process. Without `estimate`, only if the variant is solved."""
    try:
        solved = ai.solve(boards[0].variant) is not None
        if not (solved or estimate):
            return None
        rng, seconds = Random(0), _seconds_each(boards)
        found = [
            assess(boards[moves], Context(rng, seconds, history=game.saved.history[:moves]))
            for moves in reversed(range(len(boards)))
        ]
    except Exception as error:
        raise VariantFailed(
            f"The analysis of game {game.number} raised {summarise(error)}."
        ) from None
    return _reviewed(game, boards, found, solved)


async def review_in(
    pool: Pool,
    variant: str,
    game: GameRecord,
    boards: Sequence[Board],
    progress: Callable[[int], object],
) -> Reviewed:
    """Review in a worker, and tell `progress` how many positions are done. It may be cancelled."""
    found, solved, seconds = list[Assessment](), False, _seconds_each(boards)
    with await pool._place("solver", pool._seconds) as place:
        for moves in reversed(range(len(boards))):
            assessment, solved = await place.assess(variant, game.saved.history[:moves], seconds)
            found.append(assessment)
            progress(len(found))
    return _reviewed(game, boards, found, solved)


def _seconds_each(boards: Sequence[Board]) -> float:
    return min(max(_FOR_A_GAME / len(boards), _LEAST_EACH), _MOST_EACH)


def _reviewed(
    game: GameRecord, boards: Sequence[Board], last_first: list[Assessment], solved: bool
) -> Reviewed:
    """The last position is searched first, as what is learnt there helps with those before it."""
    movers = [board.turn for board in boards[:-1]]
    found = review(game.saved.history, movers, last_first[::-1], game.loser, solved=solved)
    return Reviewed(found, solved)
