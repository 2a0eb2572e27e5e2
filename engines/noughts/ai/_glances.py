"""Wins and threats one move ahead, found in a way that suits the size and rules of the game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import chain, islice
from time import monotonic
from typing import TypeVar

from noughts.ai import _tactics, _turns
from noughts.ai._finding import Shape
from noughts.ai._shapes import shape_of
from noughts.ai._sizes import OverBudget
from noughts.ai._solver import solve
from noughts.ai._stretches import Stretches
from noughts.ai._tactics import after, central, passed, winner_after
from noughts.rules import Board, Context, Move
from noughts.rules._progress import only_fills

_TINY = 16
"""On a board of so few cells, trying everything is quicker than asking what game it is."""
_TURN_CELLS = 50_000
"""As many moves are played to look at whole turns as this divided by the cells of the board."""

_T = TypeVar("_T")


class Glance:
    """Tries every move and every reply, which is right under any rules."""

    complete = True
    """Whether the moves that `dangers` left out all lose at once."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def wins(self) -> list[Move]:
        """The moves that win at once."""
        return _tactics.wins(self._board)

    def survivors(self) -> list[Move]:
        """Moves that do not lose at once, unless all do."""
        return _tactics.survivors(self._board)

    def dangers(self) -> dict[Move, int]:
        """For each of the survivors, the number of winning replies that it leaves."""
        return _tactics.dangers(self._board)


def glance(board: Board, ctx: Context) -> Glance:
    if not only_fills(board.variant):
        return _TurnGlance(board, ctx)
    if len(board.rows) * len(board.rows[0]) <= _TINY or solve(board.variant, ctx):
        return Glance(board)
    shape = shape_of(board.variant, ctx)
    if shape is None:
        return _SampledGlance(board, ctx)
    return Glance(board) if shape.kind == "nested" else _LineGlance(board, shape)


class _LineGlance(Glance):
    """Gives the same answers without playing a move, in a game that is won by a line."""

    def __init__(self, board: Board, shape: Shape) -> None:
        super().__init__(board)
        self._falls = shape.kind == "falling"
        self._stretches = Stretches(board.rows, shape.run, shape.exact)

    def wins(self) -> list[Move]:
        cells = set(self._stretches.completing("XO"[self._board.turn]))
        return [move for move in self._board.moves if move[:2] in cells] if cells else []

    def survivors(self) -> list[Move]:
        return list(self._board.moves)

    def dangers(self) -> dict[Move, int]:
        moves = self._board.moves
        cells = set(self._stretches.completing("OX"[self._board.turn]))
        if not cells:
            return dict.fromkeys(moves, 0)
        blocks = {move for move in moves if move[:2] in cells}
        lifts = {m for m in moves if (m.x, m.y - 1) in cells} if self._falls else set()
        lifts.difference_update(self.wins())
        return {move: len(blocks) - (move in blocks) + (move in lifts) for move in moves}


class _SampledGlance(Glance):
    """Tries the likeliest moves and replies, as many as the size of the board allows.

    Those are the moves that complete a line, since most games end that way, and then the nearest
    to the last move. Up to about 7 by 7 nothing is left out.
    """

    def __init__(self, board: Board, ctx: Context) -> None:
        super().__init__(board)
        self._rng = ctx.rng
        cells = len(board.rows) * len(board.rows[0])
        self._enough = max(4, 5_000 // cells)
        self._replies = max(8, 5_000 // cells)
        self._tries = max(64, 500_000 // cells)
        # The counts bound the work. This is for rules that are slow, and for a crowded machine.
        self._deadline = monotonic() + max(0.15, ctx.time_left() / 3)

    def wins(self) -> list[Move]:
        return self._wins(self._board, self._tries)

    def survivors(self) -> list[Move]:
        board = self._board
        shuffled = self._rng.sample(board.moves, min(len(board.moves), self._tries))
        alive = (m for m in self._in_time(shuffled) if winner_after(board, m) != 1 - board.turn)
        return list(islice(alive, self._enough)) or shuffled

    def dangers(self) -> dict[Move, int]:
        board, found, safe = self._board, dict[Move, int](), 0
        self.complete = False
        for tried, move in enumerate(self._in_time(self._candidates), 1):
            self.complete = tried == len(board.moves)
            end = (made := after(board, move)).outcome
            if end and end.winner == 1 - board.turn:
                continue
            waiting = made if made.turn != board.turn else passed(made)
            is_theirs = waiting.turn != board.turn
            found[move] = is_theirs and len(self._wins(waiting, self._replies, self._threats))
            safe += not found[move]
            if safe >= self._enough or len(found) >= 4 * self._enough:
                break
        return found or dict.fromkeys(self._candidates, 0)

    @cached_property
    def _threats(self) -> list[Move]:
        waiting = passed(self._board)
        return self._wins(waiting, self._tries) if waiting.turn != self._board.turn else []

    @cached_property
    def _candidates(self) -> list[Move]:
        """Blocks, and then by turns one of the most central moves and one from anywhere."""
        board, cells = self._board, {threat[:2] for threat in self._threats}
        blocks = [move for move in board.moves if move[:2] in cells] if cells else []
        middle, anywhere = (
            self._rng.sample(moves, min(len(moves), self._tries))
            for moves in (central(board, board.moves), board.moves)
        )
        mixed = chain.from_iterable(zip(middle, anywhere, strict=False))
        return list(dict.fromkeys(chain(blocks, mixed, anywhere)))

    def _wins(self, board: Board, count: int, known: Sequence[Move] = ()) -> list[Move]:
        """The wins among some `known` from before the last move, and `count` or so other moves."""
        moves = board.moves
        if len(moves) > count:
            standing = [threat for threat in known[:count] if threat in moves]
            moves = tuple(dict.fromkeys(chain(standing, *_likeliest(board, count))))
        return _tactics.wins(board, self._in_time(moves))

    def _in_time(self, items: Iterable[_T]) -> Iterator[_T]:
        """The first two of `items`, and the rest until the deadline."""
        for index, item in enumerate(items):
            if index >= 2 and monotonic() > self._deadline:
                return
            yield item


class _TurnGlance(_SampledGlance):
    """Tries every whole turn and every reply, or if they are too many, samples single moves."""

    def wins(self) -> list[Move]:
        try:
            return _turns.wins(self._board, self._limited_play())
        except OverBudget:
            return super().wins()

    def dangers(self) -> dict[Move, int]:
        try:
            return _turns.dangers(self._board, self._limited_play())
        except OverBudget:
            return super().dangers()

    def _limited_play(self) -> _turns.Play:
        rows = self._board.rows
        steps = self._in_time(range(_TURN_CELLS // (len(rows) * len(rows[0]))))

        def play(board: Board, move: Move) -> Board:
            if next(steps, None) is None:
                raise OverBudget
            return board.play(move)

        return play


def _likeliest(board: Board, count: int) -> tuple[list[Move], list[Move]]:
    """Up to `count` moves that complete a line, and as many around the last move."""
    stretches, moves = Stretches(board.rows, board.variant.run), board.moves
    marks = {move.mark for move in moves}
    lines = {(x, y, mark) for mark in marks for x, y in stretches.completing(mark)}
    x, y = board.last[:2] if board.last else (len(board.rows[0]) // 2, len(board.rows) // 2)
    band = [move for move in moves if abs(move.y - y) <= board.variant.run] or moves

    def distance(move: Move) -> int:
        return max(abs(move.x - x), abs(move.y - y))

    completing = filter(lines.__contains__, moves) if lines else ()
    return nsmallest(count, completing, key=distance), nsmallest(count, band, key=distance)
