"""The players who are connected to this node."""

from collections.abc import Iterable

from noughts.protocol.events import Kind, Player
from noughts.server.games.game import Seat
from noughts.server.session import Session


class Presence:
    """One player, however many connections they have here."""

    __slots__ = ("arriving", "finished", "games", "id", "kind", "name", "sessions")

    def __init__(self, player: Player) -> None:
        self.id = player.id
        self.name = player.name
        self.kind: Kind = player.kind
        self.sessions: tuple[Session, ...] = ()
        self.arriving = 0
        """Connections part-way through `hello`."""
        self.games: set[str] = set()
        self.finished = ""
        """The game that ended last, kept cached for its rematch."""

    def seat(self) -> Seat:
        return Seat(self.id, self.name, self.kind)

    def public(self) -> Player:
        return Player(id=self.id, name=self.name, kind=self.kind)


class Roster:
    def __init__(self) -> None:
        self.present: dict[str, Presence] = {}

    def sessions(self, players: Iterable[str]) -> list[Session]:
        here = (self.present.get(player) for player in players)
        return [session for presence in here if presence for session in presence.sessions]
