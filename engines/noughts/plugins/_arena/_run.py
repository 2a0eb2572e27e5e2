"""Playing the games of a plan, several at once."""

import asyncio
from collections.abc import Callable

from noughts.plugins._arena._game import Played, hooks_of, play_game
from noughts.plugins._arena._openings import Opening, Openings
from noughts.plugins._arena._results import Results
from noughts.plugins._arena._schedule import fixtures
from noughts.plugins._errors import PluginError
from noughts.plugins._running._pool import Pool


async def play_all(
    pool: Pool, results: Results, at_once: int, counted: Callable[[Played], object]
) -> None:
    """Play until `results` is over, and call `counted` with each game as it is added there.

    If this is cancelled or raises, the games that had ended are kept.
    """
    plan = results.plan
    waiting = fixtures(plan.pairings, plan.games)
    openings = Openings(plan.variant.variant, plan.seed)

    def opening(number: int) -> Opening:
        with hooks_of(plan.variant):
            moves = openings.get(number // 2)
        if not moves:
            raise PluginError(
                f"{plan.variant.name} is too short for openings: no first turns were found that "
                "leave a game to play. Drop --openings."
            )
        return moves

    async def play_next() -> None:
        for fixture in waiting:
            given = opening(fixture.number) if plan.openings else ()
            for played in results.add(await play_game(pool, plan, fixture, given)):
                counted(played)
            if results.is_over:
                for task in tasks:
                    task.cancel()
                return

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(play_next()) for _ in range(at_once)]
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    finally:
        for played in results.close():
            counted(played)
