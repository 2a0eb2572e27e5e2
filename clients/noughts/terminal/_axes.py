"""The numbers of a board's rows and columns, counted from 1 at the top left as replays do."""

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from noughts.terminal._drawing import Scale
from noughts.terminal._palette import FAINT, PAPER

ROW_NUMBER_WIDTH = 3
_STYLE = Style(color=FAINT, bgcolor=PAPER)
_NARROW_STEP = 5


def column_numbers(columns: int, scale: Scale) -> dict[int, str]:
    """Each number, by where it starts. Where two digits would touch the next, only every fifth."""
    crowded = scale.width + scale.gap < 3
    numbers = (n for n in range(1, columns + 1) if n < 10 or not crowded or n % _NARROW_STEP == 0)
    return {scale.box(n - 1, 0).x + (scale.width - len(str(n))) // 2: str(n) for n in numbers}


def row_numbers(rows: int, scale: Scale) -> dict[int, str]:
    """Each number, by the line that it is on."""
    middle = (scale.height - 1) // 2
    return {scale.box(0, y).y + middle: f"{y + 1:>{ROW_NUMBER_WIDTH - 1}} " for y in range(rows)}


def write(line: Strip, x: int, text: str) -> Strip:
    """The line with `text` over it, if all of that fits."""
    if x < 0 or x + len(text) > line.cell_length:
        return line
    return Strip.join([line.crop(0, x), Strip([Segment(text, _STYLE)]), line.crop(x + len(text))])
