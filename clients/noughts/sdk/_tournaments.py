"""Making, entering and watching tournaments, and catching up on them after a break."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from noughts.protocol import NoughtsError, Refused, commands, events, replies
from noughts.protocol.commands import TimeControl
from noughts.sdk._entry import Entry
from noughts.sdk._errors import UnreadableReply
from noughts.sdk._feed import Connectivity
from noughts.sdk._game import Game
from noughts.sdk._reading import read_reply
from noughts.sdk._streams import Streams
from noughts.sdk._tournament import Tournament

_MOST_WATCHED = 8
_NOTICE_TIME = 1.0
"""After `hello`, a server tells of each entry that is not over within about half of this."""


class Tournaments(Streams):
    def __init__(self) -> None:
        self._watched: dict[str, Tournament] = {}
        self._entries: dict[str, Entry] = {}
        self._watching = asyncio.Lock()
        """Held for each change of what is watched, so that two do not cross."""

    @property
    def games(self) -> list[Game]:
        """Your unfinished games."""
        return self._games.unfinished()

    @property
    def entries(self) -> list[Entry]:
        """Your entries in unfinished tournaments, whichever device made them."""
        return [entry for entry in self._entries.values() if not entry.over and not entry._failure]

    async def create_tournament(
        self,
        name: str,
        format: events.Format = "arena",
        variant: str = "classic",
        *,
        clock: TimeControl | None = None,
        minutes: float | None = None,
        rounds: int | None = None,
        engines: Sequence[str] = (),
        rated: bool = False,
        private: bool = False,
        starts: datetime | float | None = None,
        allow: Literal["anyone", "people", "bots"] = "anyone",
        max_entrants: int | None = None,
        rest: float = 1,
    ) -> Tournament:
        """Make a tournament and watch it. You organise it, and are not entered unless you join."""
        command = commands.CreateTournament(
            name=name,
            format=format,
            variant=variant,
            clock=clock,
            minutes=minutes,
            rounds=rounds,
            engines=[engines] if isinstance(engines, str) else list(engines),
            rated=rated,
            private=private,
            starts=starts.timestamp() if isinstance(starts, datetime) else starts,
            allow=allow,
            max_entrants=max_entrants,
            rest=rest,
        )
        opened = read_reply(replies.TournamentOpened, await self.request(command))
        return await self.watch_tournament(opened.invite)

    async def join_tournament(self, tournament: str) -> Entry:
        """Enter a tournament by its id, invite or link, or go on after a pause."""
        command, feed = commands.JoinTournament(tournament=tournament), self._feed()
        opened = read_reply(replies.TournamentOpened, await self.request(command))
        async for event in feed:
            if isinstance(event, Connectivity) and event.connected:
                await self.request(command)
            elif isinstance(event, events.Entrant) and event.tournament == opened.tournament:
                if event.status != "over" and event.standing.state in ("paused", "left"):
                    continue  # It is from before the command.
                entry = self._entries[opened.tournament]
                entry._key, entry._wants_pause = opened.invite, False
                return entry
        raise AssertionError("a feed ends only by raising")

    async def watch_tournament(self, tournament: str, *, page: int = 1) -> Tournament:
        """Follow a tournament by its id, invite or link, with one page of its standings."""
        async with self._watching:
            return await self._watch(tournament, page)

    async def _watch(self, key: str, page: int) -> Tournament:
        command = commands.WatchTournament(tournament=key, page=page)
        if len(self._watched) >= _MOST_WATCHED:
            for old in [t for t in self._watched.values() if t.state.status == "over"]:
                await self._unwatch(old)
        feed = self._feed()
        opened = read_reply(replies.TournamentOpened, await self.request(command))
        if opened.tournament not in self._watched:
            for event in feed.take_waiting():
                if isinstance(event, events.Tournament) and event.tournament == opened.tournament:
                    self._watched.setdefault(event.tournament, Tournament(self, event))
                if getattr(event, "tournament", None) == opened.tournament:
                    self._note_watched(event)
        if (watched := self._watched.get(opened.tournament)) is None:
            raise UnreadableReply(f"The state of the tournament {key} cannot be read.")
        return watched

    async def _unwatch_tournament(self, tournament: Tournament) -> None:
        async with self._watching:
            await self._unwatch(tournament)

    async def _unwatch(self, tournament: Tournament) -> None:
        if self._watched.get(tournament.id) is tournament:
            del self._watched[tournament.id]
            tournament._fail(Refused("stale", "This tournament is no longer watched."))
            await self.request(commands.UnwatchTournament(tournament=tournament.invite))

    def _note_tournaments(self, event: events.Model) -> None:
        if isinstance(event, events.Entrant):
            self._entries.setdefault(event.tournament, Entry(self, event))._update(event)
        elif isinstance(event, events.Game):
            if event.tournament and (entered := self._entries.get(event.tournament)):
                entered._wake()
        else:
            self._note_watched(event)

    def _renew_tournaments(self) -> None:
        for tournament in self._watched.values():
            self._spawn(self._watch_again(tournament))
        for entry in self.entries:
            self._spawn(self._resume_entry(entry, entry.state))

    def _note_watched(self, event: events.Model) -> None:
        if isinstance(event, events.Tournament):
            if watched := self._watched.get(event.tournament):
                watched._update(event)
        elif isinstance(event, events.TournamentBoards) and event.tournament in self._watched:
            self._watched[event.tournament].boards = event
            self._watched[event.tournament]._wake()

    def _fail_tournaments(self, error: NoughtsError) -> None:
        for tournament in self._watched.values():
            tournament._fail(error)
        self._fail_entries(error)

    def _fail_entries(self, error: NoughtsError) -> None:
        for entry in self._entries.values():
            entry._fail(error)

    async def _watch_again(self, tournament: Tournament) -> None:
        async with self._watching:
            if self._watched.get(tournament.id) is tournament:
                try:
                    await self._watch(tournament.invite, tournament.state.page)
                except Refused as refusal:
                    del self._watched[tournament.id]
                    tournament._fail(refusal)

    async def _resume_entry(self, entry: Entry, held: events.Entrant) -> None:
        try:
            async with asyncio.timeout(_NOTICE_TIME):
                await entry.until(lambda state: state is not held)
        except TimeoutError:
            await self._catch_up(entry)

    async def _catch_up(self, entry: Entry) -> None:
        """Ask how an entry has ended. The server tells an entrant who watches."""
        async with self._watching:
            before = self._watched.get(entry.id)
            try:
                watched = await self._watch(entry._key, before.state.page if before else 1)
            except Refused as refusal:
                entry._fail(refusal)
                return
            if before is None:
                await self._unwatch(watched)
