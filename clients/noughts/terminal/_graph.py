"""The value over a game, as bars above and below an axis. Up is good for the first seat."""

from dataclasses import dataclass

from textual import events as ui
from textual.geometry import Region as Box
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from noughts.terminal import _palette as palette
from noughts.terminal._canvas import Canvas
from noughts.terminal._commentary import Commentary
from noughts.terminal._evaluation import Evaluation
from noughts.terminal._words import own_mark

_REACH = 2
"""The rows on each side of the axis."""
_HEIGHT = 2 * _REACH + 1
_LEFT, _RIGHT = 2, 13
"""The columns for the seats' marks and for the legend."""
_DOTS = (" ⣀⣤⣶⣿", " ⠉⠛⠿⣿")
"""An estimate's bar in quarters of a row, growing up and growing down."""
_LEGEND = (
    ("█", "proved", palette.MUTED),
    ("⣿", "estimated", palette.MUTED),
    ("?", "mistake", palette.BAD),
)


class Graph(Widget):
    """Bars differ in shape as well as in colour, for terminals that have few colours."""

    @dataclass
    class Picked(Message):
        move: int

    def __init__(self, commentary: Commentary) -> None:
        super().__init__()
        self._commentary = commentary
        self._present = 0
        self._drawn: list[Strip] = []

    def show(self, commentary: Commentary, present: int) -> None:
        self._commentary, self._present = commentary, present
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_click(self, event: ui.Click) -> None:
        columns, point = self._columns(), event.get_content_offset(self)
        if point and 0 <= point.x - _LEFT < len(columns):
            self.post_message(self.Picked(self._chief(columns[point.x - _LEFT])))

    def render_line(self, y: int) -> Strip:
        return self._drawn[y] if y < len(self._drawn) else Strip.blank(self.size.width)

    def _columns(self) -> list[range]:
        """The moves in each column. In a long game they share one; in a short one they repeat."""
        width, steps = self.size.width - _LEFT - _RIGHT, len(self._commentary.evaluations)
        starts = [x * steps // width for x in range(width)]
        ends = [*starts[1:], steps]
        return [range(start, max(start + 1, end)) for start, end in zip(starts, ends, strict=False)]

    def _chief(self, moves: range) -> int:
        """The move that stands for its column: the worst mistake, or else the last."""
        losing, mistakes = self._commentary.analysis.losing_move, self._commentary.mistakes
        return max(moves, key=lambda move: (move == losing, move in mistakes, move))

    def _draw(self) -> None:
        self._drawn = []
        if columns := self._columns():
            canvas = Canvas(self.size.width, _HEIGHT)
            self._label(canvas)
            for x, moves in enumerate(columns):
                self._draw_column(canvas, _LEFT + x, moves)
                first = columns.index(moves)
                if x == first + columns.count(moves) // 2:
                    self._mark_column(canvas, _LEFT + x, moves)
            self._drawn = canvas.strips()
        self.refresh()

    def _label(self, canvas: Canvas) -> None:
        for seat, y in enumerate((0, _HEIGHT - 1)):
            mark = own_mark(self._commentary.telling.variant, seat)
            canvas.letter(Box(0, y, _LEFT, 1), mark or str(seat + 1), palette.colour(mark))
        for y, (sign, meaning, ink) in enumerate(_LEGEND, start=1):
            canvas.put(self.size.width - _RIGHT + 2, y, sign, ink)
            canvas.put(self.size.width - _RIGHT + 4, y, meaning, palette.MUTED)

    def _draw_column(self, canvas: Canvas, x: int, moves: range) -> None:
        if self._present in moves:
            canvas.fill(Box(x, 0, 1, _HEIGHT), palette.RAISED)
        evaluation = self._commentary.evaluations[self._chief(moves)]
        if not evaluation:
            canvas.put(x, _REACH, "─", palette.RULING)
            return
        canvas.put(x, _REACH, "━" if evaluation.proved else "┄", palette.FAINT)
        seat = int(evaluation.lean < 0)
        ink = palette.colour(own_mark(self._commentary.telling.variant, seat))
        for row, character in enumerate(_bar(evaluation), start=1):
            canvas.put(x, _REACH + (row if seat else -row), character, ink)

    def _mark_column(self, canvas: Canvas, x: int, moves: range) -> None:
        mistake = self._chief(moves) in self._commentary.mistakes
        if self._present in moves:
            canvas.fill(Box(x, _REACH, 1, 1), palette.BAD if mistake else palette.INK)
            canvas.put(x, _REACH, "?" if mistake else "◆", palette.PAPER)
        elif mistake:
            canvas.put(x, _REACH, "?", palette.BAD)


def _bar(evaluation: Evaluation) -> str:
    """The characters of a bar, outwards from the axis. No estimate is as tall as a proved win."""
    if evaluation.proved:
        return "█" * _REACH if evaluation.lean else ""
    quarters = round(min(1, abs(evaluation.lean)) * (4 * _REACH - 1))
    dots = _DOTS[evaluation.lean < 0]
    return "".join(dots[min(4, max(0, quarters - 4 * row))] for row in range(_REACH))
