"""The first seat's winning moves on 7 by 6, where they take long to find.

Each line of `book.txt` is a game so far, a space, and the move to make. A move is the digit of its
column, from 0. A line serves for its mirror image too. `tools/opening_book.py` makes the file.
"""

from functools import cache
from pathlib import Path

from noughts.ai._compiled_falling._position import Position
from noughts.ai._finding import Shape

STANDARD = Shape("falling", 7, 6, 4)
FILE = Path(__file__).with_name("book.txt")


def winning_move(position: Position) -> int | None:
    """The book's cell for a canonical position, if it has one."""
    return entries()[0].get(position) if position.shape == STANDARD else None


def is_lost(position: Position) -> bool:
    """Whether a move of the book leads to this canonical position."""
    return position.shape == STANDARD and position in entries()[1]


@cache
def entries() -> tuple[dict[Position, int], set[Position]]:
    """The cell for each position in the book, and the positions after those moves."""
    moves = {}
    for line in FILE.read_text().splitlines():
        marks, tops = [0, 0], [x * STANDARD.height for x in range(STANDARD.width)]
        game, move = line.split(" ")
        for ply, column in enumerate(map(int, game)):
            marks[ply % 2] |= 1 << tops[column]
            tops[column] += 1
        moves[Position(STANDARD, *marks)] = tops[int(move)]
    return moves, {position.after(cell).canonical() for position, cell in moves.items()}
