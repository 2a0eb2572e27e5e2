"""Monte Carlo tree search: it needs to know nothing of a game but its rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import log, sqrt
from random import Random

from noughts.ai._finding import Finding
from noughts.ai._in_game import Limits
from noughts.ai._tactics import after
from noughts.ai._value import Value
from noughts.rules import Board, Move, Outcome

_LONGEST_GAME = 200
"""A random game that goes on longer says nothing of its first move, and counts as a draw."""
_HEAD_START = 3
"""Imaginary wins for the first of the given moves, half as many for the second, and so on."""
_DOUBT = 8
"""Imaginary draws in each move's record, so that a few lucky games do not make a high score."""
_NO_LIMITS = Limits()


class _Node:
    __slots__ = (
        "board",
        "children",
        "favour",
        "limits",
        "mover",
        "points",
        "untried",
        "value",
        "visits",
    )

    def __init__(self, board: Board, moves: Sequence[Move], mover: int, limits: Limits) -> None:
        self.board = board
        self.limits = limits
        self.mover = mover
        self.untried = list(moves)
        self.children: dict[Move, _Node] = {}
        self.visits = 0
        self.points = 0.0  # for the mover
        self.favour = 0.0
        self.value = Value(board.outcome.winner, 0) if board.outcome else None

    def most_urgent(self) -> _Node:
        """The child to look at next. One that is proved to lose needs no more looking at."""
        doubt, loss = log(self.visits), 1 - self.board.turn
        return max(
            (n for n in self.children.values() if not n.value or n.value.winner != loss),
            key=lambda n: (n.points + n.favour) / n.visits + sqrt(doubt / n.visits),
        )

    def rank(self) -> tuple[int, float]:
        """Orders moves by the nodes that they lead to: the higher, the better for the mover."""
        if self.value and (result := self.value.result_for(self.mover)):
            return result, -result * self.value.moves
        return 0, self.visits + self.score()

    def score(self) -> float:
        """The result to be expected for the seat that moved here."""
        if self.value:
            return self.value.result_for(self.mover)
        return (2 * self.points - self.visits) / (self.visits + _DOUBT)

    def prove(self) -> None:
        """Take the best child's value, if that is a win or if every move is proved."""
        best = max(self.children.values(), key=_Node.rank)
        if best.value and (
            best.value.winner == self.board.turn
            or (not self.untried and all(child.value for child in self.children.values()))
        ):
            self.value = Value(best.value.winner, best.value.moves + 1)


def playouts(
    board: Board,
    moves: Sequence[Move],
    rng: Random,
    time_up: Callable[[], bool],
    *,
    complete: bool = False,
    limits: Limits = _NO_LIMITS,
) -> Finding:
    """The one of `moves` that did best in random games, or the first if there was no time.

    `time_up` is asked before every move of those games. Only a win can be proved unless `moves`
    is `complete`, which means that every other legal move is known to lose.
    """
    root = _Node(board, moves[::-1], 1 - board.turn, limits)
    while not root.value and not time_up():
        path = [node := root]
        if not _widens(root):
            path.append(node := root.most_urgent())
        while not (node.untried or node.value):
            path.append(node := node.most_urgent())
        if node.value:
            end = Outcome(node.value.winner)
        else:
            index = -1 if node is root else rng.randrange(len(node.untried))
            made = after(node.board, move := node.untried.pop(index))
            leaf = _Node(made, made.moves, node.board.turn, node.limits.after_a_move())
            if not leaf.value and leaf.limits.draw(made):
                leaf.value = Value(None, 0)
            if (played := _play_out(leaf, rng, time_up)) is None:
                break
            end, node.children[move] = played, leaf
            leaf.favour = _HEAD_START / len(root.children) if node is root else 0.0
            path.append(leaf)
        for node in path:
            node.visits += 1
            node.points += 0.5 if end.winner is None else end.winner == node.mover
        while path.pop().value and path:
            path[-1].prove()
    if not root.children:
        return Finding(moves[0], 0.0)
    move, child = max(root.children.items(), key=lambda item: item[1].rank())
    if root.value and (complete or root.value.winner == board.turn):
        return Finding(move, child.score(), root.value)
    if child.score() == -1 and root.untried:
        return Finding(root.untried[-1], 0.0)
    # Only a proof may claim certainty.
    return Finding(move, max(-0.95, child.score()))


def _widens(root: _Node) -> bool:
    """Whether to try another first move. One game for each of many moves would be all noise."""
    alive = sum(child.score() > -1 for child in root.children.values())
    return bool(root.untried) and alive <= 2 * sqrt(root.visits)


def _play_out(node: _Node, rng: Random, time_up: Callable[[], bool]) -> Outcome | None:
    """How a random game from `node` ends, or `None` if the time runs out first."""
    if node.value:
        return Outcome(node.value.winner)
    board = node.board
    for _ in range(min(_LONGEST_GAME, node.limits.left)):
        if time_up():
            return None
        board = after(board, rng.choice(board.moves))
        if end := board.outcome:
            return end
    return Outcome(None)
