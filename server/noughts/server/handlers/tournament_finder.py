"""Finds the tournament that a client names by its id, its invite or a link."""

from noughts.server.codes import TOURNAMENT_INVITE, read_code
from noughts.server.jobs.tournament_pages import TournamentPages
from noughts.server.live.tournaments import Tournaments, no_such_tournament
from noughts.server.quotas import Quotas
from noughts.server.session import Session
from noughts.server.store.tournaments import TournamentStore
from noughts.server.tournament.requests import require_visible
from noughts.server.tournament.state import Tournament


class TournamentFinder:
    def __init__(
        self,
        store: TournamentStore,
        tournaments: Tournaments,
        pages: TournamentPages,
        quotas: Quotas,
    ) -> None:
        self._store = store
        self._tournaments = tournaments
        self._pages = pages
        self._quotas = quotas

    async def find(self, session: Session, typed: str) -> Tournament:
        player, code = session.player_id, read_code(typed)
        if len(code) == TOURNAMENT_INVITE:
            return await self._tournaments.read(await self._id_of(code, session.address))
        tournament = await self._tournaments.read(code)
        if not self._pages.is_watching(session, code):
            require_visible(tournament, player)
        return tournament

    async def _id_of(self, invite: str, address: str) -> str:
        # A known invite needs no wait, so a crowd at one address has no guesses outstanding.
        with self._quotas.guess(address):
            id = self._tournaments.known_id(invite) or await self._store.id_of(invite)
            if id is None:
                raise no_such_tournament()
        return id
