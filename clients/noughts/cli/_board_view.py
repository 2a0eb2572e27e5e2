"""A position as lines of text, which `solve` and `ask` can read back."""

from collections.abc import Collection

from noughts.rules import Board, Cell


def board_lines(board: Board, line: Collection[Cell] = ()) -> list[str]:
    """The last move is in square brackets, the rest of `line` in round ones, and regions ruled."""
    regions, width = board.variant.regions(board), len(board.rows[0])
    uprights = {x for r in regions for x in (r.x, r.x + r.width) if 0 < x < width}
    levels = {y for r in regions for y in (r.y, r.y + r.height) if y > 0}
    last = board.last[:2] if board.last else None
    if any(region.mark for region in regions):  # The line is then of regions, and not of marks.
        line = ()

    def joined(label: object, cells: list[str], bar: str) -> str:
        ruled = (bar * (x in uprights) + cell for x, cell in enumerate(cells))
        return f"{label:>3} {''.join(ruled)}".rstrip()

    def cell(x: int, y: int, mark: str) -> str:
        return f"[{mark}]" if (x, y) == last else f"({mark})" if (x, y) in line else f" {mark} "

    lines = [joined("", [f"{x + 1:>2} " if x < 99 else "   " for x in range(width)], " ")]
    for y, row in enumerate(board.rows):
        if y in levels:
            lines.append(joined("", ["---"] * width, "+"))
        lines.append(joined(y + 1, [cell(x, y, mark) for x, mark in enumerate(row)], "|"))
    return lines
