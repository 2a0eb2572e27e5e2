"""The inside of a worker process: one job at a time, as lines of JSON on a socket.

A job names a `task` and what it needs. The worker answers with any number of `{"allow": seconds}`,
each saying how long it may now stay silent (null while it is off the clock), and then
`{"result": ...}` or `{"failed": ...}`.
"""

import json
import mmap
import os
import signal
import socket
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import Any, cast

from noughts import ai
from noughts.ai._assess import assess, prepare
from noughts.ai._odds import odds
from noughts.plugins import _child
from noughts.plugins._errors import summarise
from noughts.plugins._source import Source
from noughts.plugins._variant_check import examine
from noughts.rules import Board, Context, Engine, IllegalMove, Move, Variant

GRACE = 0.5
"""How long after its time an engine is killed."""
SETUP = 60.0
"""The limit on what is off the clock: starting, importing, solving and compiling."""
PATIENCE = 30.0
"""How much longer than its limit a job may take on a machine that gives it no time."""
WITHDRAW = signal.SIGURG
"""Sets the time left to zero. A process that has no handler for it yet ignores it."""

_Allow = Callable[[float | None], None]


class _IllegalAnswer(Exception):
    pass


class _TimedContext(Context):
    """A context that keeps the pool's deadline in step with its clock."""

    __slots__ = ("_allow", "_limit")

    def __init__(self, job: dict[str, Any], allow: _Allow) -> None:
        super().__init__(Random(job.get("seed", 0)), job["seconds"])
        self._allow, self._limit = allow, job["limit"] + GRACE
        signal.signal(WITHDRAW, lambda *_: setattr(self, "seconds", 0.0))
        allow(self._limit)

    def used(self) -> float:
        return time.monotonic() - self._started

    @contextmanager
    def _off_clock(self) -> Iterator[None]:
        with super()._off_clock():
            self._allow(None)
            yield
        self._allow(max(GRACE, self._limit - self.used()))


def main(channel: int, memory_mb: str) -> None:
    """Serve jobs until the pool hangs up."""
    os.set_inheritable(channel, False)
    _child.cap_memory(int(memory_mb))
    # Given back on a failure, or an engine that has used up the memory leaves none to report it.
    reserve = mmap.mmap(-1, 8 << 20, flags=mmap.MAP_PRIVATE)
    link = socket.socket(fileno=channel)

    def send(message: dict[str, object]) -> None:
        link.sendall(json.dumps(message).encode() + b"\n")

    def allow(seconds: float | None) -> None:
        # The pool keeps the deadline. This alarm only ends a worker that has outlived its pool.
        _child.die_in((seconds or SETUP) + 2 * PATIENCE)
        send({"allow": seconds})

    for line in link.makefile("rb"):
        allow(None)
        try:
            answer = {"result": _do(json.loads(line), allow)}
        except BaseException as error:
            reserve.close()
            answer = _failure(error, memory_mb)
        _child.die_in(0)
        send(answer)
    os._exit(0)  # without waiting for threads that an engine started


def _do(job: dict[str, Any], allow: _Allow) -> object:
    variant = _variant(*job["variant"])
    board = _board(variant, job["history"])
    match job["task"]:
        case "move":
            engine = cast(Engine, Source(*job["engine"]).load())
            ctx = _TimedContext(job, allow)
            answer = engine(board, ctx)
            seconds = ctx.used()
            try:
                return board.play(answer).last, seconds
            except IllegalMove as objection:
                raise _IllegalAnswer(objection) from None
        case "odds":
            level = cast(Engine, Source(*job["engine"]).load())
            return [list(odds(level, _board(variant, each)).items()) for each in job["histories"]]
        case "hint":
            return ai.hint(board, _TimedContext(job, allow))
        case "assess":
            return assess(board, _TimedContext(job, allow)), ai.solve(variant) is not None
        case "prepare":
            prepare(variant)
            return None
        case "examine":
            return examine(variant, job["positions"], lambda: allow(job["seconds"]))
        case "value":
            solution = ai.solve(variant)
            return solution.value(board) if solution else None
        case _:
            return ai.analyse(variant, [Move(*move) for move in job["history"]])


def _board(variant: Variant, history: list[Any]) -> Board:
    board = variant.start()
    for move in history:
        board = board.play(Move(*move))
    return board


@cache
def _variant(module: str, attribute: str) -> Variant:
    return cast(type[Variant], Source(module, attribute).load())()


def _failure(error: BaseException, memory_mb: str) -> dict[str, object]:
    if isinstance(error, _IllegalAnswer):
        return {"failed": f"answered illegally: {str(error)[:200].rstrip('.')}"}
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    exhausted = isinstance(error, MemoryError | RecursionError)
    bad_rules = isinstance(error, RuntimeError) and frames[-1].f_code is Board.play.__code__
    in_hook = bad_rules or any(
        frame.f_code is Board._judge.__code__ or isinstance(frame.f_locals.get("self"), Variant)
        for frame in frames
    )
    what = "raised"
    if isinstance(error, MemoryError):
        what = f"ran out of its {memory_mb} MB of memory:"
    return {
        "failed": f"{what} {summarise(error)}",
        "variant": in_hook and not exhausted,
        "traceback": "".join(traceback.format_exception(error, limit=-20))[-8000:],
    }
