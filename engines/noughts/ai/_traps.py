"""Of the moves that give nothing away, those most likely to beat a random opponent."""

from array import array
from collections.abc import Sequence
from functools import cache
from math import isclose

from noughts.ai._graph import Graph
from noughts.ai._in_game import boards_of, judge
from noughts.ai._solver import Solution
from noughts.ai._value import rank
from noughts.rules import Board, Context, Move

_HORIZON = 16
"""Where play can go on for ever, a random opponent errs in the end after almost any move. So a
chance is that of having a forced win within this many moves."""


def traps(solution: Solution, board: Board, ctx: Context) -> list[Move]:
    """The result-keeping moves with the best chance of a win; of those, the soonest wins."""
    if isinstance(solution._table, Graph):
        best = judge(solution, boards_of(board, ctx.history)).preferred
        return _in_graph(solution._table, board, best, ctx)
    seat, chances = board.turn, _chances(solution, board.turn)

    def sound(board: Board) -> dict[Move, Board]:
        result = solution.value(board).result_for(seat)
        after = ((move, board.play(move)) for move in board.moves)
        return {move: b for move, b in after if solution.value(b).result_for(seat) == result}

    def chance(board: Board) -> float:
        value = solution.value(board)
        if value.winner == seat or not value.moves:
            return float(value.winner == seat)
        if board not in chances:
            if board.turn == seat:
                chances[board] = max(map(chance, sound(board).values()))
            else:
                chances[board] = sum(chance(board.play(m)) for m in board.moves) / len(board.moves)
        return chances[board]

    if solution.value(board).winner == seat:
        return list(solution.best(board))
    if board not in chances:
        with ctx._off_clock():
            chance(board)
    return [move for move, after in sound(board).items() if isclose(chance(after), chances[board])]


@cache
def _chances(solution: Solution, seat: int) -> dict[Board, float]:
    return {}


def _in_graph(graph: Graph, board: Board, best: Sequence[Move], ctx: Context) -> list[Move]:
    """In a lost game only the latest losses count as sound, since the move limit may save them."""
    if graph.unlimited(board).winner == board.turn:
        return list(best)
    nodes = [graph.node(board.play(move)) for move in best]
    if board.turn not in graph.chances:
        with ctx._off_clock():
            graph.chances[board.turn] = _node_chances(graph, board.turn)
    chances = [graph.chances[board.turn][node] for node in nodes]
    return [move for move, each in zip(best, chances, strict=True) if isclose(each, max(chances))]


def _node_chances(graph: Graph, seat: int) -> Sequence[float]:
    values, own, theirs = graph.values, [], []
    for node, value in enumerate(values):
        if value.winner == seat or not (following := graph.following(node)):
            continue
        if graph.turns[node] == seat:
            ranks = {target: rank(values[target], seat) for target in following}
            top = max(ranks.values())
            own.append((node, [target for target, each in ranks.items() if each == top]))
        else:
            theirs.append((node, following))
    chances = [float(value.winner == seat) for value in values]
    for _ in range(_HORIZON):
        later = chances.copy().__getitem__
        for node, sound in own:
            chances[node] = max(map(later, sound))
        for node, following in theirs:
            chances[node] = sum(map(later, following)) / len(following)
    return array("d", chances)
