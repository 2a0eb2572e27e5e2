"""What the store publishes: the mail in this node's inbox, and what this node finds out itself."""

from collections.abc import Callable

from msgspec import Struct


class GameStored(Struct, frozen=True, gc=False):
    """Another node changed a game that has a player or a watcher here."""

    record: bytes


class GameLost(Struct, frozen=True):
    """This node looked for a game, and it was gone or could not be read."""

    game: str


class WatchersChanged(Struct, frozen=True):
    game: str


class PlayerRenamed(Struct, frozen=True):
    player: str
    name: str
    registered: bool = False


class TokensChanged(Struct, frozen=True):
    """Some of the tokens of a player here may no longer sign them in."""

    player: str


class GameRewritten(Struct, frozen=True):
    """A name in a finished game has been replaced, or the game has been deleted."""

    game: str


class LogRewritten(Struct, frozen=True):
    """A name in a tournament's log has been replaced."""

    tournament: str


class OrderWaiting(Struct, frozen=True):
    """An operator has stored an order."""


class AnnouncementMade(Struct, frozen=True):
    pass


class QuotaSpent(Struct, frozen=True):
    """An address, known by its hash, has reached the limit of a rate for so many more `ms`."""

    rate: str
    address: str
    ms: str


class CrowdsTold(Struct, frozen=True):
    """The addresses that have many connections to another process."""

    process: str
    counts: str


class PhraseSaid(Struct, frozen=True):
    """`first` and `second` are the game's players, by seat, and `speaker` is one of them."""

    game: str
    first: str
    second: str
    speaker: str
    phrase: str


class TicketDropped(Struct, frozen=True):
    """A seek was replaced or cancelled from another connection."""

    player: str
    ticket: str


class TicketReleased(Struct, frozen=True):
    """A seek was taken out of its pools for a game that then could not be made."""

    player: str
    ticket: str


class Entered(Struct, frozen=True):
    """A player here has joined a tournament elsewhere, or has arrived and is in one."""

    player: str
    tournament: str


class TurnWaiting(Struct, frozen=True):
    """Another node has queued an engine's turn that it cannot take itself now."""

    queue: str


class NodeLeft(Struct, frozen=True):
    """A node has stopped, died or changed its id, and what it had begun is left undone."""


class RealmUpgraded(Struct, frozen=True):
    """The last server of an older format has left."""


class LatestRestore(Struct, frozen=True):
    """The id of the realm's latest restore, or "". It comes just before each joining ends."""

    id: str


class Rejoined(Struct, frozen=True):
    """This node lost Redis and is back under a new id, which Redis knows nothing about yet."""


_MAIL: dict[bytes, Callable[..., object]] = {
    b"watchers": WatchersChanged,
    b"renamed": PlayerRenamed,
    b"registered": lambda player, name: PlayerRenamed(player, name, True),
    b"tokens": TokensChanged,
    b"rewritten": GameRewritten,
    b"log_rewritten": LogRewritten,
    b"order": OrderWaiting,
    b"announced": AnnouncementMade,
    b"spent": QuotaSpent,
    b"crowds": CrowdsTold,
    b"said": PhraseSaid,
    b"unseeked": TicketDropped,
    b"released": TicketReleased,
    b"entered": Entered,
    b"turn": TurnWaiting,
    b"node_left": NodeLeft,
    b"upgraded": RealmUpgraded,
}


def read_mail(item: list[bytes]) -> object | None:
    """The event that the script posted; `None` for a kind from a newer release."""
    if item[0] == b"game":
        return GameStored(item[1])
    kind = _MAIL.get(item[0])
    return kind and kind(*(field.decode() for field in item[1:]))
