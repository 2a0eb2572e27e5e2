"""A search of its own for four in a row with falling marks, whose games are decided far ahead.

A set of cells is an integer: the bottom row in the lowest bits, and a spare bit between rows.
"""

from collections.abc import Callable

from noughts.ai._alphabeta import TimeUp, deepen
from noughts.ai._tactics import lines_per_cell
from noughts.rules import EMPTY, Board, Move

_WON = 100_000
_BITS = (str.maketrans("XO.", "100"), str.maketrans("XO.", "010"))


def falling(board: Board, moves: list[Move], time_up: Callable[[], bool]) -> Move:
    """The best of `moves` that there was time to find."""
    width, height = len(board.rows[0]), len(board.rows)
    tree, text, seat = _Tree(width, height, time_up), EMPTY.join(board.rows), board.turn
    mine, theirs = (int(text.translate(_BITS[side]), 2) for side in (seat, 1 - seat))
    cells = {move: tree.bit(move.x, move.y) for move in moves}
    moves = sorted(moves, key=lambda move: -tree.lines[cells[move]])
    their_wins = tree.winning(theirs)

    def score(move: Move, depth: int, alpha: float) -> float:
        after = mine | cells[move]
        return -tree.score(theirs, after, their_wins, 1 - seat, depth, -2 * _WON, -int(alpha))

    return deepen(board, moves, score, _WON)


class _Tree:
    def __init__(self, width: int, height: int, time_up: Callable[[], bool]) -> None:
        self._width, self._height, self._time_up = width, height, time_up
        self._up = up = width + 1
        self._steps = [(step, 2 * step, 3 * step) for step in (1, up - 1, up + 1)]
        self._floor = (1 << width) - 1
        self._all = sum(self._floor << up * row for row in range(height))
        self._odd = sum(self._floor << up * row for row in range(0, height, 2))
        self._even = self._all ^ self._odd
        self.lines = {self.bit(*cell): n for cell, n in lines_per_cell(width, height, 4).items()}
        self._orders: dict[int, list[int]] = {}
        # For each position searched: how deep, the bounds on its score, and its best cell.
        self._known: dict[tuple[int, int], tuple[int, int, int, int]] = {}

    def bit(self, x: int, y: int) -> int:
        return 1 << (self._height - 1 - y) * self._up + self._width - 1 - x

    def winning(self, marks: int) -> int:
        """The cells, taken or not, that would give `marks` four in a row."""
        up = self._up
        found = marks << up & marks << 2 * up & marks << 3 * up
        for one, two, three in self._steps:
            behind, ahead = marks << one, marks >> one
            found |= behind & marks << two & (ahead | marks << three)
            found |= ahead & marks >> two & (behind | marks >> three)
        return found

    def score(
        self, mine: int, theirs: int, wins: int, seat: int, depth: int, alpha: int, beta: int
    ) -> int:
        """The worth of the position to `seat`, who is to move and whose `winning` is `wins`."""
        taken = mine | theirs
        empty = self._all ^ taken
        playable = empty & (taken << self._up | self._floor)
        if not playable or wins & playable:
            return _WON + empty.bit_count() if playable else 0
        losses = self.winning(theirs) & empty
        forced = losses & playable
        safe = (forced or playable) & ~(losses >> self._up)
        if not safe or forced & (forced - 1):
            return -_WON - empty.bit_count() + 1
        if not safe & (safe - 1):
            # A move with no choice costs no depth.
            return -self.score(theirs, mine | safe, losses, 1 - seat, depth, -beta, -alpha)
        if depth == 0:
            if seat:
                return -self._estimate(theirs, mine, losses, wins & empty, empty)
            return self._estimate(mine, theirs, wins & empty, losses, empty)
        if self._time_up():
            raise TimeUp
        cells = self._orders.get(safe) or self._order(safe)
        if known := self._known.get((mine, theirs)):
            searched, low, high, first = known
            if searched >= depth and (low >= beta or high <= alpha or low == high):
                return high if high <= alpha else low
            cells = [first, *(cell for cell in cells if cell != first)]
        best, top = cells[0], -2 * _WON
        for cell in cells:
            floor = alpha if alpha > top else top
            score = -self.score(theirs, mine | cell, losses, 1 - seat, depth - 1, -beta, -floor)
            if score > top:
                best, top = cell, score
                if top >= beta:
                    break
        low, high = top if top > alpha else -2 * _WON, top if top < beta else 2 * _WON
        self._known[mine, theirs] = depth, low, high, best
        return top

    def _order(self, cells: int) -> list[int]:
        order = sorted((cell for cell in self.lines if cell & cells), key=self.lines.__getitem__)
        self._orders[cells] = order[::-1]
        return self._orders[cells]

    def _estimate(self, xs: int, os: int, x_wins: int, o_wins: int, empty: int) -> int:
        """The first seat's lead. As the columns fill, it gets the odd rows and O the even ones."""
        lead = 2 * (self._fours(xs | empty) - self._fours(os | empty))
        lead += 5 * (self._fours(xs | empty & self._odd) - self._fours(os | empty & self._even))
        if x_wins or o_wins:
            lead += 6 * (x_wins.bit_count() - o_wins.bit_count())
            # The game ends before a cell above the opponent's own kind of row is reached.
            x_odd, o_even = x_wins & self._odd, o_wins & self._even
            x_odd, o_even = x_odd & ~self._above(o_even), o_even & ~self._above(x_odd)
            spare = x_odd.bit_count() - (o_wins & self._odd & ~x_wins).bit_count()
            lead += 60 if spare > 0 else -60 if spare < -1 or (o_even and not spare) else 0
        return lead

    def _fours(self, cells: int) -> int:
        count = 0
        for one, two, _ in self._steps:
            pairs = cells & cells >> one
            count += (pairs & pairs >> two).bit_count()
        return count

    def _above(self, cells: int) -> int:
        cells <<= self._up
        return cells | cells << 2 * self._up | cells << 4 * self._up
