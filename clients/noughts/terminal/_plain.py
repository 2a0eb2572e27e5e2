"""Keeping a server's control characters away from the terminal."""

import re
from dataclasses import replace
from typing import Any

from noughts.protocol import MSGPACK

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """One line of the same length, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))


def _clean(value: Any, field: object = None) -> Any:
    if isinstance(value, str):
        return plain_lines(value) if field == "rules" else plain(value)
    if isinstance(value, bytes):  # The models would take these for text.
        return plain(value.decode(errors="replace"))
    if isinstance(value, list):
        return [_clean(item) for item in value]
    if isinstance(value, dict):
        return {key: _clean(item, key) for key, item in value.items()}
    return value


PLAIN_CODEC = replace(MSGPACK, decode=lambda payload: _clean(MSGPACK.decode(payload)))
"""Cleans every string as it arrives, so that no screen has to remember to."""
