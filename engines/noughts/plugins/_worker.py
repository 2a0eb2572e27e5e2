"""The inside of a worker process: one job at a time, as lines of JSON on a socket.

A job names a `task` and what it needs. The worker answers with any number of `{"allow": seconds}`,
each saying how long it may now stay silent, and then `{"result": ...}` or `{"failed": ...}`.
"""

import json
import mmap
import os
import socket
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import Any, cast

from noughts import ai
from noughts.plugins import _child
from noughts.plugins._errors import summarise
from noughts.plugins._source import Source
from noughts.plugins._variant_check import examine
from noughts.rules import Board, Context, Engine, IllegalMove, Move, Variant

GRACE = 0.5
"""How long after its time an engine is killed."""
SETUP = 60.0
"""The limit on what is off the clock: starting, importing and solving."""

_Allow = Callable[[float], None]


class _IllegalAnswer(Exception):
    pass


class _TimedContext(Context):
    """A context that keeps the process's alarm in step with its clock."""

    __slots__ = ("_allow",)

    def __init__(self, seed: int, seconds: float, allow: _Allow) -> None:
        allow(seconds + GRACE)
        super().__init__(Random(seed), seconds)
        self._allow = allow

    def used(self) -> float:
        return time.monotonic() - self._started

    @contextmanager
    def _off_clock(self) -> Iterator[None]:
        with super()._off_clock():
            self._allow(SETUP)
            yield
        self._allow(max(0.001, self.seconds + GRACE - self.used()))


def main(channel: int, memory_mb: str) -> None:
    """Serve jobs until the pool hangs up."""
    os.set_inheritable(channel, False)
    _child.cap_memory(int(memory_mb))
    # Given back on a failure, or an engine that has used up the memory leaves none to report it.
    reserve = mmap.mmap(-1, 8 << 20, flags=mmap.MAP_PRIVATE)
    link = socket.socket(fileno=channel)

    def send(message: dict[str, object]) -> None:
        link.sendall(json.dumps(message).encode() + b"\n")

    def allow(seconds: float) -> None:
        _child.die_in(seconds)
        send({"allow": seconds})

    for line in link.makefile("rb"):
        _child.die_in(SETUP)
        try:
            answer = {"result": _do(json.loads(line), allow)}
        except BaseException as error:
            reserve.close()
            answer = _failure(error, memory_mb)
        _child.die_in(0)
        send(answer)
    os._exit(0)  # without waiting for threads that an engine started


def _do(job: dict[str, Any], allow: _Allow) -> object:
    board = _variant(*job["variant"]).start()
    history = [Move(*move) for move in job["history"]]
    for move in history:
        board = board.play(move)
    match job["task"]:
        case "move":
            engine = cast(Engine, Source(*job["engine"]).load())
            ctx = _TimedContext(job["seed"], job["seconds"], allow)
            answer = engine(board, ctx)
            seconds = ctx.used()
            try:
                return board.play(answer).last, seconds
            except IllegalMove as objection:
                raise _IllegalAnswer(objection) from None
        case "hint":
            return ai.hint(board, _TimedContext(0, job["seconds"], allow))
        case "examine":
            return examine(board.variant, job["positions"], lambda: allow(job["seconds"]))
        case "value":
            solution = ai.solve(board.variant)
            return solution.value(board) if solution else None
        case _:
            return ai.analyse(board.variant, history)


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
