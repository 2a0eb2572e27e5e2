"""`exec:`: one line of JSON in, and one out."""

import json
from itertools import accumulate, islice

from noughts.plugins._answers import read_answer
from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _player
from noughts.plugins._programs._failures import TO_STANDARD_ERROR, quoted
from noughts.rules import Board, Context, IllegalMove, Move
from noughts.rules._progress import faint_cells, move_limit, only_fills

_EXAMPLE = '{"move": [x, y, mark]}'


class Player(_player.Player):
    time_to_exit = 0.25

    def follows(self, history: tuple[Move, ...]) -> bool:
        """Each question is complete, so the other seat may have made any number of moves."""
        seen = self._seen or ()
        return self._is_running and history[: len(seen)] == seen

    def _ask(self, board: Board, ctx: Context) -> Move:
        question = {
            "variant": self._variant,
            "rows": board.rows,
            "turn": board.turn,
            "legal": board.moves,
            "history": ctx.history,
            "seconds": ctx.seconds,
            "movers": _movers(board, ctx.history),
            "faint": faint_cells(board),
            "max_moves": move_limit(board.variant),
        }
        line = json.dumps(question, separators=(",", ":"), ensure_ascii=False)
        return _read(self._exchange(line + "\n", ctx), board, ctx)


def _movers(now: Board, history: tuple[Move, ...]) -> list[int]:
    if only_fills(now.variant):
        return [(now.turn + back) % 2 for back in range(len(history), 0, -1)]
    boards = accumulate(history, Board.play, initial=now.variant.start())
    return [board.turn for board in islice(boards, len(history))]


def _read(line: str, board: Board, ctx: Context) -> Move:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict) or "move" not in answer:
        raise ProgramFailed(
            f"wrote {quoted(line)} on standard output, where one line of JSON was due: "
            f"{_EXAMPLE}. {TO_STANDARD_ERROR}"
        )
    ctx.note(answer.get("note"))
    if isinstance(value := answer.get("value"), int | float):
        ctx.note(value=max(min(value, 1), -1))  # A whole number may be too large for a float.
    try:
        if not isinstance(move := answer["move"], list):
            raise IllegalMove(f"{quoted(json.dumps(move))} is not [x, y, mark].")
        return read_answer(board, move)
    except IllegalMove as objection:
        raise ProgramFailed(
            f'answered illegally: {str(objection)[:200]} Choose a move from "legal"'
        ) from None
