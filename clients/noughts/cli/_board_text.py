"""Reading a board as people type it, and as programs print it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from noughts.ai._for_cli import marks_by_seat
from noughts.cli._board_layouts import layouts
from noughts.cli._mistake import Mistake
from noughts.cli._plural import count
from noughts.rules import EMPTY, Variant

_SPELLINGS = {
    **dict.fromkeys("x\xd7\u2715\u2716\u2717\u2718\u274c\u0425\u0445", "X"),
    **dict.fromkeys("o0\u25cb\u25ef\u2b55\u3007\u041e\u043e", "O"),
    **dict.fromkeys("-_bB\xb7\u2022\u2013\u2014\u25a1\u2b1b\u2b1c", EMPTY),
    **dict.fromkeys(("", "None", "null", "nan"), EMPTY),
}
_NUMBERS = {0: EMPTY, 1: "X", 2: "O", -1: "O"}
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\ufe0f\u200b]|```\w*")
_BOARD_REPR = re.compile(r"<\w+ (\S+), seat \d to move>")


def read_rows(text: str, variant: Variant) -> tuple[str, ...]:
    """The rows of a board of the variant's size, with marks and empty cells spelt our way."""
    width, height = variant.width, variant.height
    own = frozenset("".join(variant.start().rows)).union(*marks_by_seat(variant))
    text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).replace("\\n", "\n")
    text = _BOARD_REPR.sub(r"\1", re.sub(r"\r\n?", "\n", text))
    readings = [
        tuple("".join(cells[i : i + width]) for i in range(0, len(cells), width))
        for layout in layouts(text, width, height)
        for cells in _spelt(layout, own)
        if all(len(cell) == 1 for cell in cells)
    ]
    if not readings:
        raise Mistake(_misfit(text, variant))
    # The one with the fewest strange characters. The caller names any that are left.
    return min(readings, key=lambda rows: sum(cell not in own for cell in "".join(rows)))


def _spelt(cells: list[str], own: frozenset[str]) -> Iterator[list[str]]:
    """What the cells may mean. A variant's own marks always mean themselves."""
    cells = [cell.strip() for cell in cells]
    if not any(mark.isdigit() for mark in own):
        with suppress(ValueError, KeyError):
            yield [_NUMBERS[float(cell)] for cell in cells]  # type: ignore[index]
        # Many programs show an empty cell's number, in reading order or as on a numpad.
        for numbers in ([str(n + 1) for n in range(len(cells))], list("789456123")):
            if len(numbers) == len(cells):
                named = [EMPTY if a == b else a for a, b in zip(cells, numbers, strict=True)]
                if named != cells and EMPTY not in cells:
                    yield [_SPELLINGS.get(cell, cell) for cell in named]
    yield [cell if cell in own else _SPELLINGS.get(cell, cell) for cell in cells]


def _misfit(text: str, variant: Variant) -> str:
    """What is wrong with the size of a board."""
    width, height = variant.width, variant.height
    text = re.sub(r"\]\s*,?\s*\[", "\n", re.sub(r"(['\"]) ?\1", EMPTY, text))
    # The strongest separator present divides the rows. Weaker ones only stand between cells.
    for separator in (r"[/\n;]", r"[|,]", r"\s"):
        parts = (re.sub(r"[\s|,\[\]'\"]", "", part) for part in re.split(separator, text))
        if len(rows := [part for part in parts if part]) > 1:
            break
    example = variant.start().rows
    shown = "/".join(example) if width * height < 50 else f"{example[0]}/{example[-1]}/ and so on"
    cure = f"Write {height} rows of {width}, such as {shown}"
    if len(rows) == height:
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                return f"Row {number} has {count(len(row), 'cell')}. {cure}"
        return f"That board cannot be read. {cure}"
    cells = len("".join(rows))
    found = count(len(rows), "row") if 1 < len(rows) < cells else count(cells, "cell")
    return f"That board has {found}. {cure}"
