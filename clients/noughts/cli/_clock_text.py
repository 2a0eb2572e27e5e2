"""A clock as it is typed."""

import re
from contextlib import suppress

from noughts.cli._mistake import Mistake
from noughts.sdk import TimeControl


def read_clock(text: str) -> TimeControl:
    with suppress(ValueError):
        if found := re.fullmatch(r"([\d.]+)s?(?:\+([\d.]+)s?)?", text.replace(" ", "")):
            return TimeControl(initial=float(found[1]), increment=float(found[2] or 0))
    raise Mistake(
        f"--clock cannot be {text!r}. Give 1 to 86400 seconds and an increment of up to 3600, "
        "such as 60+2."
    )
