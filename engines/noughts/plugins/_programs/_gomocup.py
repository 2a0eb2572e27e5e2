"""`gomocup:`: the protocol of Piskvork, which the Gomocup tournament uses."""

import re
from itertools import chain, zip_longest
from pathlib import Path

from noughts.plugins import _child
from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _failures, _player
from noughts.plugins._programs._failures import quoted
from noughts.plugins._programs._program import absolute_words, main_file
from noughts.rules import EMPTY, Board, Context, Move

_CELL = re.compile(r"(SUGGEST\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})", re.IGNORECASE)
_NO_LIMIT_MS = 2**31 - 1
_USUAL_MB = 350
"""What the tournament allows."""


class Player(_player.Player):
    farewell, time_to_exit = "END\r\n", 1.0

    _stray = ""
    """The last line of this move that was no part of the protocol."""
    _echo: tuple[int, int] | None = None
    """The cell of a PLAY, which the program may yet repeat."""

    def _ask(self, board: Board, ctx: Context) -> Move:
        if self._seen is None:
            with ctx._off_clock():
                self._begin(board, ctx)
            question = _position(board, ctx.history)
        else:
            question = [f"TURN {ctx.history[-1].x},{ctx.history[-1].y}"]
        turn_ms = max(1, round(ctx.seconds * 1000))
        self._send(f"INFO timeout_turn {turn_ms}", f"INFO time_left {_NO_LIMIT_MS}", *question)
        self._stray, said = "", {"MESSAGE": "", "DEBUG": ""}
        lines = self._answers(ctx)
        while True:
            word, rest = _split(line := next(lines))
            if word in said:
                said[word] = rest or said[word]
            elif word == "ERROR":
                raise ProgramFailed(f"answered {quoted(line, 160)} in place of a move")
            elif not (cell := _CELL.fullmatch(line)):
                self._set_aside(line)
            elif (int(cell[2]), int(cell[3])) == self._echo:
                self._echo = None
            else:
                break
        ctx.note(said["MESSAGE"] or said["DEBUG"])
        move = _player.move_at(board, int(cell[2]), int(cell[3]), line, "Write x,y, from zero")
        self._echo = move[:2] if cell[1] else None
        with ctx._off_clock():
            if cell[1]:
                self._send(f"PLAY {move.x},{move.y}")
                self._running.pipes.pump(0)
            # Some ignore commands until a moment after they answer, and must not be paused in it.
            self._running.let_it_settle()
        return move

    def _begin(self, board: Board, ctx: Context) -> None:
        program, size = self._program, len(board.rows)
        # Engines look for their data beside their own file.
        words, folder = list(program.words), program.folder
        if (own := main_file(program)) and own.parent != Path(folder):
            words, folder = absolute_words(program), str(own.parent)
        self._start(words, folder, ctx)
        self._send(f"START {size}")
        seconds = _player.TIME_TO_GET_READY
        late = f"did not answer START with OK within {seconds:g} s"
        for line in self._running.lines(ctx, seconds, lambda idle: late + self._hint(idle)):
            word, _ = _split(line)
            if word == "OK":
                break
            if word in ("ERROR", "UNKNOWN"):
                raise ProgramFailed(
                    f"answered {quoted(line, 160)} to START {size}. "
                    f"It must be able to play on {size} by {size}"
                )
            if word not in ("MESSAGE", "DEBUG"):
                self._set_aside(line)
        megabytes = min(_USUAL_MB, (_child.memory_cap() or 2 * _USUAL_MB) // 2)
        self._send("INFO timeout_match 0", f"INFO max_memory {megabytes << 20}", "INFO rule 0")

    def _late(self, is_idle: bool) -> str:
        if self._stray and is_idle:
            return f"did not answer within its {self._limit:g} s{self._hint(is_idle)}"
        return super()._late(is_idle)

    def _hint(self, is_idle: bool) -> str:
        cure = _failures.silence(self._running.pipes.unfinished, is_idle)
        if self._stray:
            cure = f"It wrote {quoted(self._stray)}, which is not an answer in Gomocup's protocol"
        return f". {cure}" if cure else ""

    def _set_aside(self, line: str) -> None:
        self._stray = line
        self._running.pipes.log(line)

    def _send(self, *lines: str) -> None:
        self._running.pipes.send("".join(f"{line}\r\n" for line in lines))


def _split(line: str) -> tuple[str, str]:
    word, *rest = line.split(maxsplit=1)
    return word.upper().rstrip(":"), "".join(rest)


def _position(board: Board, history: tuple[Move, ...]) -> list[str]:
    """The commands that give a whole position. Some engines need its moves in order."""
    own = board.moves[0].mark
    marks = [Move(x, y, m) for y, row in enumerate(board.rows) for x, m in enumerate(row)]
    marks = [move for move in marks if move.mark != EMPTY]
    if not marks:
        return ["BEGIN"]
    if len(marks) == 1 and marks[0].mark != own:
        return [f"TURN {marks[0].x},{marks[0].y}"]
    if set(history) != set(marks):
        sides = ([move for move in marks if move.mark == mark] for mark in "XO")
        history = tuple(filter(None, chain(*zip_longest(*sides))))
    return ["BOARD", *(f"{x},{y},{1 if mark == own else 2}" for x, y, mark in history), "DONE"]
