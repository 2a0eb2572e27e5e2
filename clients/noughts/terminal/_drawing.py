"""A position as a picture, at the largest scale that fits. It knows no rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple, Self

from textual.geometry import Region as Box
from textual.geometry import Size

from noughts.rules import EMPTY, Cell, Region
from noughts.terminal import _palette as palette
from noughts.terminal._canvas import Canvas
from noughts.terminal._motion import Motion
from noughts.terminal._scene import Scene


class Scale(NamedTuple):
    """The characters that one cell takes, and those between two cells."""

    width: int
    height: int
    gap: int

    @classmethod
    def fitting(cls, board: Size, room: Size) -> Self:
        ruled = [(2 * height, height, 1) for height in (10, 8, 6, 5, 4, 3)]
        for numbers in (*ruled, (6, 2, 1), (3, 1, 1), (3, 1, 0)):
            box = cls(*numbers).box(0, 0, *board)
            if box.width <= room.width and box.height <= room.height:
                return cls(*numbers)
        return cls(2, 1, 0)

    def box(self, x: int, y: int, width: int = 1, height: int = 1) -> Box:
        across, down = self.width + self.gap, self.height + self.gap
        return Box(x * across, y * down, width * across - self.gap, height * down - self.gap)

    def cell(self, x: int, y: int) -> Cell:
        return x // (self.width + self.gap), y // (self.height + self.gap)


def cells_of(region: Region) -> Iterator[Cell]:
    return product(
        range(region.x, region.x + region.width), range(region.y, region.y + region.height)
    )


def draw(scene: Scene, scale: Scale, motion: Motion | None = None) -> Canvas:
    # A careless plugin may give a region that is empty or leaves the board.
    board, boxes = scene.size.region, {region: Box(*region[:4]) for region in scene.regions}
    sound = (
        region for region, box in boxes.items() if min(box.size) > 0 and board.contains_region(box)
    )
    scene = replace(scene, regions=tuple(sound))
    canvas = Canvas(*scale.box(0, 0, *scene.size).size)
    for index, region in enumerate(scene.regions):
        if not scene.open.isdisjoint(cells_of(region)):
            canvas.fill(scale.box(*region[:4]), palette.OPEN)
        elif not scale.gap and index % 2:  # With no room for outlines, shades tell them apart.
            canvas.fill(scale.box(*region[:4]), palette.SURFACE)
    if scale.gap:
        _rule(canvas, scene, scale)
    for y, row in enumerate(scene.rows):
        for x, mark in enumerate(row):
            _shade_cell(canvas, scene, scale, (x, y))
            if motion and (gone := motion.gone.get((x, y))):
                canvas.faint_mark(scale.box(x, y), gone, palette.faint(gone), 1 - motion.done)
            elif not (motion and motion.slid and (x, y) in motion.slid):
                _draw_cell(canvas, scene, scale, (x, y), mark)
    for region in scene.regions:
        if region.mark and scene.open.isdisjoint(cells_of(region)):
            box, won = scale.box(*region[:4]), not scene.line.isdisjoint(cells_of(region))
            canvas.fill(box, palette.STRIKE if won else palette.SURFACE)
            canvas.mark(box, region.mark, palette.PAPER if won else palette.colour(region.mark))
    if motion and motion.slid:
        _draw_slide(canvas, scene, scale, *motion.slid, motion.done)
    if scene.cursor:
        _bracket(canvas, scale.box(*scene.cursor))
    return canvas


def _shade_cell(canvas: Canvas, scene: Scene, scale: Scale, cell: Cell) -> None:
    papers = (
        (cell in scene.line, palette.STRIKE),
        (scene.mistake and cell == scene.last, palette.MISTAKEN),
        (scene.hint and scene.hint[:2] == cell, palette.HINTED),
        (cell == scene.cursor, palette.LAST if scale.height > 1 else palette.RAISED),
        (cell == scene.last, palette.SURFACE if scale.height > 1 else palette.RAISED),
        (cell in scene.open, palette.OPEN),
    )
    if paper := next((paper for applies, paper in papers if applies), None):
        canvas.fill(scale.box(*cell), paper)


def _draw_cell(canvas: Canvas, scene: Scene, scale: Scale, cell: Cell, mark: str) -> None:
    box = scale.box(*cell)
    if scene.lifted and scene.lifted[:2] == cell:
        mark = scene.lifted.mark if mark == EMPTY else mark
        canvas.faint_mark(box, mark, palette.faint(mark))
        canvas.beside(box, "^", palette.INK)
    elif mark != EMPTY:
        if cell in scene.faint:
            canvas.faint_mark(box, mark, palette.faint(mark))
        else:
            canvas.mark(box, mark, palette.PAPER if cell in scene.line else palette.colour(mark))
        if cell in scene.open:
            canvas.beside(box, scene.digits.get(cell, "·"), palette.MUTED)
    elif scene.hint and scene.hint[:2] == cell:
        canvas.mark(box, scene.hint.mark, palette.GOOD)
    elif scene.ghost and scene.ghost[:2] == cell:
        canvas.mark(box, scene.ghost.mark, palette.ghost(scene.ghost.mark))
    elif cell in scene.digits:
        canvas.letter(box, scene.digits[cell], palette.FAINT)
    elif scene.lifted and cell in scene.open:
        canvas.letter(box, "+", palette.MUTED)
    elif not scale.gap or cell in scene.open:
        canvas.letter(box, "·", palette.FAINT)


def _draw_slide(
    canvas: Canvas, scene: Scene, scale: Scale, origin: Cell, end: Cell, done: float
) -> None:
    start = scale.box(*origin)
    box = start.at_offset(start.offset.blend(scale.box(*end).offset, done))
    mark = scene.rows[end[1]][end[0]]
    canvas.mark(box, mark, palette.colour(mark))


def _rule(canvas: Canvas, scene: Scene, scale: Scale) -> None:
    """Thin lines between cells, and heavy ones where a region ends."""
    whole = scale.box(0, 0, *scene.size)
    edges: set[Cell] = set()
    for region in scene.regions:
        box = scale.box(*region[:4])
        edges.update(product(range(box.x - 1, box.right + 1), (box.y - 1, box.bottom)))
        edges.update(product((box.x - 1, box.right), box.line_range))
    columns = range(scale.width, whole.width, scale.width + 1)
    rows = range(scale.height, whole.height, scale.height + 1)
    thin = palette.RAISED if scene.regions else palette.RULING
    for x, y in {*product(columns, whole.line_range), *product(whole.column_range, rows)}:
        heavy = (x, y) in edges
        if x in columns and y in rows:
            level = heavy and ((x - 1, y) in edges or (x + 1, y) in edges)
            upright = heavy and ((x, y - 1) in edges or (x, y + 1) in edges)
            character = "┼━┃╋"[level + 2 * upright]
        else:
            character = ("│┃" if x in columns else "─━")[heavy]
        canvas.put(x, y, character, palette.MUTED if heavy else thin)


def _bracket(canvas: Canvas, box: Box) -> None:
    """The cursor has a shape as well as a colour, for terminals that have few."""
    left, right = box.x, box.right - 1
    if box.height > 1:
        corners = product((box.y, box.bottom - 1), (left, right))
        for (y, x), corner in zip(corners, "╭╮╰╯", strict=True):
            canvas.put(x, y, corner, palette.MUTED)
    elif box.width > 2:
        canvas.bracket(box, palette.INK)
