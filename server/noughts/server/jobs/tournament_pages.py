"""The pages of standings and the small boards that this node's connections follow.

Each page is made and encoded once, however many read it.
"""

import asyncio
import time
from contextlib import suppress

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


class _Watched:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.length = tournament.length
        """The tournament's, when its pages were last made."""
        self.readers: dict[Session, int] = {}
        """Each with its page."""
        self.pages: dict[int, events.Tournament] = {}
        self.boards: tuple[int, Listed] | None = None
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
        boards = known.boards if known and known.boards else await self._read_boards(tournament)
        if session.signed_in is None:  # It has closed meanwhile.
            return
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
            self._send_boards(watched, await self._read_boards(tournament))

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

    async def _read_boards(self, tournament: Tournament) -> tuple[int, Listed]:
        total, top = len(tournament.playing), views.top_games(tournament)
        return total, await self._games.records(top) if top else []

    def _send_boards(self, watched: _Watched, boards: tuple[int, Listed]) -> None:
        if boards == watched.boards:
            return
        total, listed = boards
        event = events.TournamentBoards(
            tournament=watched.tournament.terms.id,
            total=total,
            games=tuple(summary(each.game, self._positions, count) for each, count in listed),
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
