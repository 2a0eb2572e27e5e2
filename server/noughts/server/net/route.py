"""One row of the table in `commands.py`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from inspect import iscoroutinefunction
from typing import Any

from noughts.protocol.events import Model
from noughts.server.session import Answer, Session

AsyncHandler = Callable[[Session, Any], Awaitable[Model | Awaitable[Model] | None]]
"""Returns the fields of the `ok`, or raises `Refused`. It runs in a task of its own."""
CallbackHandler = Callable[[Session, Any, Answer], None]
"""For a frequent command, as it needs no task. It raises `Refused`, or calls the answer later."""


@dataclass(slots=True)
class Route:
    handler: AsyncHandler | CallbackHandler
    needs_player: bool = True
    """It is refused before `hello`."""
    makes_record: bool = False
    """It can leave something in Redis for long, so it counts against an address's quota."""
    costly: bool = False
    """It can cost as much as a hundred moves, so it counts against another such quota."""
    slow: bool = False
    """Its handler returns an awaitable of the reply, for which later commands do not wait."""
    replies_itself: bool = False
    """Its handler sends the `ok`."""
    is_async: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_async = iscoroutinefunction(self.handler)
