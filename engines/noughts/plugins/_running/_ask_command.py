"""The command that puts a question to an engine again, and what that command needs to load it."""

import shlex
from collections.abc import Sequence

from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._loading._source import load_engine, load_variant
from noughts.rules import Engine, Move, Variant

_USUAL_MB = 1024


def ask_command(
    engine: EnginePlugin,
    variant: VariantPlugin,
    history: Sequence[Move],
    seeds: Sequence[int],
    seconds: float,
    memory_mb: int,
) -> str:
    """`seeds` has one for each of the engine's turns since its memory was empty, and this one."""
    moves = " ".join(f"{x},{y},{mark}" for x, y, mark in history)
    words = ["noughts", "ask", engine._spec, "-v", variant._spec, "--moves", moves]
    words += ["--seed", ",".join(map(str, seeds)), "--engine-time", f"{seconds:g}"]
    words += ["--engine-memory", str(memory_mb)] if memory_mb != _USUAL_MB else []
    return shlex.join(words)


def load_pair(engine: EnginePlugin, variant: VariantPlugin) -> tuple[Engine, Variant]:
    """Import both into this process, as a worker does."""
    function = load_engine(engine._source, variant.name)
    return function, load_variant(variant._source, engine._source)
