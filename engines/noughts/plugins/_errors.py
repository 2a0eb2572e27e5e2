"""What can go wrong with a plugin. Each message is one line that names the culprit."""

import traceback
from pathlib import Path

_OURS = f"{Path(__file__).parent.parent}/"


class PluginError(Exception):
    """A plugin cannot be found, loaded or used. The base of the other two."""


class EngineFailed(PluginError):
    """An engine overran, exited, raised or answered illegally."""


class VariantFailed(PluginError):
    """A variant's hook raised."""


def summarise(error: BaseException) -> str:
    """An exception as one line, with the last place in a plugin's code that it passed."""
    try:
        text = " ".join(str(error).split())
    except Exception:
        text = ""
    text = text if len(text) <= 200 else text[:200] + "..."
    summary = f"{type(error).__name__}: {text}" if text else type(error).__name__
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OURS, "<")) and not _is_standard(frame.filename)
    ]
    if not theirs or isinstance(error, SyntaxError):
        return summary
    return f"{summary} ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})"


def _is_standard(filename: str) -> bool:
    return filename.startswith(str(Path(traceback.__file__).parent)) and "-packages" not in filename
