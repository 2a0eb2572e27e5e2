"""A best move, and why."""

from typing import Literal, NamedTuple, get_args

from noughts.ai._search import find
from noughts.ai._solver import Value, solve
from noughts.ai._tactics import after, central, passed, threats, winner_after, wins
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
    value: Value | None
    if solution := solve(board.variant, ctx):
        value, moves = solution.value(board), solution.best(board)
        reasons = {move: _reason(board, move, value, solved=True) for move in moves}
        reason = min(reasons.values(), key=get_args(Reason).index)
        move = central(board, [move for move in moves if reasons[move] == reason])[0]
    else:
        move, _, value = find(board, ctx)
        reason = _reason(board, move, value, solved=False)
    return Hint(move, reason, _text(board, move, reason, value, solved=solution is not None))


def _reason(board: Board, move: Move, value: Value | None, *, solved: bool) -> Reason:
    if winner_after(board, move) == board.turn:
        return "win"
    waiting = passed(board)
    if wins(waiting, [m for m in waiting.moves if m.x == move.x and m.y == move.y]):
        return "block"
    if value is None:
        return "estimate"
    result = value.result_for(board.turn)
    if result < 0:
        return "delay"
    if solved and result > 0 and _forks(board, move):
        return "fork"
    if solved and any(_forks(waiting, theirs) for theirs in waiting.moves):
        return "stop_fork"
    return "forced_win" if result > 0 else "safe"


def _forks(board: Board, move: Move) -> bool:
    made = after(board, move)
    return not made.outcome and len({t[:2] for t in threats(made)}) > 1 and not wins(made)


def _text(board: Board, move: Move, reason: Reason, value: Value | None, *, solved: bool) -> str:
    """The reason's usual sentence, unless that would hide how the game stands."""
    if reason != "win" and (end := after(board, move).outcome):
        if end.winner is None:
            return "This ends the game in a draw."
        if value is None:
            return "This loses at once, and no better move was found."
        return "The game is lost: every move loses at once."
    if value is None or reason not in ("block", "delay"):
        return _TEXTS[reason]
    if value.winner == board.turn:
        return "This blocks a move that would win for your opponent, and then you win by force."
    if value.winner is None:
        return _TEXTS[reason]
    if reason == "block":
        if value.moves <= 2:
            return "This blocks one threat, but the game is lost: your opponent can still win next."
        return "This blocks a threat, but the game is lost against best play."
    if value.moves <= 2:
        return "The game is lost: whatever you play, your opponent can win next."
    # A search may prove a loss without finding which defence lasts longest.
    return _TEXTS[reason] if solved else "Best play beats you from here, but this is worth a try."
