"""The inside of a worker process: one job at a time, as lines of JSON on a socket.

A job names a `task` and what it needs. The worker answers with any number of `{"allow": seconds}`,
each saying how long it may now stay silent (null while it is off the clock), and then
`{"result": ...}` or `{"failed": ...}`. A line `{"forget": games}` has no answer.
"""

import gc
import json
import logging
import mmap
import os
import signal
import socket
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from noughts import ai
from noughts.ai._assess import assess, prepare
from noughts.ai._in_game import boards_of, judge
from noughts.ai._odds import odds
from noughts.plugins import _child
from noughts.plugins._answers import read_answer
from noughts.plugins._chance import seed_globals
from noughts.plugins._errors import ProgramFailed, plugin_frames, summarise
from noughts.plugins._loading._source import Source, load_engine, load_variant
from noughts.plugins._running._memory import Memories, close_memory
from noughts.plugins._running._variant_check import examine
from noughts.plugins._timed_context import Allow, TimedContext
from noughts.rules import Board, Context, Engine, IllegalMove, Move, Variant
from noughts.rules._board import BrokenRules
from noughts.rules._progress import Progress

SETUP = 60.0
"""The limit on what is off the clock: starting, importing, solving and compiling."""
PATIENCE = 30.0
"""How much longer than its limit a job may take on a machine that gives it no time."""

_sources: list[Source] = []
"""A job names its engine and its variant by their places here."""
_memories = Memories()


class _Refusal(Exception):
    """A failure that needs no traceback. The message follows the engine's name."""


def main(channel: int, memory_mb: str) -> None:
    """Serve jobs until the pool hangs up."""
    os.set_inheritable(channel, False)
    _child.cap_memory(int(memory_mb))
    sys.breakpointhook = _no_debugger
    del sys.argv[1:]
    # Given back on a failure, or an engine that has used up the memory leaves none to report it.
    reserve = mmap.mmap(-1, 8 << 20, flags=mmap.MAP_PRIVATE)
    link = socket.socket(fileno=channel)

    def send(message: dict[str, object]) -> None:
        # A variant may give numpy's numbers for cells and seats.
        link.sendall(json.dumps(message, default=lambda number: number.item()).encode() + b"\n")

    def allow(seconds: float | None, **more: object) -> None:
        # The pool keeps the deadline. This alarm only ends a worker that has outlived its pool.
        _child.die_in((seconds or SETUP) + 2 * PATIENCE)
        send({"allow": seconds, **more})

    for line in link.makefile("rb"):
        job = json.loads(line)
        if "forget" in job:
            for game in job["forget"]:
                _memories.forget(game)
            continue
        allow(None)
        answer: dict[str, object]
        try:
            _sources.extend(map(Source.from_json, job["sources"]))
            answer = {"result": _do(job, allow)}
        except ProgramFailed as error:
            blame = "resume" if error.lost_game else "machine" if error.from_outside else "job"
            answer = {"failed": str(error).rstrip("."), "blame": blame, "unharmed": True}
        except BaseException as error:
            is_shared = _memories.holds_others(job.get("game"))
            # One game's ordinary failure is not worth the memory of the others.
            goes_on = is_shared and not isinstance(error, MemoryError)
            if not goes_on:
                reserve.close()
            answer = _failure(error, memory_mb, is_shared) | {"unharmed": goes_on}
        _child.die_in(0)
        send(answer | {"remembers": _memories.holds(job.get("game"))})
    os.killpg(0, signal.SIGKILL)  # with any threads and children that an engine started


def _do(job: dict[str, Any], allow: Allow) -> object:
    engine = None if job.get("engine") is None else _engine(job["engine"], job["variant_name"])
    variant = _variant(job["variant"], job["engine"] if engine else None)
    job["history"] = [Move(*move) for move in job["history"]]
    if engine and job["task"] == "move":
        return _move(engine, variant, job, allow)
    board = _board(variant, job["history"])
    match job["task"]:
        case "odds" if engine:
            return [list(odds(engine, _board(variant, each)).items()) for each in job["histories"]]
        case "hint":
            return ai.hint(board, TimedContext(job, allow))
        case "assess":
            return assess(board, TimedContext(job, allow)), ai.solve(variant) is not None
        case "is_over":
            return not Progress.of(variant, job["history"]).moves
        case "prepare":
            prepare(variant)
        case "examine":
            return examine(variant, job["positions"], lambda: allow(job["seconds"]))
        case "value":
            solution = ai.solve(variant)
            return solution and judge(solution, boards_of(board, job["history"])).value
        case "analyse":
            return ai.analyse(variant, job["history"])
    return None


