"""The standard streams of the commands that take a board or games."""

import os
import re
import select
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from noughts.cli._mistake import Mistake

_SHORT_WAIT = 1.0
_LONG_WAIT = 10.0
_MOST_BYTES = 1 << 20
_FILE_NAME = re.compile(r"[^\n|]*\w\.[a-z]*[ac-np-wyz][a-z]*|/dev/(stdin|fd/\d+)")
"""No board ends in letters that are not marks."""


def board_text(words: Sequence[str] | None) -> str | None:
    """The board as it was typed, saved or piped in, or `None` for the start of the game."""
    if words and len(words) == 1 and _FILE_NAME.fullmatch(words[0]):
        try:
            with Path(words[0]).open("rb") as file:
                return read_pipe(file.fileno(), None)
        except OSError as error:
            raise Mistake(f"Cannot read {words[0]}: {error.strerror}. Check the path.") from None
    if words and list(words) != ["-"]:
        return None if [word.lower() for word in words] == ["start"] else " ".join(words)
    if sys.stdin is None or (not words and sys.stdin.isatty()):
        return None
    text = read_pipe(sys.stdin.fileno(), None if words else _LONG_WAIT)
    return text if words or text.strip() else None


def read_pipe(pipe: int, patience: float | None) -> str:
    """Read to the end, or to a silence of `patience` seconds.

    A slow writer looks the same as a pipe that a parent merely left open, and a script
    that does the latter must still get its answer. So silence is no input, but never unannounced.
    """
    data = b""
    if not select.select([pipe], [], [], min(_SHORT_WAIT, patience or _SHORT_WAIT))[0]:
        print("Waiting for a board on standard input.", file=sys.stderr)
    while select.select([pipe], [], [], patience)[0]:
        if not (chunk := os.read(pipe, 1 << 16)):
            break
        if len(data := data + chunk) > _MOST_BYTES:
            raise Mistake("That input is over 1 MB. Give one board.")
    else:
        if not data.strip():
            print(
                f"No board came in {patience:g} s, so this is the start of the game. As the board, "
                "write `start` to skip the wait, or `-` to wait for as long as it takes.",
                file=sys.stderr,
            )
    return data.decode("utf-8-sig", errors="replace")


def print_any_text() -> None:
    """Print `?` for a character that the locale lacks."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def return_to_keyboard() -> None:
    """Once piped input is used up, read from the terminal instead, if there is one."""
    with suppress(OSError):
        terminal = os.open("/dev/tty", os.O_RDWR)
        os.dup2(terminal, 0)
        os.close(terminal)
