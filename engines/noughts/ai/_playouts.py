"""Monte Carlo tree search: it needs to know nothing of a game but its rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import log, sqrt
from random import Random

from noughts.rules import Board, Move


class _Node:
    __slots__ = ("board", "children", "points", "untried", "visits")

    def __init__(self, board: Board, moves: Iterable[Move]) -> None:
        self.board = board
        self.untried = list(moves)
        self.children: dict[Move, _Node] = {}
        self.visits = 0
        self.points = 0.0  # for the seat that moved here

    def most_urgent(self) -> _Node:
        doubt = log(self.visits)
        return max(
            self.children.values(), key=lambda n: n.points / n.visits + sqrt(doubt / n.visits)
        )


def playouts(board: Board, moves: list[Move], rng: Random, time_up: Callable[[], bool]) -> Move:
    """The one of `moves` that did best in as many random games as there was time for."""
    root = _Node(board, moves)
    while not (root.children and time_up()):
        path = [node := root]
        while node.children and not node.untried:
            path.append(node := node.most_urgent())
        if node.untried:
            move = node.untried.pop(rng.randrange(len(node.untried)))
            after = node.board.play(move)
            node.children[move] = leaf = _Node(after, after.moves)
            path.append(leaf)
        last = path[-1].board
        while not (end := last.outcome):
            last = last.play(rng.choice(last.moves))
        for node in path:
            node.visits += 1
            node.points += 0.5 if end.winner is None else end.winner != node.board.turn
    return max(root.children, key=lambda m: (root.children[m].visits, root.children[m].points))
