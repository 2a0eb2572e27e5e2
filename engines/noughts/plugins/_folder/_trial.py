"""The short check that a file in a server's plugin folder must pass before it is offered."""

import asyncio
import logging
import textwrap
from contextlib import aclosing, suppress
from typing import NamedTuple

from noughts.plugins._checking._rules_check import check_rules
from noughts.plugins._errors import PluginError, WorkerUnavailable
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._loading._registry import Registry
from noughts.plugins._loading._source import Source
from noughts.plugins._running._place import Place
from noughts.plugins._running._workers import Workers
from noughts.rules import Move
from noughts.rules._progress import only_fills

_POSITIONS = 200
_MOST_MOVES = 12
_THINKING = 0.5
"""An engine is told that it has this long, and is asked until it has used it up in both seats."""
_LONGEST_WAIT = 2.5
_MOST_VARIANTS = 10
_RETRIES = 2
_LONGEST_BOARD = 400
"""In characters, for the log."""

_unheard = logging.Logger("trial")
_unheard.disabled = True


class Limits(NamedTuple):
    seconds: float
    memory_mb: int


async def try_variant(name: str, source: Source, limits: Limits) -> None:
    """Raises `PluginError` with what went wrong. None of its code runs in this process."""
    for fault in (await check_rules(name, source, _POSITIONS, limits.memory_mb)).faults:
        if fault.rows:
            board = textwrap.shorten(" / ".join(fault.rows), _LONGEST_BOARD)
            raise PluginError(f"{fault.message} The board is {board}")
        raise PluginError(fault.message)


async def try_engine(name: str, registry: Registry, limits: Limits, *, is_new: bool) -> None:
    """Raises `PluginError` unless it passes in one variant. Many are for one, and do not say so.

    Where moves may take long, a new engine that is still thinking passes: there is nothing to lose.
    """
    engine = registry.engines[name]
    if not (variants := _variants_for(engine, registry)):
        known = ", ".join(registry.variants)
        raise PluginError(f"It plays no variant that is here. Choose from {known}.")
    patience = _LONGEST_WAIT if is_new and limits.seconds > _LONGEST_WAIT else None

    async def play(variant: VariantPlugin, told: float) -> None:
        async with aclosing(Workers(limits.memory_mb, 1, lambda: 1, _unheard)) as workers:
            place = Place(registry, workers, limits.seconds, lambda: None)
            await place.load(name, variant.name)
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await _play_itself(place, name, variant.name, min(told, limits.seconds))

    async def failure_in(variant: VariantPlugin, told: float) -> PluginError | None:
        try:
            for _ in range(_RETRIES):
                with suppress(WorkerUnavailable):
                    await play(variant, told)
                    return None
                await asyncio.sleep(1)
            await play(variant, told)
        except PluginError as failure:
            return failure
        return None

    if (first := await failure_in(variants[0], _THINKING)) is None:
        return
    has_hung = "did not answer within" in str(first)  # Each other variant would take as long.
    # With a whole second this time, in case it keeps half of one in hand.
    if has_hung or all(await asyncio.gather(*(failure_in(variant, 1.0) for variant in variants))):
        ask = getattr(first, "ask", None)
        raise PluginError(f"{first}\nTo repeat it: {ask}" if ask else str(first))


def _variants_for(engine: EnginePlugin, registry: Registry) -> list[VariantPlugin]:
    """That of its own file comes first. Of built-in ones that only fill cells, one of each size."""
    kinds: dict[object, VariantPlugin] = {}
    for plugin in sorted(registry.variants.values(), key=lambda v: v.name != engine.name):
        if engine.plays(plugin.name):
            size = plugin.variant.width, plugin.variant.height
            is_usual = plugin._source.built_in and only_fills(plugin.variant)
            kinds.setdefault(size if is_usual else plugin.name, plugin)
    return list(kinds.values())[:_MOST_VARIANTS]


async def _play_itself(place: Place, engine: str, variant: str, seconds: float) -> None:
    history: list[Move] = []
    thought = 0.0
    while len(history) < 2 or (thought < _THINKING and len(history) < _MOST_MOVES):
        move, took = await place.move(engine, variant, history, len(history), seconds, "trial")
        history, thought = [*history, move], thought + took
        if await place.is_over(engine, variant, history):
            return
