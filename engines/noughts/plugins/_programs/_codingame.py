"""`codingame:`: the opponent's move and the legal ones in, and one move out. Rows come first."""

import json
import os
import re
from pathlib import Path
from typing import ClassVar

from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _player
from noughts.plugins._programs._failures import TO_STANDARD_ERROR, quoted
from noughts.rules import Board, Context, Move

_ANSWER = re.compile(r"(-?\d{1,9})\s+(-?\d{1,9})(?:\s+(.*))?")
_FOR_NODE = json.dumps(str(Path(__file__).with_name("_codingame_node.cjs")), ensure_ascii=False)


class Player(_player.Player):
    terminal = True  # Engines written there in C do not flush.
    variables: ClassVar = {
        "NODE_OPTIONS": f"--require {_FOR_NODE} {os.environ.get('NODE_OPTIONS', '')}"
    }

    def _ask(self, board: Board, ctx: Context) -> Move:
        history = ctx.history
        if self._seen is None and not _is_start(board, history):
            raise ProgramFailed(
                "cannot take up a game that it has not seen from the start, "
                "as a CodinGame engine is told only the last move",
                lost_game=True,
            )
        last = f"{history[-1].y} {history[-1].x}" if history else "-1 -1"
        lines = [last, str(len(board.moves)), *(f"{move.y} {move.x}" for move in board.moves)]
        line = self._exchange("\n".join(lines) + "\n", ctx)
        if not (answer := _ANSWER.fullmatch(line)):
            raise ProgramFailed(
                f"wrote {quoted(line)} on standard output, where 'ROW COLUMN' was due. "
                + TO_STANDARD_ERROR
            )
        row, column, comment = answer.groups()
        ctx.note(comment)
        cure = "The row comes first"
        if len(history) < 4:
            other = "ultimate" if self._variant == "classic" else "classic"
            cure += f". If it was written for {other}, give --variant {other}"
        return _player.move_at(board, int(column), int(row), f"{row} {column}", cure)


def _is_start(board: Board, history: tuple[Move, ...]) -> bool:
    start = board.variant.start()
    return len(history) <= 1 and board.rows == (start.play(history[0]) if history else start).rows
