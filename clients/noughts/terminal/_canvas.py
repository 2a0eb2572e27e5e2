"""A grid of coloured characters, on which marks are drawn as large as there is room for."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import hypot

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region as Box
from textual.strip import Strip

from noughts.terminal._palette import INK, PAPER, STRONG

_DOTTED = str.maketrans("▀▄█", "⠛⣤⣿")
_SMALLEST_SHAPE = 4


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._characters = [[" "] * width for _ in range(height)]
        """A character that is two columns wide is followed by an empty string."""
        self._inks = [[INK] * width for _ in range(height)]
        self._papers = [[PAPER] * width for _ in range(height)]
        self._underlined = [[False] * width for _ in range(height)]

    def fill(self, box: Box, paper: str) -> None:
        """Wipe the box."""
        for y in box.line_range:
            self._characters[y][box.x : box.right] = " " * box.width
            self._papers[y][box.x : box.right] = [paper] * box.width
            self._underlined[y][box.x : box.right] = [False] * box.width

    def put(self, x: int, y: int, text: Sequence[str], ink: str) -> None:
        row, end = self._characters[y], x + len(text)
        # Half of a wide character cannot stay.
        if not row[x]:
            row[x - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[x:end] = text
        self._inks[y][x:end] = [ink] * len(text)

    def letter(self, box: Box, character: str, ink: str) -> Box:
        """One character in the middle of the box. Returns its place, which may be two columns."""
        x, y = box.x + (box.width - 1) // 2, box.y + (box.height - 1) // 2
        width = cell_len(character) if len(character) == 1 else 0
        self.put(x, y, (character, "")[:width] or "?", ink)
        return Box(x, y, width or 1, 1)

    def mark(self, box: Box, mark: str, ink: str) -> None:
        if size := _shape_size(box, mark):
            self._stamp(box, _shape(mark, size, box.height), ink)
        else:
            self.letter(box, mark, ink)

    def faint_mark(self, box: Box, mark: str, ink: str, scale: float = 1) -> None:
        """It differs in shape as well as in colour: it is dotted, or a letter in parentheses."""
        if size := _shape_size(box, mark, scale):
            self._stamp(
                box, [row.translate(_DOTTED) for row in _shape(mark, size, box.height)], ink
            )
            return
        place = self.letter(box, mark if scale > 1 / 3 else "·", ink)
        if place.width == box.width:
            self._underlined[place.y][place.x : place.right] = [True] * place.width
        if place.x > box.x:
            self.put(place.x - 1, place.y, "(", ink)
        if place.right < box.right:
            self.put(place.right, place.y, ")", ink)

    def beside(self, box: Box, character: str, ink: str) -> None:
        """A character at the side of a box that has a mark, if there is room for it."""
        y = box.y + (box.height - 1) // 2
        sides = (x for x in (box.x, box.right - 1) if self._characters[y][x] == " ")
        if (x := next(sides, None)) is not None:
            self.put(x, y, character, ink)

    def bracket(self, box: Box, ink: str) -> None:
        """Braces stand for both the brackets and a faint mark's parentheses."""
        left, right = "{}" if self._characters[box.y][box.x] == "(" else "[]"
        self.put(box.x, box.y, left, ink)
        if self._characters[box.y][box.right - 1]:  # unless a wide mark has taken the place
            self.put(box.right - 1, box.y, right, ink)

    def strips(self) -> list[Strip]:
        layers = self._characters, self._inks, self._papers, self._underlined
        return [
            Strip(
                Segment("".join(cell[0] for cell in run), _style(*colours))
                for colours, run in groupby(zip(*row, strict=True), key=lambda cell: cell[1:])
            )
            for row in zip(*layers, strict=True)
        ]

    def _stamp(self, box: Box, shape: list[str], ink: str) -> None:
        """Its blanks are left out, so that the ruling shows through a mark that slides."""
        left = box.x + (box.width - len(shape[0])) // 2
        for y, row in enumerate(shape, start=box.y):
            for x, character in enumerate(row, start=left):
                if character != " ":
                    self.put(x, y, character, ink)


@cache
def _style(ink: str, paper: str, underlined: bool) -> Style:
    return Style(color=ink, bgcolor=paper, bold=ink in STRONG, underline=underlined)


def _shape_size(box: Box, mark: str, scale: float = 1) -> int:
    """The pixels across a mark, or 0 if it is to be a letter. A character is two pixels high."""
    room = min(box.width, 2 * box.height) // 2 * 2
    size = round((room - (4 if room >= 12 else 2 if room >= 6 else 0)) * scale / 2) * 2
    return size if size >= _SMALLEST_SHAPE and mark in ("X", "O") else 0


@cache
def _shape(mark: str, size: int, height: int) -> list[str]:
    """A mark of `size` pixels each way, in the middle of `height` rows of half blocks."""
    top, middle, stroke = height - size // 2, (size - 1) / 2, max(1, size / 5 + 0.2)

    def inked(x: int, y: int) -> bool:
        across, down = abs(x - middle), abs(y - top - middle)
        if down > middle:
            return False
        if mark == "X":
            return abs(across - down) <= size // 8
        return size / 2 - stroke <= hypot(across, down) <= size / 2

    return [
        "".join(" ▀▄█"[inked(x, 2 * row) + 2 * inked(x, 2 * row + 1)] for x in range(size))
        for row in range(height)
    ]
