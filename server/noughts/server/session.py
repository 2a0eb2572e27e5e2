"""A client as everything above the sockets sees it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from noughts.protocol import Codec, Refused
from noughts.protocol.events import Model

if TYPE_CHECKING:
    from noughts.server.players.roster import Presence


class Message:
    """A payload that is encoded once for each codec, however many are sent it."""

    __slots__ = ("frames", "payload")

    def __init__(self, payload: object) -> None:
        self.payload = payload
        self.frames: dict[Codec, bytes] = {}

    @classmethod
    def of(cls, event: Model) -> "Message":
        return cls(event.model_dump())


class Session(ABC):
    __slots__ = ("address", "presence", "watching")

    def __init__(self) -> None:
        self.address = ""
        self.presence: Presence | None = None
        self.watching: tuple[str, ...] = ()

    @property
    def player(self) -> "Presence":
        if self.presence is None:
            raise Refused("not_signed_in", "Say hello first.")
        return self.presence

    @abstractmethod
    def send(self, message: Message) -> None:
        """Never waits and never fails: a client that cannot keep up is dropped."""

    def confirm(self, id: int | None, reply: Model | None = None) -> None:
        """Send a command's `ok`, if it asked for one."""
        if id is not None:
            fields = reply.model_dump() if reply else {}
            self.send(Message({"type": "ok", "id": id, **fields}))
