"""Running an engine in this process and its main thread, where debuggers and profilers see it."""

import logging
import mmap
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from typing import Any, NamedTuple, Self

from noughts.plugins import _child
from noughts.plugins._answers import read_answer
from noughts.plugins._asking_clock import WatchedContext, is_traced
from noughts.plugins._chance import seed_globals
from noughts.plugins._errors import PluginError, ProgramFailed, plugin_frames, summarise
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._running._ask_command import load_pair
from noughts.plugins._running._memory import close_memory
from noughts.plugins._timed_context import GRACE
from noughts.rules import Board, IllegalMove, Move, Note


class Turn(NamedTuple):
    board: Board
    history: tuple[Move, ...]
    seed: int


class Answer(NamedTuple):
    """A legal move, or else a `failure`: a clause that follows the engine's name."""

    move: Move | None
    seconds: float
    note: Note | None
    failure: str = ""
    error: BaseException | None = None
    """What a Python engine raised, with a traceback that begins in its own code."""
    interrupted: bool = False
    overran: bool = False
    """Whether a worker would have been killed before the move came."""


def use_workers_hash_seed() -> None:
    """Start this command again with the workers' hash seed, so that sets have the same order.

    It does not if a debugger is attached, or if another program is calling the command line.
    """
    arguments = sys.argv[1:]
    is_ours = "ask" in arguments and sys.orig_argv[-len(arguments) :] == arguments
    if os.environ.get("PYTHONHASHSEED") != "0" and is_ours and not is_traced():
        variables = os.environ | {"PYTHONHASHSEED": "0"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], variables)


def exit_despite_threads(status: int) -> None:
    """Make sure that a thread which an engine has left running does not keep this process alive."""

    def leave() -> None:
        threading.main_thread().join()
        time.sleep(1)
        os._exit(status)

    if sum(not thread.daemon for thread in threading.enumerate()) > 1:
        threading.Thread(target=leave, daemon=True).start()


class Asker:
    """One seat of one game, set up as in a worker. Use it with `with`, which ends any program."""

    def __init__(self, engine: EnginePlugin, variant: VariantPlugin, memory_mb: int) -> None:
        _child.cap_memory(memory_mb)
        del sys.argv[1:]
        try:
            self._engine, self.variant = load_pair(engine, variant)
        except (Exception, SystemExit) as error:
            raise PluginError(f"Cannot load {engine._label}: {summarise(error)}.") from None
        logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
        self._is_program = engine._source.program is not None
        self._memory: dict[Any, Any] = {}
        self._memory_mb = memory_mb
        # Given back on a failure, so that there is memory with which to report it.
        self._reserve = mmap.mmap(-1, 16 << 20, flags=mmap.MAP_PRIVATE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        close_memory(self._memory)

    def rehearse(self, turn: Turn, seconds: float, overdue: Callable[[], object]) -> Answer:
        """Take an earlier turn, for the sake of the memory. It stops at no `breakpoint()`."""
        hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
        try:
            return self.ask(turn, seconds, overdue)
        finally:
            sys.breakpointhook = hook

    def ask(
        self,
        turn: Turn,
        seconds: float,
        overdue: Callable[[], object],
        around: AbstractContextManager[object] | None = None,
    ) -> Answer:
        """`overdue` is called, in another thread, at the moment when a worker would be killed."""
        board = self._board(turn)
        seed_globals(turn.seed)
        ctx = WatchedContext(turn.seed, seconds, turn.history, self._memory)
        watch = nullcontext() if self._is_program else ctx.watched(overdue)  # It has its own limit.
        try:
            with watch, around or nullcontext():
                answer = self._engine(board, ctx)
                used = ctx.used()
        except BaseException as error:
            return self._failed(error, ctx)
        if isinstance(ctx.memory, dict):  # The engine may have put a new one in its place.
            self._memory = ctx.memory
        try:
            overran = used > seconds + GRACE and not self._is_program
            return Answer(read_answer(board, answer), used, ctx._note, overran=overran)
        except IllegalMove as objection:
            return Answer(None, used, ctx._note, f"answered illegally: {objection}".rstrip("."))
        except Exception as error:
            return self._failed(error, ctx)

    def _board(self, turn: Turn) -> Board:
        """Made again by the variant's class as the engine imports it, as a memo's must be too."""
        start, given = self.variant.start(), turn.board
        if turn.history:
            return reduce(Board.play, turn.history, start)
        return Board(self.variant, given.rows, given.turn, given.last, start.memo)

    def _failed(self, error: BaseException, ctx: WatchedContext) -> Answer:
        self._reserve.close()
        answer = Answer(None, ctx.used(), ctx._note)
        theirs = (
            None if self._is_program else error.with_traceback(plugin_frames(error.__traceback__))
        )
        if isinstance(error, KeyboardInterrupt):
            return answer._replace(failure="was interrupted", error=theirs, interrupted=True)
        if isinstance(error, ProgramFailed):
            return answer._replace(failure=str(error).rstrip("."))
        if type(error).__name__ == "BdbQuit":
            return answer._replace(failure="was stopped in the debugger")
        what = "raised"
        if isinstance(error, MemoryError):
            what = f"ran out of its {self._memory_mb} MB of memory:"
        return answer._replace(failure=f"{what} {summarise(error)}", error=theirs or error)
