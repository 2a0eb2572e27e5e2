"""A grid of coloured characters, on which marks are drawn as large as there is room for."""

from functools import cache
from itertools import groupby
from math import hypot

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region as Box
from textual.strip import Strip

from noughts.terminal._palette import INK, PAPER, STRONG


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._characters = [[" "] * width for _ in range(height)]
        self._inks = [[INK] * width for _ in range(height)]
        self._papers = [[PAPER] * width for _ in range(height)]

    def fill(self, box: Box, paper: str) -> None:
        """Wipe the box."""
        for y in box.line_range:
            self._characters[y][box.x : box.right] = " " * box.width
            self._papers[y][box.x : box.right] = [paper] * box.width

    def put(self, x: int, y: int, text: str, ink: str) -> None:
        self._characters[y][x : x + len(text)] = text
        self._inks[y][x : x + len(text)] = [ink] * len(text)

    def letter(self, box: Box, character: str, ink: str) -> None:
        """One character in the middle of the box. A plugin's mark may be of any width."""
        x, y = box.x + (box.width - 1) // 2, box.y + (box.height - 1) // 2
        width = cell_len(character) if len(character) == 1 else 0
        self.put(x, y, character if width else "?", ink)
        if width == 2:
            self._characters[y][x + 1] = ""

    def mark(self, box: Box, mark: str, ink: str) -> None:
        # A character holds two square pixels, one above the other.
        room = min(box.width, 2 * box.height) // 2 * 2
        if room < 4 or mark not in ("X", "O"):
            self.letter(box, mark, ink)
            return
        size = room - (4 if room >= 12 else 2 if room >= 6 else 0)
        for row, text in enumerate(_shape(mark, size, box.height)):
            self.put(box.x + (box.width - size) // 2, box.y + row, text, ink)

    def bracket(self, box: Box, ink: str) -> None:
        self.put(box.x, box.y, "[", ink)
        if self._characters[box.y][box.right - 1]:  # unless a wide mark has taken the place
            self.put(box.right - 1, box.y, "]", ink)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(cell[0] for cell in run), _style(*colours))
                for colours, run in groupby(zip(*row, strict=True), key=lambda cell: cell[1:])
            )
            for row in zip(self._characters, self._inks, self._papers, strict=True)
        ]


@cache
def _style(ink: str, paper: str) -> Style:
    return Style(color=ink, bgcolor=paper, bold=ink in STRONG)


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
