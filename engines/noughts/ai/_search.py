"""How `hard` plays a game that is too large to solve."""

from functools import cache
from random import Random
from typing import Literal

from noughts.ai._alphabeta import WON, Judge, alphabeta
from noughts.ai._falling import falling
from noughts.ai._finding import Finding
from noughts.ai._line_judge import LineJudge
from noughts.ai._nested_judge import NestedJudge
from noughts.ai._playouts import playouts
from noughts.ai._solver import Value, random_game
from noughts.ai._tactics import dangers, safest, wins
from noughts.rules import EMPTY, Board, Context, Move, Variant


def find(board: Board, ctx: Context) -> Finding:
    """The best move that there is time to find, and what the search makes of the position."""
    if winning := wins(board):
        return Finding(ctx.rng.choice(winning), 1.0, Value(board.turn, 1))
    return playouts(board, safest(dangers(board)), ctx.rng, lambda: ctx.time_left() <= 0)


def search(board: Board, ctx: Context) -> Move:
    """Take a win, block a threat, and otherwise think until the time is nearly up."""
    if winning := wins(board):
        return ctx.rng.choice(winning)
    moves = safest(dangers(board))
    if len(moves) == 1:
        return moves[0]
    ctx.rng.shuffle(moves)
    spare = min(0.02, ctx.seconds / 20)

    def time_up() -> bool:
        return ctx.time_left() <= spare

    match _method(board.variant):
        case None:
            return playouts(board, moves, ctx.rng, time_up).move
        case "falling":
            return falling(board, moves, time_up)
        case judge:
            return alphabeta(board, moves, judge, time_up)


@cache
def _method(variant: Variant) -> Judge | Literal["falling"] | None:
    """The special knowledge that holds true over some random games, if any does.

    Trying it out, and not going by class, lets a plugin of the same shape have it too, and keeps it
    from a subclass that turns the aim around.
    """
    start, rng = variant.start(), Random(0)
    games = [list(random_game(start, rng)) for _ in range(6)]
    boards = [board for game in games for board in game]
    if set("".join(start.rows)) - {"X", "O", EMPTY} or any(
        board.last.mark != "OX"[board.turn] for board in boards if board.last
    ):
        return None

    def calls_every_game(judge: Judge) -> bool:
        return all(_calls(judge, board) for game in games for board in game[-2:])

    width, height = len(start.rows[0]), len(start.rows)
    if calls_every_game(lines := LineJudge(width, height, variant.run)):
        return "falling" if variant.run == 4 and all(map(_falls, boards)) else lines
    return nested if width == height == 9 and calls_every_game(nested := NestedJudge()) else None


def _calls(judge: Judge, board: Board) -> bool:
    score = judge.score(board)
    winner = None if abs(score) < WON / 2 else board.turn if score > 0 else 1 - board.turn
    return winner == (board.outcome.winner if board.outcome else None)


def _falls(board: Board) -> bool:
    lowest = {
        (x, y)
        for y, row in enumerate(board.rows)
        for x, cell in enumerate(row)
        if cell == EMPTY and board[x, y + 1] != EMPTY
    }
    return not board.moves or lowest == {move[:2] for move in board.moves}
