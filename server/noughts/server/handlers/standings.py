"""The commands that list, follow and export tournaments."""

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.codes import read_code
from noughts.server.handlers.tournament_finder import TournamentFinder
from noughts.server.handlers.tournaments import opened
from noughts.server.jobs.entrant_notices import EntrantNotices
from noughts.server.jobs.tournament_pages import TournamentPages
from noughts.server.live.tournaments import Tournaments
from noughts.server.session import Session
from noughts.server.store.live_games import LiveGameStore
from noughts.server.store.tournaments import TournamentStore
from noughts.server.tournament import files, requests, views
from noughts.server.tournament.state import Tournament

_RESULTS_IN_A_PART = 200
_CHARACTERS_IN_A_PART = 60_000


class StandingsCommands:
    def __init__(
        self,
        store: TournamentStore,
        tournaments: Tournaments,
        finder: TournamentFinder,
        pages: TournamentPages,
        notices: EntrantNotices,
        games: LiveGameStore,
        catalog: Catalog,
    ) -> None:
        self._store = store
        self._tournaments = tournaments
        self._find = finder.find
        self._pages = pages
        self._notices = notices
        self._games = games
        self._catalog = catalog

    async def lists(self, session: Session, command: commands.Tournaments) -> replies.Tournaments:
        return await self._store.lists(session.player_id)

    async def watch(
        self, session: Session, command: commands.WatchTournament
    ) -> replies.TournamentOpened:
        tournament = await self._find(session, command.tournament)
        await self._pages.add(session, tournament, command.page)
        if session.player_id in tournament.entrants:
            self._notices.tell(tournament, session.player_id)
        return opened(tournament)

    async def unwatch(self, session: Session, command: commands.UnwatchTournament) -> None:
        code = read_code(command.tournament)
        self._pages.remove(session, self._tournaments.known_id(code) or code)

    async def crosstable(
        self, session: Session, command: commands.Crosstable
    ) -> replies.Crosstable:
        return views.crosstable(await self._find(session, command.tournament), command.page)

    async def games(
        self, session: Session, command: commands.TournamentGames
    ) -> replies.TournamentGames:
        tournament = await self._find(session, command.tournament)
        if command.player is None:
            return views.games(tournament.results, command.page)
        entrant = requests.entrant_named(tournament, self._catalog.player_id(command.player))
        return views.games(entrant.results, command.page)

    async def export(self, session: Session, command: commands.ExportTournament) -> replies.Export:
        tournament = await self._find(session, command.tournament)
        if command.what == "games":
            return await self._game_file(tournament, command.start)
        name = files.filename(tournament, "standings.csv")
        return replies.Export(filename=name, text=files.standings_csv(tournament), next=None)

    async def _game_file(self, tournament: Tournament, start: int) -> replies.Export:
        """Games that have expired are left out."""
        results = tournament.results[start : start + _RESULTS_IN_A_PART]
        found = await self._games.records([result.game for result in results if result.game])
        games = {record.game.id: record.game for record, _ in found}
        text, next = "", start
        for result in results:
            if len(text) >= _CHARACTERS_IN_A_PART:
                break
            if result.game in games:
                text += files.game_line(games[result.game])
            next += 1
        name, is_last = files.filename(tournament, "games.jsonl"), next >= len(tournament.results)
        return replies.Export(filename=name, text=text, next=None if is_last else next)
