"""How a position may have come about, when only its rows are known and moves only fill cells."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from noughts.ai._sizes import random_game
from noughts.rules import EMPTY, Board, Move, Variant

_TRIES = 12
_STEPS = 4_000
"""The positions in one try. A search that began badly seldom recovers, so it starts again."""


class Reached(NamedTuple):
    board: Board
    history: tuple[Move, ...] | None
    """Legal moves that lead to it, or `None` if the search gave up."""


@lru_cache(8)
def marks_by_seat(variant: Variant) -> tuple[frozenset[str], frozenset[str]]:
    """The marks that each seat is offered in the first moves of some random games."""
    rng, marks = Random(0), (set[str](), set[str]())
    for _ in range(4):
        for board in islice(random_game(variant.start(), rng), 30):
            marks[board.turn].update(move.mark for move in board.moves)
    return frozenset(marks[0]), frozenset(marks[1])


def is_x_against_o(variant: Variant) -> bool:
    """Whether the first seat places only X, and the second only O."""
    return marks_by_seat(variant) == (frozenset("X"), frozenset("O"))


def reach(variant: Variant, rows: tuple[str, ...], last: Move | None = None) -> list[Reached]:
    """The positions with these rows, and with this last move if one is given.

    There is none if the rows cannot occur, and several if the legal moves or the result depend on
    which move came last.
    """
    start = variant.start()
    if rows == start.rows:
        return [] if last else [Reached(start, ())]
    placed = {
        Move(x, y, mark)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark != start[x, y]
    }
    if any(start[x, y] != EMPTY for x, y, _ in placed) or (last and last not in placed):
        return []
    turn = (start.turn + len(placed)) % 2
    ends = [
        Board(variant, rows, turn, move, start.memo)
        for move in ([last] if last else sorted(placed))
    ]
    # Given no last move, a variant looks for a line anywhere.
    over = variant.outcome(Board(variant, rows, turn, None, start.memo)) is not None
    ends = [end for end in ends if _may_come_last(end, placed, over=over)]
    wanted = {_future(end) for end in ends}
    found: dict[object, Reached] = {}
    search = _Search(start, placed, {end.last for end in ends if end.last})
    for reached in search.games() if ends else ():
        found.setdefault(_future(reached.board), reached)
        if len(found) == len(wanted) or not variant.uses_last:
            return list(found.values())
    if not search.exhausted:
        for end in ends if variant.uses_last else ends[:1]:
            found.setdefault(_future(end), Reached(end, None))
    return list(found.values())


def _future(board: Board) -> object:
    return board.moves, board.outcome


def _may_come_last(end: Board, placed: set[Move], *, over: bool) -> bool:
    """Whether `end.last` was legal, and the game not yet over, before it was played."""
    assert end.last
    x, y, _ = end.last
    rows, variant, turn = list(end.rows), end.variant, 1 - end.turn
    rows[y] = rows[y][:x] + EMPTY + rows[y][x + 1 :]
    if over and variant.outcome(Board(variant, rows, turn, None, end.memo)):
        return False
    others = (move for move in placed if move != end.last)
    earlier = islice(others, None if variant.uses_last else 1) if len(placed) > 1 else [None]
    return any(end.last in Board(variant, rows, turn, move, end.memo).moves for move in earlier)


class _Search:
    """Plays the placed marks in every legal order, depth first, ending with one of `lasts`."""

    def __init__(self, start: Board, placed: set[Move], lasts: set[Move]) -> None:
        self._start, self._placed, self._lasts = start, placed, lasts
        self._finished: set[Board] = set()
        self._rng = Random(0)
        self.exhausted = False

    def games(self) -> Iterator[Reached]:
        for _ in range(_TRIES):
            path = [(self._start, self._choices(self._start, 0))]
            for _ in range(_STEPS + len(self._placed)):
                while path and not path[-1][1]:
                    self._finished.add(path.pop()[0])
                if not path:
                    self.exhausted = True
                    return
                board = path[-1][0].play(path[-1][1].pop())
                if len(path) == len(self._placed):
                    boards = [*(earlier for earlier, _ in path[1:]), board]
                    yield Reached(board, tuple(each.last for each in boards if each.last))
                elif board not in self._finished:
                    path.append((board, self._choices(board, len(path))))

    def _choices(self, board: Board, played: int) -> list[Move]:
        """The moves to try, from the end of the list."""
        moves = [move for move in board.moves if move in self._placed]
        lasts = [move for move in self._lasts if board[move.x, move.y] == EMPTY]
        if played + 1 == len(self._placed):
            return [move for move in moves if move in lasts]
        self._rng.shuffle(moves)
        return [move for move in moves if [move] != lasts]