def _move(engine: Engine, variant: Variant, job: dict[str, Any], allow: Allow) -> object:
    game, history = job["game"], job["history"]
    board, last_turns = variant.start(), [0, 0]
    for count, move in enumerate(history, 1):
        last_turns[board.turn], board = count, board.play(move)
    memory = _memories.take(game, board.turn, history[: last_turns[board.turn]])
    if game and not _sources[job["engine"]].built_in:
        seed_globals(job["seed"])
    ctx = TimedContext(job, allow, seeds=memory.seeds)
    ctx.memory = memory.items
    try:
        with _collections_off_clock(ctx, _memories.holds_others(game)):
            answer = engine(board, ctx)
        seconds = ctx._used()
        try:
            move = read_answer(board, answer)
        except IllegalMove as objection:
            raise _Refusal(f"answered illegally: {str(objection)[:200].rstrip('.')}") from None
    except BaseException:
        close_memory(memory.items)
        raise
    memory.history = (*history, move)
    memory.seeds.append(job["seed"])
    if isinstance(ctx.memory, dict):  # The engine may have put a new one in its place.
        memory.items = ctx.memory
    _memories.put(game, board.turn, memory)
    return move, seconds, ctx._note


@contextmanager
def _collections_off_clock(ctx: Context, is_shared: bool) -> Iterator[None]:
    """A full garbage collection walks other games' memories too, so it is not charged."""
    pause, worker = ExitStack(), os.getpid()

    def collecting(phase: str, info: dict[str, int]) -> None:
        # A child that the engine forks has this callback too.
        if is_shared and info["generation"] == 2 and os.getpid() == worker:
            pause.enter_context(ctx._off_clock()) if phase == "start" else pause.close()

    gc.callbacks.append(collecting)
    try:
        yield
    finally:
        gc.callbacks.remove(collecting)


def _board(variant: Variant, history: list[Any]) -> Board:
    board = variant.start()
    for move in history:
        board = board.play(Move(*move))
    return board


@cache
def _engine(number: int, variant_name: str) -> Engine:
    engine = load_engine(_sources[number], variant_name)
    if _sources[number].program:
        _child.adopt_orphans()  # So that all of a program's children can be found and waited for.
    elif not _sources[number].built_in:  # After the import, so that the engine's own set-up wins.
        logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    return engine


@cache
def _variant(number: int, engine: int | None) -> Variant:
    return load_variant(_sources[number], None if engine is None else _sources[engine])


def _no_debugger(*_: object, **__: object) -> None:
    raise _Refusal("called breakpoint(), which works only under `noughts ask`")


def _failure(error: BaseException, memory_mb: str, is_shared: bool) -> dict[str, object]:
    """`is_shared` says whether the process also holds other games' memories."""
    if isinstance(error, _Refusal):
        return {"failed": str(error), "blame": "job"}
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    exhausted = isinstance(error, MemoryError | RecursionError)
    bad_rules = isinstance(error, BrokenRules)
    in_hook = bad_rules or any(
        frame.f_code is Board._judge.__code__ or isinstance(frame.f_locals.get("self"), Variant)
        for frame in frames
    )
    what, blame = "raised", "variant" if in_hook and not exhausted else "job"
    if isinstance(error, MemoryError):
        what = f"ran out of its {memory_mb} MB of memory:"
        blame = "machine" if is_shared else blame
    lines = traceback.format_exception(type(error), error, plugin_frames(error.__traceback__), -20)
    trace = "".join(lines)[-8000:]
    return {"failed": f"{what} {summarise(error)}", "blame": blame, "traceback": trace}
