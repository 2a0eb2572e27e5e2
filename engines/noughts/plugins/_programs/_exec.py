"""`exec:`: one line of JSON in, and one out."""

import json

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
    value = answer.get("value")
    is_number = isinstance(value, int | float) and value == value  # NaN is not
    ctx.note(
        answer.get("note"), max(-1, min(1, value)) if is_number and value is not None else None
    )
    move = answer["move"]
    try:
        board.play(tuple(move) if isinstance(move, list) else move)
    except IllegalMove as objection:
        raise ProgramFailed(f'answered illegally: {objection} Choose from "legal"') from None
    return Move(*move)
