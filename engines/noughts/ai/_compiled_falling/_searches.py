"""The two uses of the kernel: looking deeper and deeper with estimates, and solving.

Each does a given amount of work at a time, so that they can take turns and stop at any moment.
"""

from collections.abc import Sequence

import numpy as np

from noughts.ai._compiled_falling._grid import signed
from noughts.ai._compiled_falling._kernel import FRAME, INFINITY, TO_THE_END, WON, advance
from noughts.ai._compiled_falling._position import Root, cell_weights
from noughts.ai._compiled_falling._table import Table


class Tree:
    """One alpha-beta search at a time from a root."""

    def __init__(self, root: Root, table: Table) -> None:
        position = root.position
        self._root = root
        self._frames = np.empty(root.left + 1, FRAME)
        self._fixed = (position.grid, cell_weights(position.shape), table, self._frames)
        self._top = top = self._frames[0]
        top["mine"], top["theirs"] = signed(position.mine), signed(position.theirs)
        top["dangers"], top["ceiling"] = root.dangers, INFINITY
        self._ply = -1

    def start(self, moves: Sequence[int], depth: int, alpha: int, beta: int) -> None:
        """Begin to search `moves`, in their order."""
        top, self._ply = self._top, 0
        top["depth"], top["alpha"], top["beta"] = depth, alpha, beta
        top["best"], top["best_cell"] = -INFINITY, moves[0]
        top["tried"], top["size"] = 0, len(moves)
        top["moves"][: len(moves)] = moves
        top["made"][: len(moves)] = [self._root.made[cell] for cell in moves]

    def work(self, nodes: int) -> int:
        """Search up to `nodes` positions. Returns how many of them were not needed."""
        self._ply, nodes = advance(*self._fixed, self._ply, nodes)
        return nodes

    @property
    def done(self) -> bool:
        return self._ply < 0

    @property
    def best(self) -> tuple[int, int]:
        """The best move so far, and its score."""
        return int(self._top["best_cell"]), int(self._top["best"])

    @property
    def tried(self) -> int:
        """How many of the moves are finished."""
        return int(self._top["tried"])


class Lookahead:
    """Iterative deepening. Among equal moves it keeps the earliest."""

    def __init__(self, root: Root, moves: Sequence[int], table: Table) -> None:
        self.moves = list(moves)
        """The best first."""
        self.scores: list[int] = []
        """One for each depth that is finished."""
        self.done = False
        """Looking deeper would change nothing."""
        self._left = root.left
        self._tree = Tree(root, table)
        self._tree.start(self.moves, 1, -INFINITY, INFINITY)

    def work(self, nodes: int) -> None:
        """Search up to `nodes` positions."""
        while nodes and not self.done:
            nodes = self._tree.work(nodes)
            cell, score = self._tree.best
            if self.proved and (not self._tree.done or abs(score) < abs(self.scores[-1])):
                # A proof can rest on entries that the table has since lost, so it is not given up.
                cell, score = self.moves[0], self.scores[-1]
            # An unfinished depth counts too, because it began with the best move of the one before.
            self.moves.remove(cell)
            self.moves.insert(0, cell)
            if self._tree.done:
                self.scores.append(score)
                depth = len(self.scores)
                self.done = depth >= self._left - max(0, abs(score) - WON + 2)
                self._tree.start(self.moves, depth + 1, -INFINITY, INFINITY)

    @property
    def losing(self) -> list[int]:
        """The moves that the unfinished depth has found to lose, if it has found no other yet."""
        return self.moves[: self._tree.tried] if self._tree.best[1] <= -WON else []

    @property
    def proved(self) -> bool:
        """Whether the last score is a certain win or loss."""
        return bool(self.scores) and abs(self.scores[-1]) >= WON


class Solver:
    """Finds whether a position is won, drawn or lost, but not how soon.

    Its winning move is the first in the root's order, whatever the table holds. The opening book
    relies on that to know which positions can follow.
    """

    def __init__(self, root: Root, table: Table) -> None:
        self.result: int | None = None
        """1, 0 or -1, once it is known."""
        self.move = root.moves[0]
        """A move that keeps the result, once that is known."""
        self._tree = Tree(root, table)
        self._tree.start(root.moves, TO_THE_END, 0, 1)
        self._may_draw: list[int] = []

    def work(self, nodes: int, preferred: Sequence[int]) -> None:
        """Search up to `nodes` positions. If there is no win, look for a draw among `preferred`."""
        while nodes and self.result is None:
            nodes = self._tree.work(nodes)
            if not self._tree.done:
                return
            self.move, score = self._tree.best
            if self._may_draw:
                self.result = 0 if score >= 0 else -1
            elif score:
                self.result = 1 if score > 0 else -1
            else:
                self._may_draw = list(preferred)
                self._tree.start(preferred, TO_THE_END, -1, 0)

    @property
    def losing(self) -> list[int]:
        """The moves that the search for a draw has found to lose, while it goes on."""
        return self._may_draw[: self._tree.tried]
