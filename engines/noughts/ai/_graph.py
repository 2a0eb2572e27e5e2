"""The values of a game with its own `play`, where a seat may move again and positions recur."""

from array import array
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from functools import cache
from heapq import heapify, heappop, heappush

from noughts.ai._keys import plain_key, symmetric_key
from noughts.ai._sizes import OverBudget, seldom_recurs
from noughts.ai._value import OPEN_DRAW, Value, rank, within
from noughts.rules import Board, Move

_ENDS: tuple[int | None, ...] = (0, 1, None)
"""The winners of the first three nodes, which stand for all finished positions."""
_MOVES_EACH = 8
"""The budget allows this many moves for each of its positions."""

_shared_value = cache(Value)


class Graph:
    """Each unfinished position is a numbered node, and values spread backwards from the ends.

    A node is won once one move from it is won, and lost once all are lost. What is left is drawn.
    The nodes' `values` know neither how many moves are left nor what has occurred before.
    """

    def __init__(self, start: Board, budget: int) -> None:
        symmetric = symmetric_key(start.variant)
        self._key = symmetric or plain_key(start.variant)
        self._budget, self._limit = budget, start.variant.max_moves
        self._nodes: dict[Hashable, int] = {}
        self.values = [Value(winner, 0) for winner in _ENDS]
        self.turns = bytearray(len(_ENDS))
        self.chances: dict[int, Sequence[float]] = {}
        """For each seat, what `trickster` has worked out for each node."""
        self._earliest = array("I", [0] * len(_ENDS))  # the fewest moves that lead to each node
        self._targets = array("I")  # where each move leads, node after node
        self._offsets = array("I", [0] * (len(_ENDS) + 1))
        self._reachable = 0
        if not symmetric and seldom_recurs(start, budget):
            raise OverBudget
        self.node(start)
        self._reachable = len(self.values)

    def value(self, board: Board) -> Value:
        """A win counts only if it comes within the move limit, from the board's earliest move."""
        if end := board.outcome:
            return Value(end.winner, 0)
        node = self.node(board)
        return within(self.values[node], self._limit - self._earliest[node])

    def unlimited(self, board: Board) -> Value:
        """The value, however many moves it takes."""
        node = self.node(board)
        return self.values[node]

    def best(self, board: Board) -> tuple[Move, ...]:
        """The soonest win and the latest loss are best however many moves remain."""
        self.node(board)
        ranks = [rank(self.unlimited(board.play(move)), board.turn) for move in board.moves]
        top = max(ranks, default=0)
        return tuple(move for move, each in zip(board.moves, ranks, strict=True) if each == top)

    def node(self, board: Board) -> int:
        """A board that no game reaches is solved when it is first asked about."""
        if end := board.variant.outcome(board):
            return _ENDS.index(end.winner)
        if (node := self._nodes.get(self._key(board))) is not None:
            return node
        if self._reachable and len(self.values) > self._reachable + self._budget:
            self._keep(self._reachable)
        first = len(self.values)
        try:
            self._explore(board)
            self._evaluate(first)
        except BaseException:
            self._keep(first)
            raise
        self.chances.clear()
        return first

    def following(self, node: int) -> Sequence[int]:
        """The node that each move leads to."""
        return self._targets[self._offsets[node] : self._offsets[node + 1]]

    def _explore(self, root: Board) -> None:
        """Number the new positions that `root` leads to, nearest first."""
        nodes, key_of, targets, judge = self._nodes, self._key, self._targets, root.variant.outcome
        most_nodes = len(nodes) + self._budget
        most_targets = len(targets) + self._budget * _MOVES_EACH
        nodes[key_of(root)] = len(nodes) + len(_ENDS)
        queue = deque([(root, 0)])
        while queue:
            board, depth = queue.popleft()
            # No game goes on from the move limit, however many positions a memo could count.
            for move in board.moves if depth < self._limit else ():
                made = board.play(move)
                # Judged each time, as the winner may depend on which seat made the move.
                if end := judge(made):
                    targets.append(_ENDS.index(end.winner))
                    continue
                new = len(nodes) + len(_ENDS)
                targets.append(node := nodes.setdefault(key_of(made), new))
                if node == new:
                    queue.append((made, depth + 1))
            self.turns.append(board.turn)
            self._earliest.append(depth)
            self._offsets.append(len(targets))
            if len(nodes) > most_nodes or len(targets) > most_targets:
                raise OverBudget

    def _evaluate(self, first: int) -> None:
        """Give a value to each node from `first` on. Earlier nodes have theirs."""
        values, turns, new = self.values, self.turns, range(first, len(self.turns))
        values += [OPEN_DRAW] * len(new)
        sources: defaultdict[int, list[int]] = defaultdict(list)
        open_moves = [0] * len(turns)
        for node in new:
            open_moves[node] = len(following := self.following(node))
            for target in following:
                sources[target].append(node)
        known = [node for node in sources if node < first or not open_moves[node]]
        decided = [(values[node].moves, node) for node in known if values[node].winner is not None]
        heapify(decided)
        while decided:  # Soonest first, so a node takes its quickest win or its slowest loss.
            moves, target = heappop(decided)
            winner = values[target].winner
            for node in sources.pop(target, ()):
                if values[node] is OPEN_DRAW:
                    open_moves[node] -= 1
                    if turns[node] == winner or not open_moves[node]:
                        values[node] = _shared_value(winner, moves + 1)
                        heappush(decided, (moves + 1, node))
        # A draw has a length if every drawing move has one.
        ending = [node for node in known if values[node].moves or not self.following(node)]
        for target in ending:
            for node in sources.pop(target, ()):
                open_moves[node] -= 1
                if values[node] is OPEN_DRAW and not open_moves[node]:
                    drawing = (values[n] for n in self.following(node) if values[n].winner is None)
                    values[node] = _shared_value(None, next(drawing).moves + 1)
                    ending.append(node)

    def _keep(self, count: int) -> None:
        """Forget all but the first `count` nodes."""
        while len(self._nodes) + len(_ENDS) > count:
            self._nodes.popitem()
        del self.values[count:], self.turns[count:], self._earliest[count:]
        del self._targets[self._offsets[count] :], self._offsets[count + 1 :]
