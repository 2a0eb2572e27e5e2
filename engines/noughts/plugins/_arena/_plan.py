"""What a run of the arena will play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from noughts.plugins._arena._first_moves import first_move_failures
from noughts.plugins._arena._schedule import round_robin
from noughts.plugins._arena._sprt import Sprt
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._entries import Entries, _folder
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._programs import refusal

_USUAL_GAMES = 100
_FOLDER_GAMES = 2000
"""In all, unless `--games` says otherwise."""
_SPRT_GAMES = 50_000


class LeftOut(NamedTuple):
    name: str
    reason: str


@dataclass(frozen=True)
class Plan:
    variant: VariantPlugin
    engines: Sequence[EnginePlugin]
    labels: Sequence[str]
    """What to call each engine. No two are the same."""
    left_out: Sequence[LeftOut]
    pairings: Sequence[tuple[int, int]]
    games: int
    """For each pairing. With `sprt`, at most."""
    seed: int
    seconds: float
    openings: bool
    gauntlet: bool
    sprt: Sprt | None

    @property
    def total(self) -> int:
        return self.games * len(self.pairings)


def make_plan(
    entries: Entries,
    arguments: Sequence[str],
    *,
    games: int | None,
    seed: int,
    seconds: float,
    memory_mb: int,
    openings: bool,
    gauntlet: bool,
    sprt: Sprt | None,
) -> Plan:
    """Plan the games between the `entries` that `arguments` name, or raise `PluginError`."""
    registry = entries.registry
    variant = registry.variant(entries.variant or next(iter(registry.variants)))
    groups = [list(map(registry.engine, group)) for group in entries.groups]
    folders = [_folder(text) is not None for text in arguments]
    if gauntlet and len(groups[0]) != 1:
        raise PluginError(
            "--gauntlet plays the first engine against the rest. Name that one first."
        )

    def objection(engine: EnginePlugin) -> str | None:
        if refused := refusal(engine._source.program, variant.variant, variant.name):
            return f"{refused}."
        if not engine.plays(variant.name):
            plays = ", ".join(filter(engine.plays, registry.variants)) or "none"
            return f"does not play {variant.name}. It plays: {plays}."
        if openings and not engine._resumes:
            return "must see each game from its first move. Leave out --openings."
        return None

    engines: list[EnginePlugin] = []
    left_out = [LeftOut(broken.origin, broken.error) for broken in entries.left_out]
    named = {group[0].name for group, folder in zip(groups, folders, strict=True) if not folder}
    found = {
        engine.name: engine for group in groups for engine in group if engine.name not in named
    }
    programs = [name for name, e in found.items() if e._source.program and not objection(e)]
    failures = first_move_failures(registry, programs, variant.name, seconds, memory_mb)
    for group, folder in zip(groups, folders, strict=True):
        for engine in group:
            if folder and engine.name in named:
                continue
            named.add(engine.name)
            if failure := failures.get(engine.name):
                left_out.append(LeftOut(engine._label, f"{failure} To repeat it: {failure.ask}"))
            elif not (why := objection(engine)):
                engines.append(engine)
            elif folder:
                left_out.append(LeftOut(engine._label, f"it {why}"))
            else:
                raise PluginError(f"The engine {engine._label!r} {why}")
    _check_number(engines, left_out, sprt)

    size = len(engines)
    pairings = [(0, other) for other in range(1, size)] if gauntlet else round_robin(size)
    games = games or (_SPRT_GAMES if sprt else _usual_games(len(pairings), any(folders)))
    games += games % 2 if openings or sprt else 0
    labels = _labels(engines)
    return Plan(
        variant, engines, labels, left_out, pairings, games, seed, seconds, openings, gauntlet, sprt
    )


def _check_number(
    engines: Sequence[EnginePlugin], left_out: Sequence[LeftOut], sprt: Sprt | None
) -> None:
    if len(engines) < 2 and left_out:
        name, reason = left_out[0]
        raise PluginError(
            f"An arena needs two engines or more, and {len(left_out)} of "
            f"{len(engines) + len(left_out)} cannot play. The first is {name}: {reason}"
        )
    if len(engines) < 2:
        raise PluginError("An arena needs two engines or more. Add one, such as `medium`.")
    if sprt and len(engines) > 2:
        raise PluginError(
            f"--sprt compares two engines, not {len(engines)}. Name two, the new one first."
        )


def _usual_games(pairings: int, has_folder: bool) -> int:
    fitting = max(2, _FOLDER_GAMES // pairings // 2 * 2)
    return min(_USUAL_GAMES, fitting) if has_folder else _USUAL_GAMES


def _labels(engines: Sequence[EnginePlugin]) -> list[str]:
    seen: Counter[str] = Counter()
    labels = []
    for label in (engine._label for engine in engines):
        seen[label] += 1
        labels.append(f"{label} #{seen[label]}" if seen[label] > 1 else label)
    return labels
