"""One write to a socket for all that it is sent in one go.

A write is a system call that costs about as much as deciding a move, and frames often come in
pairs: a state and its `ok`, a state and its value, the end of one game and the start of the next.
"""

import asyncio
from typing import Protocol


class _Sender(Protocol):
    transport: asyncio.Transport
    unsent: bytes
    is_open: bool


class Outbox:
    def __init__(self) -> None:
        self._waiting: list[_Sender] = []

    def add(self, sender: _Sender) -> None:
        if not self._waiting:
            # Two turns of the loop: in the first, the tasks woken by a commit add their replies.
            loop = asyncio.get_running_loop()
            loop.call_soon(loop.call_soon, self._flush)
        self._waiting.append(sender)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        write_unsent(waiting)


def write_unsent(senders: list[_Sender]) -> None:
    for sender in senders:
        if sender.is_open and sender.unsent:
            sender.transport.write(sender.unsent)
        sender.unsent = b""
