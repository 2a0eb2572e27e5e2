"""The exact value of one position of a game that is too large to solve as a whole."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from noughts.ai._forcing import Forcing
from noughts.ai._in_game import Limits, boards_of, judge
from noughts.ai._sizes import OverBudget
from noughts.ai._solver import solution_for
from noughts.ai._value import Value
from noughts.rules import EMPTY, Board, Move
from noughts.rules._progress import only_fills

ENDGAME_BUDGET = 200_000
"""The most positions that are searched for a position's value, and then again for its moves'."""

_USUAL_CELLS = 125
"""On a larger board a position costs more, so the budget is lower in proportion."""
_DEEPEST = 300
"""The search recurses for each move."""


class Solved(NamedTuple):
    """A position's value, and the value after each of the moves that could be solved too."""

    value: Value
    after: dict[Move, Value]

    def is_best(self, move: Move) -> bool:
        """Whether the move is known to win soonest, to draw or to lose latest."""
        after = self.after.get(move)
        if after is None or after.winner != self.value.winner:
            return False
        return after.winner is None or after.moves + 1 == self.value.moves


def endgame_budget(board: Board, budget: int = ENDGAME_BUDGET) -> int:
    return budget * _USUAL_CELLS // max(_USUAL_CELLS, sum(map(len, board.rows)))


def solve_position(
    board: Board, budget: int = ENDGAME_BUDGET, history: Sequence[Move] = ()
) -> Solved | None:
    """Solve a position of any variant, or return `None` if it is too far from the end.

    On a variant that is not solved, the `moves` of a draw is how long the game can last.
    """
    following = {move: board.play(move) for move in board.moves}
    boards = boards_of(board, history)
    if solution := solution_for(board):
        after = {move: judge(solution, [*boards, made]).value for move, made in following.items()}
        return Solved(judge(solution, boards).value, after)
    limits, budget = Limits.of(boards), endgame_budget(board, budget)
    search: _Search
    later: _Search
    if only_fills(board.variant):
        search = later = _FillingSearch(limits)
    else:
        search = _Search(limits._replace(spent=limits.spent - {board}))
        later = _Search(limits.after_a_move())
    if (value := search.values([board], budget).get(board)) is None:
        return None
    found = later.values(list(following.values()), budget)
    return Solved(value, {move: found[b] for move, b in following.items() if b in found})


class _Search:
    """Asks what each seat can force within 1 move, then within 2, and so on."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._left = limits, 0
        self._wins = [Forcing(seat, 1, self._spend) for seat in (0, 1)]
        self._draws = [Forcing(seat, 0, self._spend) for seat in (0, 1)]

    def values(self, boards: Sequence[Board], budget: int) -> dict[Board, Value]:
        """The values that the budget allows, the quickest results first."""
        self._left = budget
        found = {board: Value(None, 0) for board in boards if self._limits.draw(board)}
        found |= {board: Value(end.winner, 0) for board in boards if (end := board.outcome)}
        with suppress(OverBudget):
            for moves in range(1, _DEEPEST):
                for board in boards:
                    if board not in found and (value := self._ending_in(board, moves)):
                        found[board] = value
        return found

    def _ending_in(self, board: Board, moves: int) -> Value | None:
        """The value, if best play ends in this many moves. It is known not to end sooner."""
        for seat, forcing in enumerate(self._wins):
            if forcing.within(board, moves):
                return Value(seat, moves)
        is_drawn = moves == self._limits.left or all(f.within(board, moves) for f in self._draws)
        return Value(None, moves) if is_drawn else None

    def _spend(self, board: Board, _: int) -> bool:
        self._left -= len(board.moves)
        if self._left < 0:
            raise OverBudget
        return board not in self._limits.spent


class _FillingSearch(_Search):
    """Alpha-beta with a window of one, which is quicker where each move fills a cell.

    A win scores 1 more than the cells that it leaves empty, and a loss as much below 0. So asking
    for a high score is asking for a quick win, which needs no deep search.
    """

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self._bounds: dict[tuple[tuple[str, ...], Move | None], tuple[int, int]] = {}
        self._refutations: Counter[Move] = Counter()

    def _ending_in(self, board: Board, moves: int) -> Value | None:
        empty = "".join(board.rows).count(EMPTY)
        score = empty - moves + 1
        if self._reaches(board, empty, score):
            return Value(board.turn, moves)
        if not self._reaches(board, empty, 1 - score):
            return Value(1 - board.turn, moves)
        return Value(None, moves) if moves == empty else None

    def _reaches(self, board: Board, empty: int, score: int) -> bool:
        """Whether the seat to move can make sure of this score."""
        self._left -= 1
        if self._left < 0:
            raise OverBudget
        key = board.rows, board.last if board.variant.uses_last else None
        if known := self._bounds.get(key):
            least, most = known
        elif end := board.outcome:
            sign = Value(end.winner, 0).result_for(board.turn)
            least = most = sign * (empty + 1)
        else:
            least, most = -empty, empty
        if least < score <= most:
            for move in sorted(board.moves, key=self._refutations.__getitem__, reverse=True):
                if not self._reaches(board.play(move), empty - 1, 1 - score):
                    self._refutations[move] += 1
                    least = score
                    break
            else:
                most = score - 1
        self._bounds[key] = least, most
        return least >= score
