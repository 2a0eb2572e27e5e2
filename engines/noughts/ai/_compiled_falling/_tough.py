"""The level `tough`: a short look ahead, with a judgement that is a little off."""

from random import Random

from noughts.ai._compiled_falling._kernel import INFINITY, WON
from noughts.ai._compiled_falling._position import Root
from noughts.ai._compiled_falling._searches import Tree
from noughts.ai._compiled_falling._table import new_table
from noughts.ai._compiled_falling._thinking import at_once

_DEPTH = 2
"""Its own move and the reply, and then whatever is forced."""
_NOISE = 41
"""The standard deviation of its error in a score. This gives about 85% against `medium`."""
_NODES = 2_000
"""The most for each of its moves."""


def tough_cell(root: Root, rng: Random) -> int:
    """The move that looks best once each one's score has been blurred."""
    if conclusion := at_once(root, rng):
        return conclusion.cell
    # A table of its own, so that earlier searches have no say.
    tree = Tree(root, new_table(10))

    def blurred(cell: int) -> float:
        tree.start([cell], _DEPTH, -INFINITY, INFINITY)
        tree.work(_NODES)
        score = tree.best[1] if tree.done else 0
        return score + (rng.random() if abs(score) >= WON else rng.gauss(0, _NOISE))

    return max(root.moves, key=blurred)
