"""What the plugin, solver and arena commands draw in common."""

import logging
import re
import sys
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
# Control characters, lone surrogates, and those that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def console(*, stderr: bool = False) -> Console:
    """A console on which a plugin's text stays text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """A plugin's text as one line, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def say(line: str) -> None:
    """Print on standard error, since standard output is kept for results."""
    print(printable(line), file=sys.stderr, flush=True)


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


@contextmanager
def show_engine_log(to: Console) -> Iterator[None]:
    """Show the first few things that engines print, and their first few distinct tracebacks."""
    shown: dict[int, set[str]] = {}

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message, seen = record.getMessage(), shown.setdefault(record.levelno, set())
            key = getattr(record, "gist", message)
            if record.levelno >= logging.ERROR:
                headline, _, traceback = key.partition("\n")
                if not traceback:
                    return
                message = key  # Each command prints the `ask` line with its own report.
                # One is enough of each engine's hangs, and of each exception from one line.
                key = re.sub(r": .*(?= \()", "", headline)
            if "\n" in message and key not in seen and len(seen) < _LOG_ENTRIES:
                seen.add(key)
                lines = message.expandtabs().splitlines()
                to.print("\n".join(map(printable, lines)), style="dim", soft_wrap=True, end="\n\n")

    log, handler = logging.getLogger("noughts.plugins"), Handler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
