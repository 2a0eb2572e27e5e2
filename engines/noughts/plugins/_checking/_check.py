"""The conformance suite."""

import asyncio
from collections.abc import Callable, Sequence

from noughts.plugins import _names
from noughts.plugins._checking._engine_check import Examiner
from noughts.plugins._checking._report import Fault, Report
from noughts.plugins._checking._rules_check import check_rules
from noughts.plugins._errors import EngineFailed, PluginError, VariantFailed
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._loading._registry import Registry
from noughts.plugins._running._pool import Pool

_WHOLE_GAMES_SECONDS = 12.0
"""Shared among the variants that an engine is tried on."""


def check(
    plugin: str,
    *,
    variants: Sequence[str] = (),
    seconds: float = 1.0,
    memory_mb: int = 1024,
    positions: int = 5000,
    progress: Callable[[str], object] | None = None,
) -> Report:
    """Check an engine or a variant, written in any way that the command line takes.

    An engine is tried on `variants`, or on all that it plays, with `seconds` for a move and at most
    `positions` positions of each. `progress` is called with each variant's name as it is begun.
    Raises `PluginError` if the plugin cannot be found or loaded. Call it outside an event loop.
    """
    if positions < 1:
        raise ValueError("positions must be 1 or more.")
    registry, (name, *games) = Registry.for_command([plugin, *variants])
    found = _find(registry, name, prefer_engine=bool(games))
    if isinstance(found, VariantPlugin):
        if games:
            raise PluginError(f"{found.name!r} is a variant; only an engine is tried on variants.")
        return asyncio.run(check_rules(found.name, found._source, positions, memory_mb))
    chosen = [registry.variant(game) for game in games]
    if refused := [game.name for game in chosen if not found.plays(game.name)]:
        raise PluginError(f"The engine {found.name!r} does not play {', '.join(refused)}.")
    report = Report(found.name, "engine")
    chosen = chosen or [game for game in registry.variants.values() if found.plays(game.name)]
    if missing := [game for game in found._variants or () if game not in registry.variants]:
        report.notes.append(f"It names variants that are not installed: {', '.join(missing)}.")
    if not chosen:
        report.faults.append(Fault(f"The engine {found.name!r} plays no installed variant."))

    game_seconds = min(6.0, max(1.5, _WHOLE_GAMES_SECONDS / max(1, len(chosen))))
    unfinished = []

    async def examine() -> None:
        async with Pool(registry, seconds=seconds, memory_mb=memory_mb, size=1) as pool:
            for game in chosen:
                if progress:
                    progress(game.name)
                examiner = Examiner(pool, found, game, positions, game_seconds)
                try:
                    report.trials.append(trial := await examiner.run())
                    if examiner.ran_out_of_time and not trial.games:
                        unfinished.append(game.name)
                except EngineFailed as failure:
                    fault = Fault(f"In {game.name}: {failure}", examiner.board.rows)
                    fault.last, fault.ask = examiner.board.last, failure.ask
                    report.faults.append(fault)
                except VariantFailed as failure:
                    report.notes.append(f"Skipped: {failure}")

    asyncio.run(examine())
    if unfinished:
        report.notes.append(
            f"There was no time for a whole game of {', '.join(unfinished)}. "
            "Check one variant at a time, or lower --engine-time."
        )
    if not games and not found._resumes:
        _excuse_classic(report)
    if chosen and not report.trials and not report.faults:
        report.faults.append(Fault("The engine could not be tried, as its variants are broken."))
    return report


def _excuse_classic(report: Report) -> None:
    """CodinGame's contest moves on from classic to ultimate, and so do most of its engines."""
    if report.faults and [trial.variant for trial in report.trials] == ["ultimate"]:
        report.faults.clear()
        report.notes.append(
            "It plays ultimate and not classic. To see why, give --variant classic."
        )


def _find(registry: Registry, text: str, *, prefer_engine: bool) -> EnginePlugin | VariantPlugin:
    if text in registry.variants and not (prefer_engine and text in registry.engines):
        return registry.variants[text]
    for lookup in (registry.engine, registry.variant):
        try:
            return lookup(text)
        except PluginError:
            continue
    for broken in registry.broken:
        if _names.loose(broken.name) == _names.loose(text):
            raise PluginError(str(broken))
    choices = ", ".join([*registry.engines, *registry.variants])
    raise PluginError(
        f"There is no plugin called {text!r}. "
        f"Choose from {choices}, or give FILE.py or exec:COMMAND."
    )
