"""What the plugin, solver and arena commands draw in common."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from noughts.rules import EMPTY, Cell

SEATS = ("the first seat", "the second seat")
_STYLES = {"X": "bold cyan", "O": "bold magenta", EMPTY: "dim"}
_LOG_ENTRIES = 5


def console(*, stderr: bool = False) -> Console:
    """A console on which a plugin's text stays text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def table(*columns: str, numbers: Sequence[str] = ()) -> Table:
    """A plain table with these text columns, and then these right-aligned ones."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in (*columns, *numbers):
        made.add_column(column, justify="left" if column in columns else "right", overflow="fold")
    return made


def draw(rows: Sequence[str], highlight: Sequence[Cell] = ()) -> Text:
    lines = (
        Text(" ").join(
            Text(mark, _STYLES.get(mark, "bold") + (" reverse" if (x, y) in highlight else ""))
            for x, mark in enumerate(row)
        )
        for y, row in enumerate(rows)
    )
    return Text("\n").join(lines)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def show_engine_log(to: Console) -> Iterator[None]:
    """Show the first few things that engines print, and their first few distinct tracebacks."""
    shown: dict[int, set[str]] = {}

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message, seen = record.getMessage(), shown.setdefault(record.levelno, set())
            if "\n" in message and message not in seen and len(seen) < _LOG_ENTRIES:
                seen.add(message)
                to.print(message, style="dim", soft_wrap=True, end="\n\n")

    log, handler = logging.getLogger("noughts.plugins"), Handler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
