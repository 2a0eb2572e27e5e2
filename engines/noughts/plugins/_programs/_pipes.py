"""A program's standard input, output and error. Nothing here blocks for longer than it is told."""

import fcntl
import os
import re
import selectors
import sys
import termios
import tty
from collections import deque
from contextlib import ExitStack

from noughts.plugins._errors import ProgramFailed

LONGEST_LINE = 64 << 10
MOST_OUTPUT_MB = 4
"""On standard output, in one move."""
_LOGGED = 64 << 10
"""Of standard error in one move, how much is passed on at once. Of the rest, only the end is."""
_KEPT = 4000
_JAVA_NOTICE = re.compile(rb"^Picked up JAVA_TOOL_OPTIONS: .*\n", re.MULTILINE)


class Pipes:
    """With `terminal`, standard output is one, so that C's library flushes it at each line's end.

    `theirs` is the three descriptors to start the program with.
    """

    def __init__(self, *, terminal: bool) -> None:
        self.lines: deque[str] = deque()
        """Those that have arrived, trimmed, without the empty ones."""
        self.unfinished = b""
        self.last_errors = b""
        self.has_ended = False
        """Whether standard output has closed."""
        self._unsent = b""
        self._sent = self._received = self._logged = 0
        self._open: set[int] = set()
        self._selector = selectors.DefaultSelector()
        with ExitStack() as undo:
            undo.callback(self.close)
            stdin, self._input = self._own(os.pipe())
            self._output, stdout = self._own(os.openpty() if terminal else os.pipe())
            self._errors, stderr = self._own(os.pipe())
            undo.pop_all()
        if terminal:
            tty.setraw(stdout)
        self.theirs = stdin, stdout, stderr
        os.set_blocking(self._input, False)
        for descriptor in (self._output, self._errors):
            self._selector.register(descriptor, selectors.EVENT_READ)

    def started(self) -> None:
        """The program has its ends. Its input's stays open here too, to show what it has read."""
        self._close(*self.theirs[1:])

    def has_read(self) -> bool:
        """Whether the program has taken any of its input."""
        waiting = fcntl.ioctl(self.theirs[0], termios.FIONREAD, bytes(4))
        return int.from_bytes(waiting, sys.byteorder) < self._sent

    def send(self, text: str) -> None:
        if not self._unsent:
            self._selector.register(self._input, selectors.EVENT_WRITE)
        self._unsent += text.encode()

    def pump(self, seconds: float) -> bool:
        """Write and read what can be. Returns whether there was any within `seconds`."""
        ready = [key.fd for key, _ in self._selector.select(seconds)]
        if self._input in ready:
            self._write()
        if self._errors in ready:
            self._take_errors(self._read(self._errors))
        if self._output in ready:
            self._take_output(self._read(self._output))
        return bool(ready)

    def log(self, line: str) -> None:
        self._take_errors(f"{line}\n".encode())

    def end_move(self) -> None:
        if self._logged > _LOGGED:
            print(f"\n[{self._logged:,} bytes in all, ending:]", file=sys.stderr)
            _print(self.last_errors)
        self._received = self._logged = 0

    def close_input(self) -> None:
        if self._unsent:
            self._selector.unregister(self._input)
        self._close(self._input)

    def close(self) -> None:
        self._selector.close()
        self._close(*self._open)

    def _write(self) -> None:
        count = os.write(self._input, self._unsent[: 1 << 16])
        self._sent, self._unsent = self._sent + count, self._unsent[count:]
        if not self._unsent:
            self._selector.unregister(self._input)

    def _read(self, descriptor: int) -> bytes:
        try:
            data = os.read(descriptor, 1 << 16)
        except OSError:  # as a terminal does at its end
            data = b""
        if not data:
            self._selector.unregister(descriptor)
        return data

    def _take_output(self, data: bytes) -> None:
        self.has_ended = not data
        self._received += len(data)
        *lines, self.unfinished = re.split(rb"[\r\n]", self.unfinished + (data or b"\n"))
        if max(map(len, (*lines, self.unfinished))) > LONGEST_LINE:
            self.unfinished = b""
            raise ProgramFailed(
                f"wrote a line of over {LONGEST_LINE >> 10} KB on standard output. "
                "End each answer with a newline, and send other text to standard error"
            )
        if self._received > MOST_OUTPUT_MB << 20:
            raise ProgramFailed(
                f"wrote over {MOST_OUTPUT_MB} MB on standard output in one move. "
                "Send debug text to standard error"
            )
        texts = (line.decode("utf-8-sig", "replace").strip() for line in lines)
        self.lines.extend(filter(None, texts))

    def _take_errors(self, data: bytes) -> None:
        data = _JAVA_NOTICE.sub(b"", data)
        _print(data[: max(0, _LOGGED - self._logged)])
        self._logged += len(data)
        self.last_errors = (self.last_errors + data)[-_KEPT:]

    def _own(self, pair: tuple[int, int]) -> tuple[int, int]:
        self._open.update(pair)
        return pair

    def _close(self, *descriptors: int) -> None:
        for descriptor in self._open.intersection(descriptors):
            self._open.remove(descriptor)
            os.close(descriptor)


def _print(data: bytes) -> None:
    if data:
        print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)
