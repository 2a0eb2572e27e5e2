"""Of the moves that give nothing away, those most likely to beat a random opponent."""

from functools import cache
from math import isclose

from noughts.ai._solver import Solution
from noughts.rules import Board, Context, Move


def traps(solution: Solution, board: Board, ctx: Context) -> list[Move]:
    """The result-keeping moves with the best chance of a win; of those, the soonest wins."""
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
