"""What can go wrong with a plugin. Each message is one line that names the culprit."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

_NOT_THEIRS = {"noughts", *sys.stdlib_module_names}


class PluginError(Exception):
    """A plugin cannot be found, loaded or used. The base of the other two."""


class EngineFailed(PluginError):
    """An engine overran, exited, raised or answered illegally."""

    ask: str | None = None
    """The `noughts ask` command that puts the same question to the engine again."""


class WorkerUnavailable(EngineFailed):
    """A job failed through no fault of its own, so it is worth trying again."""


class CannotResume(EngineFailed):
    """An engine that must see a game from its start has not. The game counts for nothing."""


class ProgramFailed(Exception):
    """In a worker: an engine's program failed, and the worker is unharmed.

    The message follows "The engine 'name'". With `lost_game` it is reported as `CannotResume`, and
    with `from_outside` as `WorkerUnavailable`.
    """

    def __init__(self, what: str, *, lost_game: bool = False, from_outside: bool = False) -> None:
        super().__init__(what)
        self.lost_game, self.from_outside = lost_game, from_outside


class VariantFailed(PluginError):
    """A variant's hook raised."""


def summarise(error: BaseException) -> str:
    """An exception as one line, with the last place in a plugin's code that it passed."""
    try:
        text = " ".join(str(error).split()).rstrip(".")
    except Exception:
        text = ""
    text = text if len(text) <= 200 else text[:200] + "..."
    summary = f"{type(error).__name__}: {text}" if text else type(error).__name__
    theirs = [
        (Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THEIRS
    ]
    if not theirs:
        return summary
    file, line = theirs[-1]
    summary += f" ({file.name}, line {line})"
    wanted = error.filename if isinstance(error, FileNotFoundError) else None
    if isinstance(wanted, str | Path) and any((f.parent / wanted).exists() for f, _ in theirs):
        summary += f"; open it as Path(__file__).parent / {str(wanted)!r}"
    return summary


def plugin_frames(frames: TracebackType | None) -> TracebackType | None:
    """A traceback without the frames of this package that lead to the plugin."""
    while frames and frames.tb_next:
        if not str(frames.tb_frame.f_globals.get("__name__")).startswith("noughts.plugins."):
            break
        frames = frames.tb_next
    return frames
