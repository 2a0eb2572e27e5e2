"""The compiled search for games in which marks fall, such as four in a row.

It holds a board in 64 bits, and hands larger ones to the search for lines.
"""

from collections.abc import Callable
from random import Random

from noughts.ai._compiled_falling import _book
from noughts.ai._compiled_falling._grid import fits
from noughts.ai._compiled_falling._position import Position, Root
from noughts.ai._compiled_falling._searches import Lookahead
from noughts.ai._compiled_falling._thinking import tables, think
from noughts.ai._compiled_falling._tough import tough_cell
from noughts.ai._finding import Finding, Shape
from noughts.ai._value import Value
from noughts.rules import Board, Move

__all__ = ["prepare", "search", "tough"]


def search(board: Board, shape: Shape, rng: Random, time_left: Callable[[], float]) -> Finding:
    """The best move that is found before `time_left()` reaches 0, or the result is proved."""
    if not fits(shape):
        from noughts.ai import _compiled_lines

        return _compiled_lines.search(board, shape, rng, time_left)
    position = Position.of(board, shape)
    mirror = position.mirrored()
    # Searching only the canonical one of two mirror images halves the book.
    flipped = rng.random() < 0.5 if mirror == position else mirror < position
    cell, score, plies = think(Root(mirror if flipped else position), rng, time_left)
    winner = None if not score else board.turn if score > 0 else 1 - board.turn
    value = None if plies is None else Value(winner, plies)
    return Finding(_move(board, shape, cell, flipped), float(score), value)


def tough(board: Board, shape: Shape, rng: Random) -> Move:
    """A move from a small, fixed amount of search."""
    if not fits(shape):
        from noughts.ai import _compiled_lines

        return _compiled_lines.tough(board, shape, rng)
    return _move(board, shape, tough_cell(Root(Position.of(board, shape)), rng))


def prepare(shape: Shape) -> None:
    """Compile or load all that `search` and `tough` need for the shape."""
    if not fits(shape):
        from noughts.ai import _compiled_lines

        _compiled_lines.prepare(shape)
        return
    root = Root(Position(shape))
    Lookahead(root, root.moves, tables()[0]).work(1)
    _book.winning_move(root.position)


def _move(board: Board, shape: Shape, cell: int, flipped: bool = False) -> Move:
    x, row = divmod(cell, shape.height)
    return Move(shape.width - 1 - x if flipped else x, shape.height - 1 - row, "XO"[board.turn])
