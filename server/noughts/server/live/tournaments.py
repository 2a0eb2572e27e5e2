"""The tournaments that this node has read, each brought up to date from its log."""

import asyncio
import logging
from collections.abc import Sequence
from time import monotonic

from msgspec import MsgspecError

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.codes import TOURNAMENT_INVITE
from noughts.server.store.events import LogRewritten, Rejoined
from noughts.server.store.tournaments import PART, Lease, TournamentStore
from noughts.server.tournament.entries import Created, Entry
from noughts.server.tournament.state import Tournament

log = logging.getLogger("noughts.tournaments")

_KEEP = 60.0
"""Seconds for which one that nobody asks for stays in memory."""


class _Copy:
    def __init__(self) -> None:
        self.tournament: Tournament | None = None
        self.lock = asyncio.Lock()
        self.begun = self.done = 0
        """How many reads have begun, and the number of the last that finished."""
        self.summed = 0
        """Its length when this node last stored its summary."""
        self.used = 0.0


class Tournaments:
    def __init__(self, store: TournamentStore, bus: Bus) -> None:
        self._store = store
        self._copies: dict[str, _Copy] = {}
        self._invites: dict[str, str] = {}
        self._logged: set[str] = set()
        # After a failover the log may be shorter than what was read of it.
        bus.subscribe(Rejoined, lambda _: self._copies.clear())
        bus.subscribe(LogRewritten, lambda event: self.forget(event.tournament))

    async def read(self, id: str) -> Tournament:
        """The tournament with all that was stored before this call. Calls share their reads."""
        copy = self._copies.setdefault(id, _Copy())
        copy.used, wanted = monotonic(), copy.begun + 1
        async with copy.lock:
            if copy.done < wanted:
                copy.begun += 1
                await self._catch_up(id, copy)
                copy.done = copy.begun
        if copy.tournament is None:
            self._copies.pop(id, None)
            raise no_such_tournament()
        return copy.tournament

    async def read_by_code(self, code: str) -> Tournament:
        """By its id or its invite, for a caller to whom guessing a private one gives nothing."""
        id = await self._store.id_of(code) if len(code) == TOURNAMENT_INVITE else code
        if not id:
            raise no_such_tournament()
        return await self.read(id)

    async def append(
        self, tournament: Tournament, entries: Sequence[Entry], lease: Lease | None = None
    ) -> Tournament:
        """Store entries, and return the tournament as it then is. It may have ignored them."""
        id = tournament.terms.id
        await self._store.append(tournament, entries, lease)
        tournament = await self.read(id)
        if (copy := self._copies.get(id)) and copy.summed < tournament.length:
            copy.summed = tournament.length
            await self._store.set_summary(tournament)
        return tournament

    def known_id(self, code: str) -> str | None:
        """The id of a tournament in memory that has this id or invite."""
        copy = self._copies.get(code)
        return code if copy and copy.tournament else self._invites.get(code)

    def forget(self, id: str) -> None:
        """Have it read from its start the next time."""
        self._copies.pop(id, None)

    def forget_unused(self) -> None:
        before = monotonic() - _KEEP
        self._copies = {id: copy for id, copy in self._copies.items() if copy.used > before}
        self._invites = {code: id for code, id in self._invites.items() if id in self._copies}

    async def _catch_up(self, id: str, copy: _Copy) -> None:
        try:
            while True:
                part = await self._store.read(id, copy.tournament.length if copy.tournament else 0)
                for entry in part:
                    if copy.tournament:
                        copy.tournament.apply(entry)
                    elif isinstance(entry, Created):
                        copy.tournament, self._invites[entry.invite] = Tournament(entry), id
                    else:
                        raise ValueError("its log does not begin with its terms")
                if len(part) < PART:
                    return
        except (MsgspecError, ValueError, KeyError, IndexError) as error:
            copy.tournament = None
            if id not in self._logged:
                self._logged.add(id)
                log.error("The tournament %s cannot be read: %r", id, error)
            text = "This tournament is stored in a form that this server cannot read."
            raise Refused("not_found", text) from None


def no_such_tournament() -> Refused:
    return Refused("not_found", "There is no such tournament. Check the code or the link.")
