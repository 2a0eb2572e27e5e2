"""Reading records so that one which cannot be read harms nothing else."""

import logging

from noughts.server.bus import Bus
from noughts.server.game.ratings import Rating
from noughts.server.store.batcher import Batcher
from noughts.server.store.events import GameLost
from noughts.server.store.records import Record, Unreadable, unpack, unpack_rating

log = logging.getLogger("noughts.store")

_MOST_LOGGED = 10_000

Found = tuple[bytes, bytes]
"""A game's id and its record, as the script returns them."""


class Reader:
    def __init__(self, batcher: Batcher, bus: Bus) -> None:
        self._bus = bus
        self._batcher = batcher
        self._logged: set[str] = set()

    def game(self, game: str, data: bytes) -> Record | None:
        """The record, or `None` once it has been set aside.

        Setting a game aside takes it out of the live list and frees its players to seek. Its
        record is not touched, so it comes back when it is mended or a server can read it.
        """
        try:
            return unpack(data)
        except Unreadable as error:
            self._log_once(f"The game {game} cannot be read, and is set aside", error)
            self._batcher.call("set_aside", game, data)
            self.lost(game)
            return None

    def lost(self, game: str) -> None:
        self._bus.publish(GameLost(game))

    def games(self, found: list[Found]) -> list[Record]:
        """Those that can be read."""
        records = (self.game(game.decode(errors="replace"), data) for game, data in found)
        return [record for record in records if record]

    def rating(self, player: str, variant: str, data: bytes | None) -> Rating:
        """A newcomer's, if there is none or it cannot be read."""
        try:
            return unpack_rating(data) if data else Rating()
        except Unreadable as error:
            self._log_once(f"The rating of {player} in {variant} cannot be read", error)
            return Rating()

    def _log_once(self, what: str, error: Unreadable) -> None:
        if what not in self._logged and len(self._logged) < _MOST_LOGGED:
            self._logged.add(what)
            log.error("%s: %s", what, error)
