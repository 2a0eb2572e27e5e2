"""Tells each entrant who is connected here of their rank, and of what they are waiting for."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.live.tournaments import Tournaments
from noughts.server.session import LocalPlayer, Message
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import Entered
from noughts.server.tournament import entries, views
from noughts.server.tournament.requests import MOST_CHANGES
from noughts.server.tournament.situations import situation
from noughts.server.tournament.state import Tournament

_POLL = 0.5
_AT_ONCE = 100
"""Entrants who are told together. Moves go between one such group and the next."""


class EntrantNotices:
    def __init__(
        self,
        tournaments: Tournaments,
        players: Mapping[str, LocalPlayer],
        clock: RealmClock,
        bus: Bus,
    ) -> None:
        self._tournaments = tournaments
        self._players = players
        self._clock = clock
        self._told: dict[str, dict[str, object]] = {}
        """By tournament and player, what they were last told; `None` if they need telling."""
        bus.subscribe(Entered, self._follow)

    def tell(self, tournament: Tournament, id: str) -> None:
        """Tell a player now, even if nothing has changed."""
        self._follow(Entered(id, tournament.terms.id))
        self._tell(tournament, id, self._told[tournament.terms.id])

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            await asyncio.gather(*map(self._refresh, list(self._told)))

    def _follow(self, event: Entered) -> None:
        self._told.setdefault(event.tournament, {})[event.player] = None

    async def _refresh(self, id: str) -> None:
        told = self._told[id]
        players = list(told)  # Before the read, which then has the entries of all these.
        try:
            tournament = await self._tournaments.read(id)
        except Refused as refusal:
            if refusal.code == "not_found":
                del self._told[id]
            return
        for count, player in enumerate(players, 1):
            if player in told:
                self._tell(tournament, player, told)
            if count % _AT_ONCE == 0:
                await asyncio.sleep(0.001)
        if renamed := self._renamed(tournament, told):
            with suppress(Refused):
                await self._tournaments.append(tournament, renamed)
        if not told:
            del self._told[id]

    def _tell(self, tournament: Tournament, id: str, told: dict[str, object]) -> None:
        player, entrant = self._players.get(id), tournament.entrants.get(id)
        if player is None or entrant is None:
            del told[id]
            return
        row, waiting = views.row_of(tournament, entrant), situation(tournament, entrant)
        # The entrant's own object is in `row`, so all is told afresh once the log is read again.
        facts = row, waiting, entrant.game, len(entrant.results), entrant.seat, entrant.state
        news = facts, tournament.round, len(tournament.field)
        if told[id] != news:
            told[id] = news
            seconds = views.seconds_left(tournament, self._clock.now(), time.time())
            player.send(Message.of(views.entrant_event(tournament, row, waiting, seconds)))
        if tournament.end or entrant.state in ("left", "removed"):
            del told[id]

    def _renamed(self, tournament: Tournament, told: Mapping[str, object]) -> list[entries.Entry]:
        return [
            entries.Renamed(self._clock.now(), id, player.name, player.registered)
            for id in told
            if (player := self._players.get(id))
            and (entrant := tournament.entrants.get(id))
            and (entrant.seat.name, entrant.seat.registered) != (player.name, player.registered)
            and entrant.changes < MOST_CHANGES
        ]
