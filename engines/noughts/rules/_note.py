"""What an engine says about its move."""

import math
import re
from typing import NamedTuple

LONGEST_NOTE = 200

# Control characters, lone surrogates, and those that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Note(NamedTuple):
    """One line of text, and a value from -1 (the mover loses) to 1 (the mover wins)."""

    text: str = ""
    value: float | None = None


def tidy_note(text: str, value: float | None) -> Note | None:
    """The note within its limits, or `None` if it says nothing."""
    line = " ".join(_UNPRINTABLE.sub(" ", text[: 20 * LONGEST_NOTE]).split())
    if len(line) > LONGEST_NOTE:
        line = line[: LONGEST_NOTE - 1] + "…"
    kept = None if value is None or math.isnan(value) else round(max(-1.0, min(1.0, value)), 3)
    return Note(line, kept) if line or kept is not None else None
