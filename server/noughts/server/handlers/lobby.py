"""The commands that find a game to watch, and show who is here."""

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.jobs.activity import Activity
from noughts.server.jobs.lobby import Lobby
from noughts.server.jobs.polling import Polling
from noughts.server.jobs.tv import Tv
from noughts.server.session import Session
from noughts.server.store.live_games import Filter


class LobbyCommands:
    def __init__(
        self, catalog: Catalog, lobby: Lobby, tv: Tv, activity: Activity, polling: Polling
    ) -> None:
        self._catalog = catalog
        self._lobby = lobby
        self._tv = tv
        self._activity = activity
        self._polling = polling

    async def watch_lobby(self, session: Session, command: commands.WatchLobby) -> None:
        variant = command.variant and self._catalog.variant(command.variant)
        await self._lobby.add(session, Filter(variant, command.kind), command.page)
        self._polling.wake()

    async def unwatch_lobby(self, session: Session, command: commands.UnwatchLobby) -> None:
        self._lobby.remove(session)

    async def watch_tv(self, session: Session, command: commands.WatchTv) -> None:
        self._tv.add(session, command.variant and self._catalog.playable_variant(command.variant))
        self._polling.wake()

    async def next_tv(self, session: Session, command: commands.NextTv) -> replies.MaybeGame:
        return replies.MaybeGame(game=await self._tv.next(session, command.game))

    async def unwatch_tv(self, session: Session, command: commands.UnwatchTv) -> None:
        self._tv.remove(session)

    async def watch_activity(self, session: Session, command: commands.WatchActivity) -> None:
        await self._activity.add(session)
        self._polling.wake()

    async def unwatch_activity(self, session: Session, command: commands.UnwatchActivity) -> None:
        self._activity.remove(session)
