"""What identifies an unfinished position of a game with its own `play`."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from noughts.rules import Board, Cell, Variant
from noughts.variants import Infinite, Morris

Key = Callable[[Board], Hashable]

_RULES = ("width", "height", "run", "uses_last", "start", "moves", "play", "outcome", "lines")

_CELLS = [(x, y) for y in range(3) for x in range(3)]
_SYMMETRIES = [
    {(x, y): abs(a - x) * across + abs(b - y) * down for x, y in _CELLS}
    for a in (0, 2)
    for b in (0, 2)
    for across, down in ((1, 3), (3, 1))
]
"""For each rotation and reflection of three by three, where each cell goes in reading order."""


def symmetric_key(variant: Variant) -> Key | None:
    """A key that is the same for all eight views of a board, if the rules are known to allow it.

    Only the rules' author can say how a memo turns with the board, so a plugin's have none.
    """
    if _has_rules_of(variant, Infinite):
        return lambda board: _least_view(board, board.memo or ())
    if _has_rules_of(variant, Morris):
        return lambda board: _least_view(board, (board.memo,) if board.memo else ())
    return None


def plain_key(variant: Variant) -> Key:
    uses_last = variant.uses_last
    shared: Callable[[tuple[str, ...]], tuple[str, ...]] = lru_cache(20_000)(lambda rows: rows)
    # Many positions differ only in their memos, and one copy of their rows serves them all.
    return lambda b: (shared(b._rows), b._turn, b._memo, b._last if uses_last else None)


def _has_rules_of(variant: Variant, rules: type[Variant]) -> bool:
    """A subclass qualifies if it changes only such things as the title or the move limit."""
    return not vars(variant) and all(
        getattr(type(variant), name) == getattr(rules, name) for name in _RULES
    )


def _least_view(board: Board, remembered: tuple[Cell, ...]) -> Hashable:
    marks, symmetries = _least_marks(board._rows)
    return marks, board._turn, min([bytes(map(place, remembered)) for place in symmetries])


@cache
def _least_marks(rows: tuple[str, ...]) -> tuple[str, list[Callable[[Cell], int]]]:
    """The view of the marks that sorts first, and each symmetry that gives it."""
    views = ["".join([rows[y][x] for x, y in order]) for order in _ORDERS]
    least = min(views)
    return least, [s.__getitem__ for s, v in zip(_SYMMETRIES, views, strict=True) if v == least]


_ORDERS = [sorted(_CELLS, key=symmetry.__getitem__) for symmetry in _SYMMETRIES]
