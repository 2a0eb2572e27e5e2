"""A widget that shows a scene in the middle of the room that it has."""

from rich.style import Style
from textual.geometry import Offset, Size, clamp
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from noughts.rules import Cell
from noughts.terminal._axes import ROW_NUMBER_WIDTH, column_numbers, row_numbers, write
from noughts.terminal._drawing import Scale, draw
from noughts.terminal._motion import FRAME_TIME, Motion, motion_between
from noughts.terminal._palette import PAPER
from noughts.terminal._scene import Scene

_BLANK = Style(bgcolor=PAPER)


class Picture(Widget):
    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.scene = scene or Scene()
        self._scale = Scale(2, 1, 0)
        self._corner = Offset()
        self._margin = Offset()
        """What the numbers of the rows and columns take from the room."""
        self._drawn: list[Strip] = []
        self._motion: Motion | None = None
        self._frames: Timer | None = None

    def show(self, scene: Scene) -> None:
        """Marks that have gone or slid since the last scene are animated."""
        if scene == self.scene:
            return
        before, self.scene = self.scene, scene
        if (motion := motion_between(before, scene)) or before.rows != scene.rows:
            self._begin(motion)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def cell_at(self, point: Offset) -> Cell | None:
        cell = self._scale.cell(*(point - self._corner))
        on_numbers = point.x < self._margin.x or point.y < self._margin.y
        return cell if self.scene.size.contains(*cell) and not on_numbers else None

    def point_of(self, cell: Cell) -> Offset:
        """The middle of a cell, from the widget's corner."""
        box = self._scale.box(*cell)
        return self._corner + box.offset + Offset(box.width // 2, box.height // 2)

    def render_line(self, y: int) -> Strip:
        row, left, width = y - self._corner.y, self._corner.x, self.size.width
        line = Strip.blank(width, _BLANK)
        if y < self._margin.y or not 0 <= row < len(self._drawn):
            return self._number_columns(line, y)
        line = Strip.join([Strip.blank(max(0, left), _BLANK), self._drawn[row]])
        line = line.crop_extend(max(0, -left), max(0, -left) + width, _BLANK)
        if self._margin.x:  # The numbers stay in view while a large board scrolls.
            number = row_numbers(self.scene.size.height, self._scale).get(row, "")
            line = write(line, max(0, left - self._margin.x), number.ljust(self._margin.x))
        return self._number_columns(line, y)

    def _number_columns(self, line: Strip, y: int) -> Strip:
        """Above the board, or where that has no room, in its first ruled line."""
        place = max(0, self._corner.y - 1) if self._margin.y else self._scale.height
        if self.scene.numbered and y == place:
            for x, number in column_numbers(self.scene.size.width, self._scale).items():
                if self._corner.x + x >= self._margin.x:
                    line = write(line, self._corner.x + x, number)
        return line

    def _begin(self, motion: Motion | None) -> None:
        if self._frames:
            self._frames.stop()
        self._motion = motion if motion and self.app.animation_level == "full" else None
        self._frames = self.set_interval(FRAME_TIME, self._advance) if self._motion else None

    def _advance(self) -> None:
        self._motion = self._motion and self._motion.advanced()
        self._draw()
        if not self._motion:
            self._begin(None)

    def _draw(self) -> None:
        scene = self.scene
        left = ROW_NUMBER_WIDTH if scene.numbered == "both" else 0
        self._scale = Scale.fitting(scene.size, Size(self.size.width - left, self.size.height))
        self._drawn = draw(scene, self._scale, self._motion).strips() if scene.rows else []
        whole = self._scale.box(0, 0, *scene.size)
        is_full = whole.height == self.size.height and self._scale.gap
        margin = self._margin = Offset(left, int(bool(scene.numbered) and not is_full))
        room, before = self.size - margin, self._corner - margin
        kept = self._scale.box(*(scene.cursor or scene.last or (0, 0)))
        self._corner = margin + Offset(
            _start(before.x, room.width, whole.width, kept.x, kept.right),
            _start(before.y, room.height, whole.height, kept.y, kept.bottom),
        )
        self.refresh()


def _start(before: int, room: int, whole: int, first: int, last: int) -> int:
    """Centre a board. One that is too large scrolls just enough to show `first` to `last`."""
    if whole <= room:
        return (room - whole) // 2
    return clamp(clamp(before, -first, room - last), room - whole, 0)
