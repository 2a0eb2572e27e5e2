"""The pages of standings and the small boards that this node's connections follow.

Each page is made and encoded once, however many read it.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from noughts.protocol import Refused, events
from noughts.server.bus import Bus
from noughts.server.codes import spell_out
from noughts.server.game.positions import Positions
from noughts.server.game.views import summary
from noughts.server.live.events import SigningOut
from noughts.server.live.tournaments import Tournaments
from noughts.server.session import Message, Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.live_games import Listed, LiveGameStore
from noughts.server.tournament import views
from noughts.server.tournament.state import Tournament

_POLL = 0.5
_MOST_WATCHED = 8
_MOST_DISPLACED = 12


class _Boards(NamedTuple):
    total: int
    top: Listed
    displaced: Listed

    def unfinished(self) -> list[str]:
        """Those that have been shown longest come first."""
        return [each.game.id for each, _ in (*self.displaced, *self.top) if not each.game.end]


class _Watched:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.length = tournament.length
        """The tournament's, when its pages were last made."""
        self.readers: dict[Session, int] = {}
        """Each with its page."""
        self.pages: dict[int, events.Tournament] = {}
        self.boards: _Boards | None = None
        self.boards_message: Message | None = None


class TournamentPages:
    def __init__(
        self,
        tournaments: Tournaments,
        games: LiveGameStore,
        positions: Positions,
        clock: RealmClock,
        bus: Bus,
    ) -> None:
        self._tournaments = tournaments
        self._games = games
        self._positions = positions
        self._clock = clock
        self._watched: dict[str, _Watched] = {}
        bus.subscribe(SigningOut, self._leave)

    async def add(self, session: Session, tournament: Tournament, page: int) -> None:
        id = tournament.terms.id
        others = sum(session in each.readers for key, each in self._watched.items() if key != id)
        if others >= _MOST_WATCHED:
            text = f"One connection can watch {_MOST_WATCHED} tournaments. Unwatch one first."
            raise Refused("rate_limited", text)
        known = self._watched.get(id)
        boards = (known and known.boards) or await self._read_boards(tournament, [])
        watched = self._watched.setdefault(id, _Watched(tournament))
        if watched.boards is None:
            self._send_boards(watched, boards)
        watched.readers[session] = page
        event = self._page(tournament, page)
        if watched.pages.setdefault(page, event) != event or watched.tournament is not tournament:
            watched.length = 0  # So that the next poll brings the other readers up to date.
        session.send(self._message(tournament, event))
        assert watched.boards_message
        session.send(watched.boards_message)

    def remove(self, session: Session, id: str) -> None:
        if watched := self._watched.get(id):
            watched.readers.pop(session, None)
            if not watched.readers:
                del self._watched[id]

    def is_watching(self, session: Session, id: str) -> bool:
        return id in self._watched and session in self._watched[id].readers

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            await asyncio.gather(*(self._refresh(*each) for each in list(self._watched.items())))

    async def _refresh(self, id: str, watched: _Watched) -> None:
        with suppress(Refused):
            tournament = await self._tournaments.read(id)
            if tournament is not watched.tournament:  # After an outage, which moves its end.
                watched.tournament, watched.pages, watched.length = tournament, {}, 0
            if watched.length != tournament.length:
                self._send_pages(watched, tournament)
            shown = watched.boards.unfinished() if watched.boards else []
            self._send_boards(watched, await self._read_boards(tournament, shown))

    def _send_pages(self, watched: _Watched, tournament: Tournament) -> None:
        pages = {number: self._page(tournament, number) for number in set(watched.readers.values())}
        changed = {
            number: self._message(tournament, event)
            for number, event in pages.items()
            if event != watched.pages.get(number)
        }
        watched.pages, watched.length = pages, tournament.length
        for session, number in list(watched.readers.items()):
            if number in changed:
                session.send(changed[number])

    async def _read_boards(self, tournament: Tournament, shown: list[str]) -> _Boards:
        total, top = len(tournament.playing), views.top_games(tournament)
        kept = [] if tournament.end else [game for game in shown if game not in top]
        found = await self._games.records(top + kept[:_MOST_DISPLACED]) if top or kept else []
        count = sum(each.game.id in top for each, _ in found)
        return _Boards(total, found[:count], found[count:])

    def _send_boards(self, watched: _Watched, boards: _Boards) -> None:
        if boards == watched.boards:
            return
        top, displaced = (
            tuple(summary(each.game, self._positions, watchers) for each, watchers in listed)
            for listed in (boards.top, boards.displaced)
        )
        event = events.TournamentBoards(
            tournament=watched.tournament.terms.id,
            total=boards.total,
            games=top,
            displaced=displaced,
        )
        watched.boards, watched.boards_message = boards, Message.of(event)
        for session in list(watched.readers):
            session.send(watched.boards_message)

    def _page(self, tournament: Tournament, number: int) -> events.Tournament:
        return views.page(tournament, number, spell_out(tournament.terms.invite))

    def _message(self, tournament: Tournament, event: events.Tournament) -> Message:
        seconds = views.seconds_left(tournament, self._clock.now(), time.time())
        return Message(event.model_dump() | {"seconds": seconds})

    def _leave(self, event: SigningOut) -> None:
        for id in list(self._watched):
            self.remove(event.session, id)
