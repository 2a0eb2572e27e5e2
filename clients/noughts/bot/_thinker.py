"""An engine on the clock, in the same worker processes as on a server."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from itertools import groupby

from noughts.plugins import EnginePlugin, PluginError, Pool, Registry, Reply, VariantFailed
from noughts.protocol import events, replies
from noughts.rules import EMPTY
from noughts.rules._progress import move_limit

_RESERVE = 1.0
"""Seconds that are never spent: for the network, and for an engine that runs a little over."""
_LAG = 0.1
_HORIZON = 30
_OPEN_HORIZON = 60
"""For a game whose length does not follow from its empty cells."""
_LEAST = 0.02


def allowance(state: events.Game, most: float, limit: int | None = None) -> float:
    """The seconds for this move: an even share of the clock, and most of the increment.

    `limit` is the most moves that the game can have, in a variant that does more than fill cells.
    """
    if state.clock is None:
        return most
    spare = state.clock.remaining[state.turn] - _RESERVE
    if limit is None:
        moves = min(_HORIZON, "".join(state.rows).count(EMPTY) // 2 + 1)
    else:
        moves = min(_OPEN_HORIZON, max(1, limit - len(state.history)))
    share = spare / moves + 0.8 * state.clock.increment / _turn_length(state) - _LAG
    if state.clock.first_move is not None:
        spare = min(spare, state.clock.first_move - _RESERVE)
    return min(most, max(_LEAST, min(share, spare / 2)))


def _turn_length(state: events.Game) -> int:
    """How many moves are likely to share one increment: the most in this turn or the last two."""
    turns = [len(list(moves)) for _, moves in groupby((*state.movers, state.turn))]
    return max(turns[-3:])


class Thinker(Pool):
    """A pool for one engine, whose time is set anew for each move. Use it with `async with`."""

    def __init__(
        self, registry: Registry, engine: EnginePlugin, *, seconds: float, memory_mb: int
    ) -> None:
        super().__init__(registry, seconds=seconds, memory_mb=memory_mb, size=1)
        self._plugins, self._engine, self._most = registry, engine, seconds

    def shared(self, catalog: replies.Catalog) -> list[str]:
        """The server's variants that are installed here too, and that the engine plays."""
        sizes = {
            name: (plugin.variant.width, plugin.variant.height)
            for name, plugin in self._plugins.variants.items()
            if self._engine.plays(name)
        }
        return [v.name for v in catalog.variants if sizes.get(v.name) == (v.width, v.height)]

    async def prepare(self, variants: Sequence[str]) -> None:
        """Do before a game what would otherwise be on its clock."""
        await self._prepare(self._engine.name, variants)

    async def answer(self, state: events.Game) -> Reply:
        """Raises `PluginError` if the engine fails, or if the rules here are not the server's."""
        self._compare_rules(state)
        limit = move_limit(self._plugins.variant(state.variant).variant)
        seed, seconds = secrets.randbits(63), allowance(state, self._most, limit)
        return await self.move(
            self._engine.name, state.variant, state.history, seed, seconds=seconds, game=state.game
        )

    def _compare_rules(self, state: events.Game) -> None:
        if not self._engine.plays(state.variant):
            raise PluginError(f"The engine {self._engine._label!r} does not play {state.variant}.")
        variant = self._plugins.variant(state.variant).variant
        try:
            board = variant.start()
            for move in state.history:
                board = board.play(move)
            here = board.rows, board.turn, set(board.moves)
            same = here == (state.rows, state.turn, set(state.legal))
        except Exception:  # A hook may raise anything.
            same = False
        if not same:
            raise VariantFailed(f"The variant {state.variant!r} here is not the server's.")


class Thinkers:
    """A thinker, and so a process, for each game under way, so that no game waits for another."""

    def __init__(self, make: Callable[[], Thinker]) -> None:
        self._make = make
        self._free: list[Thinker] = []
        self._stack = AsyncExitStack()

    @property
    def next(self) -> Thinker:
        """The one that the next game will get."""
        if not self._free:
            self._free.append(self._stack.push_async_exit(self._make()))
        return self._free[-1]

    def take(self) -> Thinker:
        thinker = self.next
        self._free.remove(thinker)
        return thinker

    def give_back(self, thinker: Thinker) -> None:
        self._free.append(thinker)

    async def aclose(self) -> None:
        await self._stack.aclose()
