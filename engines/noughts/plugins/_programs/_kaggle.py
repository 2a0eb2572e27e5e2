"""`kaggle:`: a ConnectX agent, which `_kaggle_runner.py` runs in a Python of its own."""

import json
import sys
from pathlib import Path
from typing import Any

from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _failures, _player
from noughts.plugins._programs._program import absolute_words
from noughts.rules import EMPTY, Board, Context, Move

# Kaggle gives 2 s for a move and 60 s in reserve. These are in moves' times, so that at the default
# of 1 s an agent that takes 2 s has enough for any game.
_RESERVE = 60
_MOST_AT_ONCE = 5


class Player(_player.Player):
    _overrun = 0.0
    """The seconds that it has drawn from its reserve."""

    def _ask(self, board: Board, ctx: Context) -> Move:
        if self._seen is None:
            with ctx._off_clock():
                self._load(ctx)
        spare = max(0.0, min(_MOST_AT_ONCE * self._limit, _RESERVE * self._limit - self._overrun))
        cells = "".join(board.rows)
        observation = {
            "board": [{EMPTY: 0, "X": 1}.get(cell, 2) for cell in cells],
            "mark": board.turn + 1,
            "step": len(cells) - cells.count(EMPTY),
            "remainingOverageTime": spare,
        }
        configuration = {
            "columns": board.variant.width,
            "rows": board.variant.height,
            "inarow": board.variant.run,
            "actTimeout": ctx.seconds,
            "timeout": ctx.seconds,
            "agentTimeout": _RESERVE * self._limit,
            "episodeSteps": 1000,
            "runTimeout": 1200,
        }
        self._running.pipes.send(json.dumps([observation, configuration]) + "\n")
        column = _read(next(self._answers(ctx, spare)))["column"]
        self._overrun += max(0.0, self._running.used - self._limit)
        for move in board.moves:
            if move.x == column:
                return move
        last = board.variant.width - 1
        what = f"column {column} is full" if column in range(last + 1) else f"it returned {column}"
        raise ProgramFailed(f"answered illegally: {what}. Return an open column, from 0 to {last}")

    def _load(self, ctx: Context) -> None:
        path = Path(self._program.folder, self._program.words[-1])
        runner = Path(__file__).with_name("_kaggle_runner.py")
        python = absolute_words(self._program)[:-1] or [sys.executable]
        self._start([*python, "-u", str(runner)], str(path.parent), ctx)
        self._running.pipes.send(json.dumps([str(path), self._program.code]) + "\n")
        seconds = _player.TIME_TO_GET_READY
        late = f"did not load within {seconds:g} s. Take slow work out of the file's top level"
        _read(next(self._running.lines(ctx, seconds, lambda _: late)))

    def _late(self, is_idle: bool) -> str:
        return (
            f"did not answer within its {self._limit:g} s and its reserve. "
            "Kaggle allows 2 s for a move: raise --engine-time"
        )


def _read(line: str) -> dict[str, Any]:
    if not line.startswith("{"):
        raise ProgramFailed(f"wrote {_failures.quoted(line)}. Write kaggle:[PYTHON] FILE.py")
    answer: dict[str, Any] = json.loads(line)
    if answer.get("out_of_memory"):
        raise _failures.out_of_memory()
    if "failed" in answer:
        raise ProgramFailed(answer["failed"])
    return answer
