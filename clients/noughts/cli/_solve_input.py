"""Reading a board as people type it, and saying why one cannot occur."""

import re
import unicodedata

from noughts.ai._for_cli import positions
from noughts.cli._drawing import count
from noughts.cli._mistake import Mistake
from noughts.rules import EMPTY, Board, Variant

_SPELLINGS = str.maketrans("xo0-_\N{MIDDLE DOT}\N{MULTIPLICATION SIGN}", "XOO...X")


def read_rows(text: str, variant: Variant) -> tuple[str, ...]:
    """The rows of a board of the variant's size, with marks and empty cells spelt our way."""
    width, height = variant.width, variant.height
    text = unicodedata.normalize("NFKC", text).replace("\\n", "\n").translate(_SPELLINGS)
    if grid := _read_grid(text, width, height):
        return grid
    spaced = re.split(r"[/|\n]", text.strip("\n"))
    if [len(row) for row in spaced] == [width] * height:
        return tuple(row.replace(" ", EMPTY) for row in spaced)
    # The strongest separator present divides the rows. Weaker ones only stand between cells.
    for separator in (r"[/\n;]", r"[|,]", r"\s"):
        parts = (re.sub(r"[\s|,]", "", part) for part in re.split(separator, text))
        if len(rows := [part for part in parts if part]) > 1:
            break
    cells = "".join(rows)
    if len(cells) == width * height and len(rows) in (1, len(cells)):
        return tuple(cells[i : i + width] for i in range(0, len(cells), width))
    example = "/".join(variant.start().rows)
    cure = f"Write {height} rows of {width}, such as {example}"
    if len(rows) != height:
        found = count(len(rows), "row") if len(rows) > 1 else count(len(cells), "cell")
        raise Mistake(f"That board has {found}. {cure}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise Mistake(f"Row {number} has {count(len(row), 'cell')}. {cure}")
    return tuple(rows)


def _read_grid(text: str, width: int, height: int) -> tuple[str, ...] | None:
    """A drawing with bars between its cells, which may be blank, and perhaps rules between rows."""
    lines = [
        line for line in text.splitlines() if "|" in line and re.search(r"[^.|+=]|\|\.\|", line)
    ]
    rows = [[cell.strip() or EMPTY for cell in line.split("|")] for line in lines]
    rows = [row[1:-1] if len(row) == width + 2 else row for row in rows]
    fits = len(rows) == height and all([len(cell) for cell in row] == [1] * width for row in rows)
    return tuple(map("".join, rows)) if fits else None


def find_boards(rows: tuple[str, ...], variant: Variant) -> list[Board]:
    """The position with these rows; several, if the rules depend on which move came last."""
    everywhere = list(positions(variant))
    if found := [board for board in everywhere if board.rows == rows]:
        return found
    raise Mistake(f"That position cannot occur: {_cause(rows, variant, everywhere)}.")


def _cause(rows: tuple[str, ...], variant: Variant, everywhere: list[Board]) -> str:
    cells, flat = "".join(rows), ["".join(board.rows) for board in everywhere]
    marks = sorted(set("".join(flat)) - {EMPTY}, reverse=True)
    if strangers := [cell for cell in cells if cell not in (*marks, EMPTY)]:
        return f"{strangers[0]!r} is not a mark here. Use {', '.join(marks)} and {EMPTY} for empty"
    tallies = {(board.count("X"), board.count("O")) for board in flat}
    xs, os = cells.count("X"), cells.count("O")
    if all(x - o in (0, 1) for x, o in tallies) and xs - os not in (0, 1):
        return f"it has {xs} X and {os} O, but X moves first and the players take turns"
    lines = variant.lines(Board(variant, rows))
    owners = {rows[line[0][1]][line[0][0]] for line in lines}
    if len(owners) > 1:
        return "both X and O have a line, but the first line ends the game"
    if lines:
        return f"play went on after a line of {owners.pop()} had ended the game"
    return "no series of legal moves leads to it"
