"""The short check that a file in a server's plugin folder must pass before it is offered."""

import asyncio
import logging
from contextlib import aclosing, suppress
from copy import copy
from random import Random

from noughts.plugins._check import _check_variant
from noughts.plugins._errors import EngineFailed, PluginError, VariantFailed, WorkerUnavailable
from noughts.plugins._place import Place
from noughts.plugins._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._registry import Registry
from noughts.plugins._workers import Workers
from noughts.rules import Move

_POSITIONS = 200
_MOST_MOVES = 10
_THINKING = 0.5
"""An engine is asked for more moves until it has thought for so long."""
_LONGEST_WAIT = 2.0
"""Where a move may take longer than this, an engine that is still thinking passes."""
_MOST_VARIANTS = 8

_unheard = logging.Logger("trial")
_unheard.disabled = True


async def try_plugins(
    plugins: list[EnginePlugin | VariantPlugin], offered: Registry, seconds: float, memory_mb: int
) -> None:
    """Raises `PluginError` with what went wrong."""
    registry = copy(offered)
    for plugin in plugins:
        registry._put(plugin)
    for plugin in plugins:
        if isinstance(plugin, VariantPlugin):
            for fault in (await _check_variant(plugin, _POSITIONS, memory_mb)).faults:
                raise PluginError(fault.message)
    for plugin in plugins:
        if isinstance(plugin, EnginePlugin):
            await _try_engine(plugin, registry, seconds, memory_mb)


async def _try_engine(
    engine: EnginePlugin, registry: Registry, seconds: float, memory_mb: int
) -> None:
    """One variant will do: many engines are written for one game, and do not say so."""
    kinds: dict[object, VariantPlugin] = {}
    for plugin in sorted(registry.variants.values(), key=lambda v: v.name != engine.name):
        if engine.plays(plugin.name):
            shape = plugin.variant.width, plugin.variant.height
            kinds.setdefault(shape if plugin._source.built_in else plugin.name, plugin)
    variants = list(kinds.values())[:_MOST_VARIANTS]
    if not variants:
        known = ", ".join(registry.variants)
        raise PluginError(f"It plays no variant that is here. Choose from {known}.")

    async def failure_in(variant: VariantPlugin) -> EngineFailed | None:
        async with aclosing(Workers(memory_mb, 1, lambda: 1, _unheard)) as workers:
            place = Place(registry, workers, seconds, lambda: None)
            try:
                with suppress(TimeoutError, VariantFailed, WorkerUnavailable):
                    await _play(place, engine, variant, seconds)
            except EngineFailed as failure:
                return failure
        return None

    first = await failure_in(variants[0])
    if first is None:
        return
    has_hung = "did not answer within" in str(first)  # Each other variant would take as long.
    if has_hung or all(await asyncio.gather(*map(failure_in, variants[1:]))):
        raise PluginError(f"{first}\nTo repeat it: {first.ask}" if first.ask else str(first))


async def _play(place: Place, engine: EnginePlugin, variant: VariantPlugin, seconds: float) -> None:
    """Begin a game against random moves."""
    await place.load(engine.name, variant.name)
    rng, thought, allowed = Random(0), 0.0, min(seconds, 1.0)
    history: list[Move] = []
    # Another plugin's hooks might hang, so they are left to the worker, which plays one move.
    board = variant.variant.start() if variant._source.built_in else None
    async with asyncio.timeout(_LONGEST_WAIT if seconds > _LONGEST_WAIT else None):
        for seed in range(_MOST_MOVES):
            move, took = await place.move(
                engine.name, variant.name, history, seed, allowed, "trial"
            )
            thought += took
            if board is None or thought > _THINKING or (board := board.play(move)).outcome:
                return
            history = [*history, move, rng.choice(board.moves)]
            if (board := board.play(history[-1])).outcome:
                return
