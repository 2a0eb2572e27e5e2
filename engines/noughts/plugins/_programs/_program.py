"""What is known of a program without running it."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from noughts.rules import Variant
from noughts.rules._progress import only_fills

PROTOCOLS = ("exec", "gomocup", "codingame", "kaggle")

_KINDS = {
    "exec": ("A program that speaks JSON lines.", None),
    "gomocup": ("A Gomocup engine.", ("gomoku",)),
    "codingame": ("A CodinGame engine.", ("classic", "ultimate")),
    "kaggle": ("A Kaggle ConnectX agent.", ("four-in-a-row",)),
}
_RUNNER = re.compile(
    r"(python|pypy|node|nodejs|deno|bun|java|ruby|perl|php|lua|luajit|julia|dotnet|mono|wine"
    r"|sh|bash|env|nice|timeout|uv|go|cargo|run)[\d.]*"
)


class Program(NamedTuple):
    """An engine that runs in a process of its own. It survives a trip through JSON."""

    protocol: str
    words: tuple[str, ...]
    """The command, or the path of a Kaggle agent, perhaps after the Python to run it."""
    folder: str
    """What relative paths are relative to."""
    code: str = ""
    """The text of a Kaggle agent."""


class Description(NamedTuple):
    name: str
    doc: str
    variants: tuple[str, ...] | None
    resumes: bool
    """Whether it can take up a game that it has not seen from the start."""


def describe(program: Program) -> Description:
    doc, variants = _KINDS[program.protocol]
    name = (main_file(program) or Path(_subject(program.words))).stem
    return Description(name, doc, variants, resumes=program.protocol != "codingame")


def refusal(program: Program | None, variant: Variant, name: str) -> str | None:
    """Why a contest's engine cannot play these rules, as a clause that follows its name."""
    if program is None or program.protocol == "exec" or only_fills(variant):
        return None
    return (
        f"cannot play {name}, which overrides play(). The {program.protocol} protocol knows only "
        "moves that fill one cell and pass the turn. An exec: program can play any variant"
    )


def spec(program: Program) -> str:
    """The program as a command line names it, from any folder."""
    if program.protocol == "kaggle":
        return f"kaggle:{shlex.join(absolute_words(program))}"
    return f"{program.protocol}:cd {shlex.quote(program.folder)} && {shlex.join(program.words)}"


def files(program: Program) -> list[Path]:
    """The existing files that its words name."""
    return [Path(program.folder, word) for word in program.words if is_file(program.folder, word)]


def absolute_words(program: Program) -> list[str]:
    """The command, to be run in another folder."""
    folder = program.folder
    return [str(Path(folder, word)) if is_file(folder, word) else word for word in program.words]


def main_file(program: Program) -> Path | None:
    """The engine's own file, and not its interpreter's."""
    return next((path for path in files(program) if not _RUNNER.fullmatch(path.name)), None)


def is_file(folder: str, word: str) -> bool:
    return os.path.isfile(Path(folder, word))  # noqa: PTH113 (Path's raises on a very long word)


def _subject(words: tuple[str, ...]) -> str:
    """Of a command that names no file, such as `java -cp . Bot`, the word that says most."""
    plain = (word for word in words if re.fullmatch(r"[^\W\d][\w.-]*", word))
    return next((word for word in plain if not _RUNNER.fullmatch(word)), words[0])
