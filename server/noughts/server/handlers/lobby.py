"""The commands that find a game to play or to watch."""

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.game.clocks import new_clock
from noughts.server.jobs.lobby import Lobby
from noughts.server.jobs.matchmaking import Matchmaking
from noughts.server.session import Answer, Session

_USUAL_CLOCK = new_clock(commands.TimeControl(initial=60, increment=2))


class LobbyCommands:
    def __init__(self, catalog: Catalog, matchmaking: Matchmaking, lobby: Lobby) -> None:
        self._catalog = catalog
        self._matchmaking = matchmaking
        self._lobby = lobby

    async def catalog(self, session: Session, command: commands.Catalog) -> replies.Catalog:
        return self._catalog.listing

    def seek(self, session: Session, command: commands.Seek, answer: Answer) -> None:
        variants = list(dict.fromkeys(map(self._catalog.playable_variant, command.variants)))
        clock = new_clock(command.clock) if command.clock else _USUAL_CLOCK
        self._matchmaking.seek(session, variants, clock, command.computer, answer)

    async def unseek(self, session: Session, command: commands.Unseek) -> replies.MaybeGame:
        return replies.MaybeGame(game=await self._matchmaking.cancel(session))

    async def watch_lobby(self, session: Session, command: commands.WatchLobby) -> None:
        await self._lobby.open_page(session, command.page)

    async def unwatch_lobby(self, session: Session, command: commands.UnwatchLobby) -> None:
        self._lobby.close_page(session)

    async def watch_tv(self, session: Session, command: commands.WatchTv) -> None:
        self._lobby.open_tv(session)

    async def unwatch_tv(self, session: Session, command: commands.UnwatchTv) -> None:
        self._lobby.close_tv(session)
