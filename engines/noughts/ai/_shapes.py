"""Which compiled search, if any, knows the rules of a variant.

The rules are tried out and the class is ignored. So a plugin with the same rules has the same
strength, and a subclass that changes them is never told that something false is proved.
"""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from itertools import islice
from random import Random

from noughts.ai._finding import Shape
from noughts.ai._shape_rules import is_won, legal_moves
from noughts.ai._shape_trials import trials
from noughts.ai._sizes import random_game
from noughts.ai._tactics import after
from noughts.rules import EMPTY, Board, Context, Variant
from noughts.rules._progress import only_fills

_SMALL = 400
"""On a board of more cells, there are fewer trials, and not all of them list the moves."""
_CELLS_PLAYED = 60_000
"""The random games have this many positions, divided by the cells of the board."""
_NESTED_GAMES = 40

_shapes: dict[Variant, Shape | None] = {}


def shape_of(variant: Variant, ctx: Context | None = None) -> Shape | None:
    """The shape that agrees with `variant` in every trial. It is found once, off the clock."""
    if variant not in _shapes:
        with ctx._off_clock() if ctx else nullcontext():
            _shapes[variant] = None
            # Rules that fail on a constructed position count on something that no shape does.
            with suppress(Exception):
                fitting = (shape for shape in _candidates(variant) if _fits(variant, shape))
                _shapes[variant] = next(fitting, None)
    return _shapes[variant]


def disown(variant: Variant) -> None:
    """Give up a shape that a real game has shown to be wrong."""
    _shapes[variant] = None


def _candidates(variant: Variant) -> Iterator[Shape]:
    start = variant.start()
    width, height = len(start.rows[0]), len(start.rows)
    if not only_fills(variant) or start.turn or start.rows != (EMPTY * width,) * height:
        return
    if 3 <= variant.run <= max(width, height):
        for exact in (False, True):
            yield Shape("lines", width, height, variant.run, exact)
            yield Shape("falling", width, height, variant.run, exact)
    if width == height == 9:
        yield Shape("nested", 9, 9, 3)


def _fits(variant: Variant, shape: Shape) -> bool:
    start, rng, cells = variant.start(), Random(0), shape.width * shape.height
    if not _agrees(shape, start):
        return False
    if shape.kind == "nested":
        games = (random_game(start, rng) for _ in range(_NESTED_GAMES))
        return all(_agrees(shape, board) for game in games for board in game)
    small = cells <= _SMALL
    for before, made, suspect in trials(variant, shape, rng, thorough=small):
        if not _agrees(shape, made, moves=small):
            return False
        if (small or suspect) and not _agrees(shape, before):
            return False
    if small and any(variant.outcome(after(start, move)) for move in start.moves):
        return False
    positions = islice(_random_games(start, rng), min(600, max(6, _CELLS_PLAYED // cells)))
    return all(_agrees(shape, board) for board in positions)


def _random_games(start: Board, rng: Random) -> Iterator[Board]:
    while True:
        yield from random_game(start, rng)


def _agrees(shape: Shape, board: Board, *, moves: bool = True) -> bool:
    """Whether the variant and the shape give the board the same result, and the same moves."""
    if is_won(shape, board.rows, "OX"[board.turn]):
        return board.outcome is not None and board.outcome.winner == 1 - board.turn
    if not moves and any(EMPTY in row for row in board.rows):
        return board.variant.outcome(board) is None
    if not (expected := legal_moves(shape, board)):
        return board.outcome is not None and board.outcome.winner is None
    return list(board.moves) == expected or sorted(board.moves) == sorted(expected)
