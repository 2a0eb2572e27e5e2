"""A tournament's start as people type it."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, time, timedelta

from noughts.cli._mistake import Mistake

_DELAY = re.compile(
    r"(?:in ?|\+ ?)?(\d{1,6}(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?)"
)
_TIME = re.compile(r"(?:(today|tomorrow) )?(?:at )?(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?)? ?([ap]m)?")
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_LONGEST = 64


def read_start(typed: str, now: datetime) -> float:
    """The Unix time. `now` and any time that names no zone are local."""
    text = " ".join(unicodedata.normalize("NFKC", typed[:_LONGEST]).lower().split())
    text = re.sub(r"([ap])\.m\.?", r"\1m", text)
    if delay := _DELAY.fullmatch(text):
        return now.timestamp() + float(delay[1]) * _SECONDS[delay[2][0]]
    with suppress(ValueError, OverflowError, OSError):
        found = _TIME.fullmatch(text)
        start = (_on_a_day(found, now) if found else _iso(text)).timestamp()
        if start > now.timestamp():
            return start
        hint = " For tomorrow, write it like 'tomorrow 9:00'." if found else ""
        raise Mistake(f"--starts {typed!r} has passed. It is now {now:%Y-%m-%d %H:%M}.{hint}")
    raise Mistake(
        f"--starts cannot be {typed[:_LONGEST]!r}. Give a time such as 14:30, 2:30pm, "
        "'tomorrow 9:00', 'in 10 minutes' or 2030-05-17T14:30."
    )


def _on_a_day(found: re.Match[str], now: datetime) -> datetime:
    day, hour, minute, second, half = found[1], int(found[2]), found[3], found[4], found[5]
    if not (1 <= hour <= 12 if half else minute):
        raise ValueError("A bare number could be an hour, or minutes from now.")
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    date = now.date() + timedelta(days=day == "tomorrow")
    return datetime.combine(date, time(hour, int(minute or 0), int(second or 0)))


def _iso(text: str) -> datetime:
    if not re.match(r"\d{4}-?\d\d-?\d\d[t ]\d", text):
        raise ValueError("A date needs a time.")
    return datetime.fromisoformat(text.upper())
