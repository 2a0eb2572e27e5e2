"""A best move, and why."""

from itertools import islice
from typing import Literal, NamedTuple, get_args

from noughts.ai._in_game import boards_of, is_called_drawn, judge
from noughts.ai._search import find
from noughts.ai._solver import solution_for
from noughts.ai._tactics import after, central, passed, threats, winner_after, wins
from noughts.ai._turns import winning_turns
from noughts.ai._value import Value
from noughts.rules import EMPTY, Board, Cell, Context, Move
from noughts.rules._progress import only_fills

Reason = Literal["win", "block", "fork", "stop_fork", "forced_win", "safe", "delay", "estimate"]

_OTHER_MOVES = 9
"""With more moves than this to choose from, not all are tried in order to name a block."""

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
    boards = boards_of(board, ctx.history)
    if board.outcome or is_called_drawn(boards):
        raise ValueError("The game is over, so there is no move to suggest.")
    value: Value | None
    if solution := solution_for(board, ctx):
        _, value, moves = judge(solution, boards)
        reasons = {move: _reason(board, move, value, solved=True) for move in moves}
        reason = min(reasons.values(), key=get_args(Reason).index)
        move = central(board, [move for move in moves if reasons[move] == reason])[0]
    else:
        move, _, value = find(board, ctx)
        reason = _reason(board, move, value, solved=False)
    if is_called_drawn([*boards, board.play(move)]):
        return Hint(move, "safe", "This ends the game in a draw.")
    return Hint(move, reason, _text(board, move, reason, value, solved=solution is not None))


def _reason(board: Board, move: Move, value: Value | None, *, solved: bool) -> Reason:
    if winner_after(board, move) == board.turn:
        return "win"
    if _blocks(board, move):
        return "block"
    if value is None:
        return "estimate"
    result = value.result_for(board.turn)
    if result < 0:
        return "delay"
    if solved and only_fills(board.variant):
        if result > 0 and _forks(board, move):
            return "fork"
        waiting = passed(board)
        if any(_forks(waiting, theirs) for theirs in waiting.moves):
            return "stop_fork"
    return "forced_win" if result > 0 else "safe"


def _blocks(board: Board, move: Move) -> bool:
    """Whether the opponent would win on this cell, if the turn were spent elsewhere."""
    if only_fills(board.variant):
        waiting = passed(board)
        return bool(wins(waiting, [m for m in waiting.moves if m[:2] == move[:2]]))
    others = (after(board, other) for other in board.moves if other[:2] != move[:2])
    theirs = (made for made in islice(others, _OTHER_MOVES) if made.turn != board.turn)
    return board[move.x, move.y] == EMPTY and any(_wins_on(made, move[:2]) for made in theirs)


def _wins_on(board: Board, cell: Cell) -> bool:
    if len(board.moves) > _OTHER_MOVES:
        return bool(wins(board, [move for move in board.moves if move[:2] == cell]))
    return any(last[:2] == cell for _, last, _ in winning_turns(board))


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
