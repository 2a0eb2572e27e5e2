"""A day or a time in the past, as people type it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from noughts.cli._mistake import Mistake

_AGO = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(mins?|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?")
_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_DAYS_AGO = {"today": 0, "yesterday": 1}
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST = 64


def read_past(flag: str, typed: str, now: datetime) -> tuple[float, float]:
    """Its start and end as Unix times, which differ for a day. Without a zone it is local."""
    text = " ".join(unicodedata.normalize("NFKC", typed[:_LONGEST]).lower().split())
    with suppress(ValueError, OverflowError, OSError):
        if day := _day(text, now):
            start = datetime.combine(day, time())
            return start.timestamp(), (start + timedelta(days=1)).timestamp()
        instant = _instant(text, now)
        return instant, instant
    raise Mistake(
        f"{flag} cannot be {typed[:_LONGEST]!r}. Give a day or a time such as 2030-05-17, "
        "'2030-05-17 14:30', today, yesterday, 7d or 2h."
    )


def _day(text: str, now: datetime) -> date | None:
    if text in _DAYS_AGO:
        return now.date() - timedelta(days=_DAYS_AGO[text])
    if found := _DAY.fullmatch(text):
        return date(int(found[1]), int(found[2]), int(found[3]))
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None


def _instant(text: str, now: datetime) -> float:
    if ago := _AGO.fullmatch(text):
        return now.timestamp() - float(ago[1]) * _SECONDS[ago[2][0]]
    if re.fullmatch(r"\d{10}", text):  # As a game file's `started` has it.
        return int(text)
    return datetime.fromisoformat(text.upper()).timestamp()
