"""Builds one server's parts and hands each the others that it needs."""

from collections.abc import Collection
from pathlib import Path

from noughts.plugins import Pool, Registry
from noughts.protocol import commands
from noughts.server import metrics
from noughts.server.catalog import Catalog
from noughts.server.games.actions import Actions
from noughts.server.games.advice import Advice
from noughts.server.games.audience import Audience
from noughts.server.games.effects import Indexer
from noughts.server.games.engines import Engines
from noughts.server.games.moves import Moves
from noughts.server.games.positions import Positions
from noughts.server.games.referee import Referee
from noughts.server.games.rooms import Rooms
from noughts.server.games.shortcuts import Shortcuts
from noughts.server.games.table import Table
from noughts.server.games.timing import Timing
from noughts.server.games.values import Values
from noughts.server.games.watching import Watching
from noughts.server.lobby.live import LiveGames
from noughts.server.lobby.seeks import Seeks
from noughts.server.lobby.stand_ins import StandIns
from noughts.server.lobby.tv import Tv
from noughts.server.net.dispatcher import Dispatcher, Handler
from noughts.server.net.listener import Listener
from noughts.server.net.site import Site
from noughts.server.players.accounts import Accounts
from noughts.server.players.ratings import Ratings
from noughts.server.players.records import Records
from noughts.server.players.roster import Roster
from noughts.server.quotas import Quotas
from noughts.server.session import Session
from noughts.server.settings import Settings
from noughts.server.store.address import Address
from noughts.server.store.link import Link
from noughts.server.store.store import Store
from noughts.server.tasks import Tasks


class Parts:
    def __init__(
        self,
        settings: Settings,
        address: Address,
        registry: Registry,
        pool: Pool,
        static: Path,
        views: Collection[str],
    ) -> None:
        self.tasks = tasks = Tasks()
        self.store = store = Store(settings)
        self.link = link = Link(settings, address, store.pipe)
        quotas, roster, positions = Quotas(settings), Roster(), Positions(registry)
        catalog = Catalog(registry, positions, settings.computer_wait)

        self._rooms = rooms = Rooms(store, roster, positions)
        indexer = Indexer(settings, Timing(settings), catalog.lanes)
        table = Table(store, rooms, positions, indexer, Ratings(store))
        moves = Moves(store, table, rooms, positions)
        actions = Actions(store, table, catalog, roster, quotas)
        engines = Engines(settings, store.clock, table, pool, catalog, tasks)
        self.referee = referee = Referee(settings, store, table, engines, catalog, tasks)
        audience = Audience(store, roster, rooms)
        watching = Watching(table, rooms, audience, catalog, settings.max_watched)
        values = Values(pool, tasks)
        advice = Advice(pool, table, rooms, watching, positions, catalog)

        accounts = Accounts(store, roster, rooms, quotas, settings.max_name)
        records = Records(store, catalog, positions)

        stand_ins = StandIns(store, table, catalog)
        self._seeks = seeks = Seeks(settings, store, rooms, catalog, stand_ins, tasks)
        tv = Tv(table, rooms, audience, settings.tv_linger)
        self.live = live = LiveGames(store, positions, tv, stand_ins, settings.tv_linger)

        table.on_engine_turn = engines.take_turn
        table.on_deadline = referee.wake_by
        rooms.on_seated = audience.unseat_players
        rooms.on_watched_change = [values.announce, watching.pass_on]
        rooms.on_match = seeks.matched
        audience.on_arrival = [values.announce, lambda room, _: watching.pass_on(room)]
        watching.sees_on_tv = tv.shows
        accounts.on_presence_change = referee.wake
        accounts.on_sign_out = [seeks.leave, live.leave, watching.leave]
        link.on_rejoin = [accounts.announce, audience.announce, seeks.announce]

        handlers: dict[type[commands.Command], Handler] = {
            commands.Hello: accounts.hello,
            commands.Ping: _ping,
            commands.Catalog: catalog.catalog,
            commands.Rename: accounts.rename,
            commands.Transfer: accounts.transfer,
            commands.Create: actions.create,
            commands.Join: actions.join,
            commands.Move: moves.move,
            commands.Resign: actions.resign,
            commands.Abort: actions.abort,
            commands.Rematch: actions.rematch,
            commands.Undo: actions.undo,
            commands.Hint: advice.hint,
            commands.Seek: seeks.seek,
            commands.Unseek: seeks.unseek,
            commands.Watch: watching.watch,
            commands.Unwatch: watching.unwatch,
            commands.WatchLobby: live.watch_lobby,
            commands.UnwatchLobby: live.unwatch_lobby,
            commands.WatchTv: live.watch_tv,
            commands.UnwatchTv: live.unwatch_tv,
            commands.Scoreboard: records.scoreboard,
            commands.Leaderboard: records.leaderboard,
            commands.Profile: records.profile,
            commands.History: records.history,
            commands.Analysis: advice.analysis,
        }
        shortcuts = Shortcuts(store, table, rooms, indexer, actions)
        self._dispatcher = Dispatcher(
            settings,
            handlers,
            shortcuts,
            accounts.sign_out,
            lambda: store.pipe.is_open,
            quotas,
            tasks,
        )
        self.listener = Listener(settings, self._dispatcher, Site(static, views, self.trouble))

    def trouble(self) -> str | None:
        return "The server is stopping" if self._dispatcher.is_draining else self.link.trouble()

    def measure(self) -> None:
        metrics.count_moves()
        metrics.GAMES.set(len(self._rooms.open))
        metrics.SEEKERS.set(len(self._seeks.waiting))
        metrics.TASKS.set(len(self.tasks))
        metrics.READY.set(self.trouble() is None)


async def _ping(session: Session, command: commands.Ping) -> None:
    """The reply is all there is to it."""
