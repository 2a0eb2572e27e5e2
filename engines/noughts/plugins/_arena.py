"""A round robin between engines."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from noughts.plugins._errors import EngineFailed, VariantFailed, summarise
from noughts.plugins._plugin import VariantPlugin
from noughts.plugins._pool import Pool
from noughts.rules import Move


class Game(NamedTuple):
    players: tuple[int, int]
    """Who had each seat, as indexes into the list of engines."""
    winner: int | None
    """A seat."""
    history: tuple[Move, ...]
    failure: str | None


@dataclass(frozen=True)
class Score:
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """Of the points on offer, with a half for a draw."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Draws lower the true variance, so with them it is wide."""
        z, n, p = NormalDist().inv_cdf(0.975), self.games, self.share
        middle, reach = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        scale = 1 + z * z / n
        return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def score(games: Iterable[Game], player: int, against: int | None = None) -> Score:
    """One player's results, against one other or against all."""
    results = Counter(
        None if game.winner is None else game.players[game.winner] == player
        for game in games
        if player in game.players and (against is None or against in game.players)
    )
    return Score(results[True], results[None], results[False])


async def round_robin(
    pool: Pool,
    engines: Sequence[str],
    variant: VariantPlugin,
    *,
    games: int,
    seed: int,
    at_once: int,
    played: Callable[[], object] = lambda: None,
) -> list[Game]:
    """Play `games` games between each pair, swapping seats. An engine that fails loses the game."""
    fixtures = [
        (pair[::-1] if number % 2 else pair, number)
        for pair in combinations(range(len(engines)), 2)
        for number in range(games)
    ]
    waiting = iter(enumerate(fixtures))
    results: dict[int, Game] = {}

    async def table() -> None:
        for index, ((first, second), number) in waiting:
            names = engines[first], engines[second]
            # A game's seeds do not depend on which others are played, or in what order.
            rng = Random(f"{seed} {names} {number}")
            results[index] = Game((first, second), *await _play(pool, names, variant, rng))
            played()

    try:
        async with asyncio.TaskGroup() as tables:
            for _ in range(at_once):
                tables.create_task(table())
    except* VariantFailed as failures:
        raise failures.exceptions[0] from None
    return [results[index] for index in range(len(fixtures))]


async def _play(
    pool: Pool, names: tuple[str, str], plugin: VariantPlugin, rng: Random
) -> tuple[int | None, tuple[Move, ...], str | None]:
    board = plugin.variant.start()
    history: tuple[Move, ...] = ()
    while True:
        try:
            if end := board.outcome:
                return end.winner, history, None
        except Exception as error:
            raise VariantFailed(f"The variant {plugin.name!r} raised {summarise(error)}.") from None
        try:
            move, _ = await pool.move(names[board.turn], plugin.name, history, rng.getrandbits(63))
        except EngineFailed as failure:
            return 1 - board.turn, history, str(failure)
        board, history = board.play(move), (*history, move)
