"""`exec:`: one line of JSON in, and one out."""

import json

from noughts.plugins._answers import read_answer
from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _player
from noughts.plugins._programs._failures import TO_STANDARD_ERROR, quoted
from noughts.rules import Board, Context, IllegalMove, Move

_EXAMPLE = '{"move": [x, y, mark]}'


class Player(_player.Player):
    time_to_exit = 0.25

    def _ask(self, board: Board, ctx: Context) -> Move:
        question = {
            "variant": self._variant,
            "rows": board.rows,
            "turn": board.turn,
            "legal": board.moves,
            "history": ctx.history,
            "seconds": ctx.seconds,
        }
        line = json.dumps(question, separators=(",", ":"), ensure_ascii=False)
        return _read(self._exchange(line + "\n", ctx), board, ctx)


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
