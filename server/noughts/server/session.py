"""A client as everything above the sockets sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from msgspec import Struct

from noughts.protocol import Refused
from noughts.protocol.events import Model, Player

Answer = Callable[[Model | Refused | None], None]
"""Ends a command: with the fields of its `ok`, with a bare `ok`, or with a refusal."""


class Message(Struct, gc=False):
    """A payload that is encoded once for each codec, however many are sent it."""

    payload: object
    binary_frame: bytes = b""
    text_frame: bytes = b""

    @classmethod
    def of(cls, event: Model) -> "Message":
        return cls(event.model_dump())


class LocalPlayer:
    """A player who is connected to this node, however many connections they have here."""

    __slots__ = (
        "arriving",
        "finished",
        "games",
        "id",
        "is_silent",
        "kind",
        "name",
        "offers",
        "registered",
        "sessions",
    )

    def __init__(self, player: Player) -> None:
        self.id = player.id
        self.name = player.name
        self.kind = player.kind
        self.registered = player.registered
        self.sessions: tuple[Session, ...] = ()
        self.arriving = 0
        """Connections part-way through `hello`."""
        self.is_silent = False
        """Whether Redis has been told that none of their connections here answers."""
        self.games: dict[str, bool] = {}
        """Their unfinished games, and whether each is timed."""
        self.offers: tuple[str, ...] = ()
        """The games in which they offer a rematch."""
        self.finished = ""
        """The game that ended last, kept cached for its rematch."""

    def public(self) -> Player:
        return Player(id=self.id, name=self.name, kind=self.kind, registered=self.registered)

    def send(self, message: Message) -> None:
        for session in self.sessions:
            session.send(message)


class Session(ABC):
    __slots__ = (
        "address",
        "has_begun",
        "is_silent",
        "may_sign_in",
        "on_tv",
        "signed_in",
        "token",
        "watching",
    )

    def __init__(self) -> None:
        self.address = ""
        self.signed_in: LocalPlayer | None = None
        self.token = ""
        """The hash of the one that it signed in with, until that ends."""
        self.may_sign_in = True
        """False for a page with no origin, such as a sandboxed frame. Any site can make one."""
        self.has_begun = False
        """It has signed in, or has asked for something that needs no player."""
        self.is_silent = False
        """Its player has a timed game, and it has not answered a ping."""
        self.watching: tuple[str, ...] = ()
        """The games that it has asked to watch."""
        self.on_tv = ""
        """The game that TV shows it."""

    @property
    def player(self) -> LocalPlayer:
        if self.signed_in is None or not self.token:
            raise not_signed_in()
        return self.signed_in

    @property
    def player_id(self) -> str:
        """Empty, and so nobody's, while it watches without a player."""
        return self.signed_in.id if self.signed_in else ""

    @abstractmethod
    def send(self, message: Message) -> None:
        """Never waits and never fails: a client that cannot keep up is dropped."""

    @abstractmethod
    def close(self, code: int, reason: str) -> None:
        """Close its WebSocket, after all that it has been sent."""

    def confirm(self, id: int | None, reply: Model | None = None) -> None:
        """Send a command's `ok`, if it asked for one."""
        if id is not None:
            fields = reply.model_dump() if reply else {}
            self.send(Message({"type": "ok", "id": id, **fields}))


def not_signed_in() -> Refused:
    return Refused("not_signed_in", "Say hello first.")


def server_fault() -> Refused:
    """For an exception that nobody expected, once it is logged."""
    return Refused("unavailable", "The server failed to do that. The fault is logged.")
