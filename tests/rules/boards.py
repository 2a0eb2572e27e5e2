"""Boards as the tests draw them."""

from random import Random

from noughts.rules import EMPTY, Board, Context, Variant


def drawn(variant: Variant, text: str) -> Board:
    """A board from rows divided by slashes or white space. The marks tell whose turn it is."""
    rows = text.replace("/", " ").split()
    return Board(variant, rows, sum(cell != EMPTY for cell in "".join(rows)) % 2)


def played(variant: Variant, *cells: tuple[int, int]) -> Board:
    """The board after the first legal move on each cell in turn."""
    board = variant.start()
    for cell in cells:
        board = board.play(next(move for move in board.moves if move[:2] == cell))
    return board


def context(seed: int = 0, seconds: float = 0.0) -> Context:
    return Context(Random(seed), seconds)
