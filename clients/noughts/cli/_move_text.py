"""Moves and cells, as people write them and as the commands name them."""

import re
import reprlib
import unicodedata

from noughts.cli._mistake import Mistake
from noughts.rules import EMPTY, Board, Cell, IllegalMove, Move, Variant
from noughts.rules._for_cli import Progress, faint_cells

_PLACES = (
    ("top left", "top middle", "top right"),
    ("middle left", "centre", "middle right"),
    ("bottom left", "bottom middle", "bottom right"),
)
_NAMED = {name: (x, y) for y, row in enumerate(_PLACES) for x, name in enumerate(row)}
_NAMED["center"] = _NAMED["centre"]
_PACKAGING = re.compile(r"Move\(|\b(x|y|mark)=|[][()'\"\ufeff]")
_GAP = re.compile(r"[\s,;/]*")
_CELL = re.compile(
    r"(?P<x>-?\d{1,5})\s*,\s*(?P<y>-?\d{1,5})"
    r"|row\s*(?P<row>\d{1,5})[\s,]*col(umn)?\s*(?P<column>\d{1,5})"
    rf"|(?P<name>{'|'.join(name.replace(' ', '[ _-]?') for name in _NAMED)})"
    r"|(?P<letter>[a-z])(?P<number>\d{1,5})"
    r"|(col(umn)?\s*)?(?P<falling>\d{1,5})",
    re.IGNORECASE,
)
_MARK = re.compile(r"\s*[,=:]\s*(\S)(?![^\s,;/])")


def place(variant: Variant, cell: Cell | Move) -> str:
    """A cell in the words of the clients, which count from 1 at the top left."""
    x, y = cell[:2]
    if variant.falls:
        return f"column {x + 1}"
    if variant.width == variant.height == len(_PLACES):
        return _PLACES[y][x]
    return f"row {y + 1}, column {x + 1}"


def spoken(variant: Variant, move: Move) -> str:
    """A move in words, and as its engine knows it: `X at top right (2, 0)`."""
    at = "in" if variant.falls else "at"
    return f"{move.mark} {at} {place(variant, move)} ({move.x}, {move.y})"


def spoken_step(step: Progress, move: Move) -> str:
    """The move that led to `step`, with what it did besides filling its cell."""
    variant, effect = step.board.variant, step.effect
    said = spoken(variant, move)
    if not effect:
        return said
    if effect.action == "lift":
        return f"lifts {said}"
    if effect.origin:
        said += f", from {place(variant, effect.origin)}"
    changed = {mark[:2] for mark in effect.added}.intersection(m[:2] for m in effect.removed)
    if gone := [mark for mark in effect.removed if mark[:2] not in {*changed, move[:2]}]:
        said += f", removes {place(variant, gone[0]) if len(gone) == 1 else len(gone)}"
    return f"{said}, flips {len(changed)}" if changed else said


def faint_in_words(board: Board) -> str:
    cells = [
        f"the empty cell ({x}, {y})" if board[x, y] == EMPTY else f"{board[x, y]} at ({x}, {y})"
        for x, y in faint_cells(board)
    ]
    return f"Faint: {', '.join(cells)}." if cells else ""


def written(move: Move) -> str:
    """A move as `--moves` and `--last` take it."""
    return f"{move.x},{move.y},{move.mark}"


def read_moves(text: str, variant: Variant) -> tuple[Move, ...]:
    """The moves of a game from its start."""
    text, game, moves = _bare(text), Progress(variant.start()), list[Move]()
    if variant.falls and re.fullmatch(r"\d+(\s*,\s*\d+){2,}", text):
        text = text.replace(",", " ")
    elif variant.falls and variant.width < 10 and text.isdecimal():
        text = " ".join(text)
    while text:
        rest, name, board = text, f"Move {len(moves) + 1}", game.board
        if not (found := _CELL.match(text)) or (cell := _cell(found, board)) is None:
            raise Mistake(f"{name}, {_first(text)}, cannot be read. {_forms(variant)}")
        text = text[found.end() :]
        marks = [move.mark for move in board.moves if move[:2] == cell]
        # A digit that is no mark begins the next move, as in 1,1,0,0.
        if (given := _MARK.match(text)) and (given[1] in marks or not given[1].isdigit()):
            marks = [given[1] if given[1] in marks else given[1].upper()]
            text = text[given.end() :]
        typed = _first(rest[: len(rest) - len(text)], whole=True)
        if len(marks) > 1:
            example = written(Move(*cell, marks[0]))
            raise Mistake(f"{name}, {typed}, may be {' or '.join(marks)}. Write it as {example}.")
        try:
            moves.append(Move(*cell, marks[0] if marks else EMPTY))
            game = game.after(moves[-1])
        except IllegalMove as objection:
            cure = "" if game.outcome else f" {_forms(variant)}"
            cure += f" It was drawn by {game.draw}." if game.draw else ""
            raise Mistake(f"{name}, {typed}, cannot be played: {objection}{cure}") from None
        text = _GAP.sub("", text, count=1)
    return tuple(moves)


def read_last(text: str, rows: tuple[str, ...], variant: Variant) -> Move:
    """The move that put a mark on the cell that `text` names."""
    board, found = Board(variant, rows), _CELL.match(_bare(text))
    if not found or (cell := _cell(found, board)) is None:
        raise Mistake(f"--last {_first(text)} cannot be read. {_forms(variant)}")
    x, y = cell
    if found["falling"] and board[x, y] == EMPTY:
        y += 1
    if (mark := board[x, y]) is None or mark == EMPTY:
        raise Mistake(f"--last names ({x}, {y}), which has no mark. {_forms(variant)}")
    return Move(x, y, mark)


def _cell(found: re.Match[str], board: Board) -> Cell | None:
    if found["x"]:
        return int(found["x"]), int(found["y"])
    if found["row"]:
        return int(found["column"]) - 1, int(found["row"]) - 1
    if found["letter"]:
        return ord(found["letter"].lower()) - ord("a"), int(found["number"]) - 1
    if found["name"]:
        cells = {name.replace(" ", ""): cell for name, cell in _NAMED.items()}
        is_small = board.variant.width == board.variant.height == len(_PLACES)
        return cells.get(re.sub("[ _-]", "", found["name"].lower())) if is_small else None
    if not board.variant.falls:
        return None
    x = int(found["falling"]) - 1
    return x, max((y for y in range(len(board.rows)) if board[x, y] == EMPTY), default=0)


def _bare(text: str) -> str:
    """Without the brackets, quotes and names of a list in Python or JSON."""
    return _PACKAGING.sub(" ", unicodedata.normalize("NFKC", text)).strip(" \t\r\n,;")


def _first(text: str, *, whole: bool = False) -> str:
    words = text.split() or [""]
    return reprlib.repr(" ".join(words) if whole else words[0])


def _forms(variant: Variant) -> str:
    columns = "a column, from 1, or " if variant.falls else ""
    return f"Write {columns}x,y from 0,0 at the top left, or a name such as b2 for 1,1."
