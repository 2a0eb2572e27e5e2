"""A running program: its lines, each within a deadline in its own time, and its end."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import monotonic, sleep

from noughts.plugins import _child
from noughts.plugins._errors import ProgramFailed
from noughts.plugins._own_time import TICK, OwnTime
from noughts.plugins._programs import _failures
from noughts.plugins._programs._pipes import Pipes
from noughts.plugins._programs._tree import Tree
from noughts.rules import Context

Late = Callable[[bool], str]
"""Gives the message for an overrun, given whether the program was idle."""

_PATIENCE = 25.0
"""How much longer than its limit a program may take on a machine that gives it no time."""
_GLANCE = 0.002
"""How often to look for what no descriptor announces: that it has read, or has exited."""
_READS_AFTER_EXIT = 100
_SETTLING = 0.03


class Running:
    """Raises `OSError` if the program cannot be started. After that, `end` must be called."""

    def __init__(
        self, words: Sequence[str], folder: str, variables: dict[str, str], *, terminal: bool
    ) -> None:
        self.pipes = Pipes(terminal=terminal)
        try:
            self.tree = Tree(words, folder, _environment(folder) | variables, self.pipes.theirs)
        except BaseException:
            self.pipes.close()
            raise
        self.pipes.started()
        self.used = 0.0
        """Its own time in the latest wait, to the nearest `TICK`."""

    def lines(self, ctx: Context, seconds: float, late: Late) -> Iterator[str]:
        """What it writes in the next `seconds`. It ends only by raising `ProgramFailed`."""
        for _ in self._watch(ctx, seconds, late, TICK):
            while self.pipes.lines:
                yield self.pipes.lines.popleft()

    def wait_until_it_reads(self, ctx: Context, seconds: float, late: Late) -> None:
        for _ in self._watch(ctx, seconds, late, _GLANCE):
            if self.pipes.lines or self.pipes.has_read():
                return

    def let_it_settle(self) -> None:
        """Wait until it is idle, but only briefly if it goes on computing."""
        time = OwnTime(self.tree.leader.pid, lambda: self.tree.children)
        time.update()
        while not time.is_asleep and time.used < _SETTLING and time.watched < 100 * _SETTLING:
            sleep(_SETTLING / 3)
            time.update()

    def let_it_exit(self, farewell: str, seconds: float) -> None:
        """Send the last input, close the input, and wait at most `seconds`."""
        self.tree.resume()
        deadline = monotonic() + seconds
        with suppress(ProgramFailed):
            if farewell:
                self.pipes.send(farewell)
                self.pipes.pump(0)
            self.pipes.close_input()
            while monotonic() < deadline:
                if not self.pipes.pump(_GLANCE) and self.tree.leader.poll() is not None:
                    return

    def end(self) -> None:
        self.tree.end()
        self.pipes.close()
        self.pipes.end_move()

    def _watch(self, ctx: Context, seconds: float, late: Late, pause: float) -> Iterator[None]:
        """Yield whenever there may be news, and at least after each `pause`."""
        tree, pipes = self.tree, self.pipes
        time, tick = OwnTime(tree.leader.pid, lambda: tree.children), monotonic() + TICK
        self.used, reads_after_exit = 0.0, 0
        while True:
            yield
            if ctx.seconds <= 0:
                raise ProgramFailed("was stopped, as its move is not wanted", from_outside=True)
            status = tree.leader.poll()
            wait = _GLANCE if pipes.has_ended else min(pause, max(0.0, tick - monotonic()))
            has_news = pipes.pump(wait if status is None else 0)
            is_due = monotonic() >= tick
            # After its exit, read what it wrote, but not for as long as a child of it writes.
            reads_after_exit += status is not None
            if status is not None and (not has_news or reads_after_exit > _READS_AFTER_EXIT):
                raise _failures.ended(status, pipes.last_errors)
            if is_due:
                yield  # An answer that has come is in time.
                self._check(time, seconds, late)
                tick = monotonic() + TICK

    def _check(self, time: OwnTime, seconds: float, late: Late) -> None:
        self.tree.look()
        time.update()
        self.used = time.used
        if time.used > seconds:
            raise ProgramFailed(late(time.is_asleep))
        if time.watched > seconds + _PATIENCE:
            raise ProgramFailed("was given too little of the machine's time", from_outside=True)
        # The system caps each process, and this their sum.
        if self.tree.children and (cap := _child.memory_cap()) and self.tree.megabytes() > cap:
            raise _failures.out_of_memory()


def _environment(folder: str) -> dict[str, str]:
    variables = _child.environment()
    variables |= {"PWD": folder, "TERM": "dumb", "NO_COLOR": "1"}
    if cap := _child.memory_cap():  # Java would size its heap by the machine, and fail to start.
        ours = f"-XX:MaxRAM={cap}m -XX:MaxRAMPercentage=60 -XX:+DisplayVMOutputToStderr"
        variables["JAVA_TOOL_OPTIONS"] = f"{ours} {os.environ.get('JAVA_TOOL_OPTIONS', '')}"
    return variables
