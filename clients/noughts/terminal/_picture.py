"""A widget that shows a scene in the middle of the room that it has."""

from rich.style import Style
from textual.geometry import Offset, clamp
from textual.strip import Strip
from textual.widget import Widget

from noughts.rules import Cell
from noughts.terminal._drawing import Scale, Scene, draw
from noughts.terminal._palette import PAPER

_BLANK = Style(bgcolor=PAPER)


class Picture(Widget):
    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.scene = scene or Scene()
        self._scale = Scale(2, 1, 0)
        self._corner = Offset()
        self._drawn: list[Strip] = []

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self._draw()

    def on_resize(self) -> None:
        self._draw()

    def cell_at(self, point: Offset) -> Cell | None:
        cell = self._scale.cell(*(point - self._corner))
        return cell if self.scene.size.contains(*cell) else None

    def point_of(self, cell: Cell) -> Offset:
        """The middle of a cell, from the widget's corner."""
        box = self._scale.box(*cell)
        return self._corner + box.offset + Offset(box.width // 2, box.height // 2)

    def render_line(self, y: int) -> Strip:
        row, left = y - self._corner.y, self._corner.x
        if not 0 <= row < len(self._drawn):
            return Strip.blank(self.size.width, _BLANK)
        line = Strip.join([Strip.blank(max(0, left), _BLANK), self._drawn[row]])
        return line.crop_extend(max(0, -left), max(0, -left) + self.size.width, _BLANK)

    def _draw(self) -> None:
        scene, room = self.scene, self.size
        self._scale = Scale.fitting(scene.size, room)
        self._drawn = draw(scene, self._scale).strips() if scene.rows else []
        whole = self._scale.box(0, 0, *scene.size)
        kept = self._scale.box(*(scene.cursor or scene.last or (0, 0)))
        self._corner = Offset(
            _start(self._corner.x, room.width, whole.width, kept.x, kept.right),
            _start(self._corner.y, room.height, whole.height, kept.y, kept.bottom),
        )
        self.refresh()


def _start(before: int, room: int, whole: int, first: int, last: int) -> int:
    """Centre a board. One that is too large scrolls just enough to show `first` to `last`."""
    if whole <= room:
        return (room - whole) // 2
    return clamp(clamp(before, -first, room - last), room - whole, 0)
