"""The compiled search for ultimate's nine small boards: alpha-beta, a move deeper each round.

`_small_boards` has what is known of each of the 19,683 small boards, `_kernel` is the compiled
part, and `_tree` drives it from Python.
"""

from collections.abc import Callable
from contextlib import suppress
from math import tanh
from random import Random

from noughts.ai._compiled_nested._kernel import SURE, UNIT, WON
from noughts.ai._compiled_nested._tree import TimeUp, Tree, empty_table, lasting_table, warm_up
from noughts.ai._finding import Finding, Shape
from noughts.ai._value import Value
from noughts.rules import Board, Move

__all__ = ["prepare", "search", "tough"]

_TOUGH_DEPTH = 2
_TOUGH_BLUR = 0.5
"""The standard deviation of the error that `tough` adds to the score of each move."""


def search(board: Board, shape: Shape, rng: Random, time_left: Callable[[], float]) -> Finding:
    """The best move that is found before `time_left()` reaches 0, or the result is proved."""
    tree = Tree(board, lasting_table())
    if winning := tree.wins():
        return Finding(rng.choice(winning), 1.0, Value(board.turn, 1))
    # One move deep takes microseconds, and shows every move that lets the opponent win.
    scores = {move: tree.score(move, 1) for move in rng.sample(board.moves, len(board.moves))}
    moves = sorted(scores, key=lambda move: -scores[move])
    rounds = [scores[moves[0]]]
    with suppress(TimeUp):
        tree.watch(time_left)
        while abs(rounds[-1]) < SURE and len(rounds) < tree.open_cells:
            rounds.append(_round(tree, moves, scores, len(rounds) + 1))
    # In a round that was cut short, the first move may have turned out to lose.
    move = next((move for move in moves if scores[move] > -SURE), None)
    move = move or max(moves, key=scores.__getitem__)
    if abs(score := scores[move]) >= SURE:
        length = WON - abs(score) - tree.marks
        winner = board.turn if score > 0 else 1 - board.turn
        return Finding(move, 1.0 if score > 0 else -1.0, Value(winner, length))
    if len(rounds) >= tree.open_cells:
        return Finding(move, 0.0, Value(None, tree.open_cells))
    # Whoever moves last in a round looks better than they are, so two rounds are averaged.
    expected = tanh(sum(rounds[-2:]) / len(rounds[-2:]) / UNIT)
    return Finding(move, max(-0.99, min(0.99, expected)))


def _round(tree: Tree, moves: list[Move], scores: dict[Move, int], depth: int) -> int:
    """Put the best of `moves` first, and return its score. The others' scores are upper bounds."""
    top = scores[moves[0]] = tree.score(moves[0], depth)
    for move in moves[1:]:
        if scores[move] <= -SURE and scores[move] <= top:
            continue
        if (score := tree.score(move, depth, top, top + 1)) > top:
            score = tree.score(move, depth, top)
        scores[move] = score
        if score > top:
            top = score
            moves.insert(0, moves.pop(moves.index(move)))
    return top


def tough(board: Board, shape: Shape, rng: Random) -> Move:
    """The best move of a shallow search whose judgement is blurred, though never of a sure end."""
    tree = Tree(board, empty_table(1 << 8))
    if winning := tree.wins():
        return rng.choice(winning)

    def worth(move: Move) -> float:
        score = tree.score(move, _TOUGH_DEPTH)
        return score + (rng.random() if abs(score) >= SURE else rng.gauss(0, _TOUGH_BLUR * UNIT))

    return max(board.moves, key=worth)


def prepare(shape: Shape) -> None:
    """Compile or load all that `search` and `tough` need."""
    warm_up()
