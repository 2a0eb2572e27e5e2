"""Reading a password. No flag takes one, because other users can see a command's arguments."""

import os
import re
import sys
from getpass import getpass

import typer

from noughts.cli._drawing import printable
from noughts.cli._mistake import Mistake

_LONGEST = 512
"""What the protocol carries. The server has its own rule, and states it."""


def password_from_environment() -> str | None:
    text = os.environ.get("NOUGHTS_PASSWORD", "")
    return _checked(text) if text.strip() else None


def ask_password(what: str, *, twice: bool = False) -> str:
    """From a hidden prompt, or from the next line of standard input if that is no terminal."""
    if not is_interactive():
        line = sys.stdin.buffer.readline(4 * _LONGEST + 8) if sys.stdin else b""
        typed = line.decode("utf-8-sig", errors="surrogateescape")
        if not typed.strip():
            raise Mistake(printable(f"The {what} is missing from standard input."))
        return _checked(typed)
    typed = _prompt(what)
    if twice and _prompt(f"{what} again") != typed:
        raise Mistake("The two passwords differ. Nothing was changed.")
    return typed


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def require_text(text: str, what: str) -> str:
    """Refuse what cannot be sent at all. The server checks the rest."""
    if re.search("[\ud800-\udfff]", text):
        raise Mistake(f"The {what} is not valid UTF-8. Check your terminal's encoding.")
    if len(text) > _LONGEST:
        raise Mistake(f"The {what} is far too long.")
    return text


def _prompt(what: str) -> str:
    try:
        typed = getpass(printable(f"{what[0].upper()}{what[1:]}: "))
    except (EOFError, KeyboardInterrupt):
        print(file=sys.stderr)
        raise typer.Abort from None
    except UnicodeDecodeError:
        typed = "\udcff"  # `_checked` says what is wrong with it.
    if not typed.strip():
        raise Mistake("No password was typed. Nothing was changed.")
    return _checked(typed)


def _checked(password: str) -> str:
    return require_text(password.strip(), "password")
