"""The files that `noughts arena` writes. None is touched until a game has been played."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from noughts.cli._arena_data import CSV_START, as_csv
from noughts.cli._arena_page import PAGE_START, as_page
from noughts.cli._arena_page_games import PageGames
from noughts.cli._mistake import Mistake
from noughts.plugins._for_cli import Plan, Played, Summary, encode_game


class _Kind(NamedTuple):
    flag: str
    suffixes: tuple[str, ...]
    start: bytes
    """How every file of this kind that the arena has written begins."""


_GAMES = _Kind("--out", (".jsonl", ".ndjson", ".json"), b'{"game":')
_CSV = _Kind("--csv", (".csv",), CSV_START.encode())
_PAGE = _Kind("--html", (".html", ".htm"), PAGE_START.encode())


class Outputs:
    """Raises `Mistake` at once for a path that could not be written, or should not be."""

    def __init__(self, out: Path | None, csv: Path | None, html: Path | None) -> None:
        given = {_GAMES: out, _CSV: csv, _PAGE: html}
        self._paths = {kind: _checked(path, kind) for kind, path in given.items() if path}
        if len({path.resolve() for path in self._paths.values()}) < len(self._paths):
            raise Mistake("Two of --out, --csv and --html name the same file. Give each its own.")
        self._file: BinaryIO | None = None
        self._page_games = PageGames()
        self.written: dict[str, Path] = {}
        """By flag."""

    def add(self, plan: Plan, played: Played) -> None:
        if _PAGE in self._paths:
            self._page_games.add(plan, played)
        if path := self._paths.get(_GAMES):
            with _writing(path):
                self._file = self._file or path.open("wb")
                self._file.write(encode_game(played.game))
                self._file.flush()
            self.written[_GAMES.flag] = path

    def finish(self, summary: Summary) -> list[str]:
        """Write all that can be written, and return what went wrong with the rest."""
        problems = []
        for kind, path in self._paths.items():
            try:
                with _writing(path):
                    if kind is _GAMES and self._file:
                        self._file.close()
                    elif kind is not _GAMES:
                        text = (
                            as_csv(summary) if kind is _CSV else as_page(summary, self._page_games)
                        )
                        path.write_bytes(text.encode(errors="replace"))
                        self.written[kind.flag] = path
            except Mistake as problem:
                problems.append(str(problem))
        return problems


def _checked(typed: Path, kind: _Kind) -> Path:
    path, example = Path(os.path.expanduser(typed)), f"{kind.flag} results{kind.suffixes[0]}"  # noqa: PTH111
    name = repr(str(typed))
    if str(typed).startswith("-"):
        raise Mistake(f"{kind.flag} needs a file's name, not {name}. Write {example}.")
    with _writing(path):
        if path.is_dir():
            raise Mistake(f"{kind.flag} needs a file, and {name} is a folder. Write {example}.")
        if not path.parent.is_dir():
            raise Mistake(f"Cannot write {name}: its folder does not exist. Create it first.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Mistake(f"Cannot write {name}: you may not write there. Name another file.")
        # With its file's name forgotten, a flag takes the engine that follows it.
        if path.is_file() and path.resolve().suffix.lower() not in kind.suffixes:
            with path.open("rb") as file:
                start = file.read(len(kind.start))
            if start not in (b"", kind.start):
                raise Mistake(f"{kind.flag} would overwrite {name}. Name another file: {example}.")
    return path


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Mistake(f"Cannot write {str(path)!r}: {error.strerror}. Name another file.") from None
