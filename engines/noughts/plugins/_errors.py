"""What can go wrong with a plugin. Each message is one line that names the culprit."""

import sys
import traceback
from pathlib import Path

_NOT_THEIRS = {"noughts", *sys.stdlib_module_names}


class PluginError(Exception):
    """A plugin cannot be found, loaded or used. The base of the other two."""


class EngineFailed(PluginError):
    """An engine overran, exited, raised or answered illegally."""


class WorkerUnavailable(EngineFailed):
    """A job failed through no fault of its own, so it is worth trying again."""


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
        f"{Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THEIRS
    ]
    return f"{summary} ({theirs[-1]})" if theirs else summary
