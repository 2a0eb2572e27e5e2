"""The clock of an engine that runs in this process. It tells of an overrun, and lets it go on."""

import faulthandler
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from noughts.plugins._timed_context import GRACE
from noughts.rules import Context, Move

_TICK = 0.05
_STUCK = 3.0
"""How long after its time an engine may keep every other thread from running."""


def is_traced() -> bool:
    """Whether this process was started by a debugger. Those of editors are built on pydevd."""
    return sys.gettrace() is not None or "pydevd" in sys.modules


class WatchedContext(Context):
    """Its clock also stands still while a debugger has stopped the engine."""

    __slots__ = ("_is_traced", "_pauses")

    def __init__(
        self, seed: int, seconds: float, history: tuple[Move, ...], memory: dict[Any, Any]
    ) -> None:
        super().__init__(Random(seed), seconds, history=history, memory=memory)
        self._pauses, self._is_traced = 0, is_traced()

    def used(self) -> float:
        return max(0.0, time.monotonic() - self._started)

    @contextmanager
    def watched(self, overdue: Callable[[], object]) -> Iterator[None]:
        """Start the clock. A crash, SIGQUIT or SIGTERM prints the stack, even in compiled code."""
        faulthandler.enable()
        for number in (signal.SIGQUIT, signal.SIGTERM):
            faulthandler.register(number, all_threads=False, chain=True)
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done, overdue), daemon=True)
        self._expect_to_run_again()
        watcher.start()
        self._started = time.monotonic()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            faulthandler.cancel_dump_traceback_later()

    @contextmanager
    def _off_clock(self) -> Iterator[None]:
        self._pauses += 1
        try:
            with super()._off_clock():
                yield
        finally:
            self._pauses -= 1

    def _watch(self, done: threading.Event, overdue: Callable[[], object]) -> None:
        looked, told = time.monotonic(), False
        while not done.wait(_TICK):
            self._expect_to_run_again()
            before, looked = looked, time.monotonic()
            if self._pauses:
                continue
            if _in_debugger():
                self._started += looked - before
                faulthandler.cancel_dump_traceback_later()
            elif not told and self.used() > self.seconds + GRACE:
                told = True
                overdue()

    def _expect_to_run_again(self) -> None:
        """Compiled code that holds the interpreter's lock ignores Ctrl-C.

        So unless this is called again in time, the process prints its stack and exits.
        """
        if not self._is_traced:  # A debugger may stop every thread.
            faulthandler.dump_traceback_later(self.time_left() + GRACE + _STUCK, exit=True)


def _in_debugger() -> bool:
    """Whether pdb, or any other debugger that is built on bdb, is at its prompt."""
    if "bdb" not in sys.modules:
        return False
    stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
    return any(frame.f_code.co_name == "interaction" for frame, _ in stack)
