"""A best move, and why."""

from typing import Literal, NamedTuple, get_args

from noughts.ai._search import search
from noughts.ai._solver import Value, solve
from noughts.ai._tactics import central, passed, threats, winner_after, wins
from noughts.rules import Board, Context, Move

Reason = Literal["win", "block", "fork", "stop_fork", "forced_win", "safe", "delay", "estimate"]

_TEXTS: dict[Reason, str] = {
    "win": "This wins the game.",
    "block": "This blocks a move that would win for your opponent.",
    "fork": "This makes two threats at once, and only one can be blocked.",
    "stop_fork": "This stops your opponent from making two threats at once.",
    "forced_win": "This wins by force, whatever your opponent does.",
    "safe": "This keeps the draw in hand.",
    "delay": "Best play beats you from here, but this holds out longest.",
    "estimate": "This looks best, but the game is too large to be sure.",
}


class Hint(NamedTuple):
    """A move, the first reason that fits it, and that reason as a sentence."""

    move: Move
    reason: Reason
    text: str


def hint(board: Board, ctx: Context) -> Hint:
    """Advise the seat to move. On a solved variant the move is always a best one."""
    if board.outcome:
        raise ValueError("The game is over, so there is no move to suggest.")
    solution = solve(board.variant, ctx)
    value = solution.value(board) if solution else None
    moves = solution.best(board) if solution else [search(board, ctx)]
    reasons = {move: _reason(board, move, value) for move in moves}
    reason = min(reasons.values(), key=get_args(Reason).index)
    move = central(board, [move for move in moves if reasons[move] == reason])[0]
    return Hint(move, reason, _TEXTS[reason])


def _reason(board: Board, move: Move, value: Value | None) -> Reason:
    if winner_after(board, move) == board.turn:
        return "win"
    if any(threat[:2] == move[:2] for threat in threats(board)):
        return "block"
    if value is None:
        return "estimate"
    result = value.result_for(board.turn)
    if result < 0:
        return "delay"
    if result > 0 and _forks(board, move):
        return "fork"
    waiting = passed(board)
    if any(_forks(waiting, theirs) for theirs in waiting.moves):
        return "stop_fork"
    return "forced_win" if result > 0 else "safe"


def _forks(board: Board, move: Move) -> bool:
    after = board.play(move)
    return not after.outcome and len({t[:2] for t in threats(after)}) > 1 and not wins(after)
