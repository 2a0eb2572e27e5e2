"""The commands that make, enter, leave and run tournaments."""

import time

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.codes import TOURNAMENT_INVITE, new_code, spell_out
from noughts.server.game.starts import seat_for
from noughts.server.handlers.tournament_finder import TournamentFinder
from noughts.server.jobs.entrant_notices import EntrantNotices
from noughts.server.jobs.tournament_steps import TournamentSteps
from noughts.server.live.tournaments import Tournaments
from noughts.server.names import NameRules
from noughts.server.session import Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.tournaments import TournamentStore
from noughts.server.tournament import entries, requests
from noughts.server.tournament.state import Tournament
from noughts.server.tournament.terms import new_terms


class TournamentCommands:
    def __init__(
        self,
        store: TournamentStore,
        tournaments: Tournaments,
        finder: TournamentFinder,
        steps: TournamentSteps,
        notices: EntrantNotices,
        catalog: Catalog,
        names: NameRules,
        clock: RealmClock,
        max_entrants: int,
    ) -> None:
        self._store = store
        self._tournaments = tournaments
        self._find = finder.find
        self._steps = steps
        self._notices = notices
        self._catalog = catalog
        self._names = names
        self._now = clock.now
        self._max_entrants = max_entrants

    async def create(
        self, session: Session, command: commands.CreateTournament
    ) -> replies.TournamentOpened:
        organiser, catalog = seat_for(session.player.public()), self._catalog
        await catalog.catch_up()
        variant, now = catalog.playable_variant(command.variant), self._now()
        engines = dict.fromkeys(catalog.engine(typed, variant) for typed in command.engines)
        codes = new_code(), new_code(TOURNAMENT_INVITE)
        terms = new_terms(
            command, variant, organiser, len(engines), codes, now, time.time(), self._max_entrants
        )
        self._names.require_allowed(terms.name)
        tournament = Tournament(terms)
        joined = [entries.Joined(now, catalog.engine_seat(engine)) for engine in engines]
        for entry in joined:
            tournament.apply(entry)
        await self._store.create(tournament, joined, session.address)
        self._steps.wake()
        return opened(tournament)

    async def join(
        self, session: Session, command: commands.JoinTournament
    ) -> replies.TournamentOpened:
        seat = seat_for(session.player.public())
        tournament = await self._find(session, command.tournament)
        entry = requests.join(tournament, seat, self._now())
        self._store.entering_from(tournament.terms.id, seat.id, session.address)
        tournament = await self._append(tournament, entry)
        # Another may have taken the last place first, or the tournament may have just begun.
        requests.join(tournament, seat, self._now())
        self._notices.tell(tournament, seat.id)
        return opened(tournament)

    async def pause(self, session: Session, command: commands.PauseTournament) -> None:
        player = session.player.id
        tournament = await self._find(session, command.tournament)
        entry = requests.pause(tournament, player, self._now())
        self._notices.tell(await self._append(tournament, entry), player)

    async def leave(self, session: Session, command: commands.LeaveTournament) -> None:
        player = session.player.id
        tournament = await self._find(session, command.tournament)
        entry = requests.leave(tournament, player, self._now())
        self._notices.tell(await self._append(tournament, entry), player)

    async def start(self, session: Session, command: commands.StartTournament) -> None:
        player = session.player.id
        tournament = await self._find(session, command.tournament)
        await self._append(tournament, requests.start(tournament, player, self._now()))

    async def end(self, session: Session, command: commands.EndTournament) -> None:
        player = session.player.id
        tournament = await self._find(session, command.tournament)
        await self._append(tournament, requests.end(tournament, player, self._now(), time.time()))

    async def remove(self, session: Session, command: commands.RemoveEntrant) -> None:
        player, whom = session.player.id, self._catalog.player_id(command.player)
        tournament = await self._find(session, command.tournament)
        await self._append(tournament, requests.remove(tournament, player, whom, self._now()))

    async def _append(self, tournament: Tournament, entry: entries.Entry | None) -> Tournament:
        if entry:
            tournament = await self._tournaments.append(tournament, [entry])
            self._steps.wake()
        return tournament


def opened(tournament: Tournament) -> replies.TournamentOpened:
    terms = tournament.terms
    return replies.TournamentOpened(tournament=terms.id, invite=spell_out(terms.invite))
