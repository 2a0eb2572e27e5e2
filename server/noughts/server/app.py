"""Builds one server's parts, each after those that it uses. Nothing is assigned afterwards.

A part that must hear from a later one subscribes to an event on the bus.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from noughts.plugins._for_server import Served
from noughts.server import metrics
from noughts.server.api.resources import Resources
from noughts.server.api.router import Router
from noughts.server.bus import Bus
from noughts.server.catalog import Catalog
from noughts.server.commands import routes
from noughts.server.game.change import GameEnded
from noughts.server.game.clocks import ms
from noughts.server.game.deadlines import Deadlines
from noughts.server.game.positions import Positions
from noughts.server.handlers.accounts import AccountCommands
from noughts.server.handlers.analysis import AnalysisCommands
from noughts.server.handlers.challenges import ChallengeCommands
from noughts.server.handlers.creating import CreateCommand
from noughts.server.handlers.games import GameCommands
from noughts.server.handlers.lobby import LobbyCommands
from noughts.server.handlers.phrases import PhraseCommands
from noughts.server.handlers.seeks import SeekCommands
from noughts.server.handlers.sign_in import SignInCommands
from noughts.server.handlers.site import SiteCommands
from noughts.server.handlers.spectating import SpectatingCommands
from noughts.server.handlers.standings import StandingsCommands
from noughts.server.handlers.stats import StatsCommands
from noughts.server.handlers.tournament_finder import TournamentFinder
from noughts.server.handlers.tournaments import TournamentCommands
from noughts.server.jobs.activity import Activity
from noughts.server.jobs.analyses import Analyses
from noughts.server.jobs.busy_notices import BusyNotices
from noughts.server.jobs.computer_opponent import ComputerOpponent
from noughts.server.jobs.deadlines import DeadlineJob
from noughts.server.jobs.engine_turns import EngineTurns
from noughts.server.jobs.entrant_notices import EntrantNotices
from noughts.server.jobs.exhibitions import Exhibitions
from noughts.server.jobs.guests import keep_guests
from noughts.server.jobs.lobby import Lobby
from noughts.server.jobs.matchmaking import Matchmaking
from noughts.server.jobs.memories import Memories
from noughts.server.jobs.moderation import Moderation
from noughts.server.jobs.orders import Orders
from noughts.server.jobs.polling import Polling
from noughts.server.jobs.quick_replies import QuickReplies
from noughts.server.jobs.shared_quotas import SharedQuotas
from noughts.server.jobs.tournament_pages import TournamentPages
from noughts.server.jobs.tournament_steps import TournamentSteps
from noughts.server.jobs.turn_queue import TurnQueue
from noughts.server.jobs.tv import Tv
from noughts.server.live.announcements import Announcements
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.challenges import ChallengeNotices
from noughts.server.live.commit import Commits
from noughts.server.live.events import ForEveryone
from noughts.server.live.notes import Notes
from noughts.server.live.password_checks import PasswordChecks
from noughts.server.live.presence import Presence
from noughts.server.live.restores import Restores
from noughts.server.live.spectators import Spectators
from noughts.server.live.thinking import Thinking
from noughts.server.live.tournaments import Tournaments
from noughts.server.live.values import Values
from noughts.server.live.watcher_counts import WatcherCounts
from noughts.server.names import NameRules
from noughts.server.net.dispatcher import Dispatcher
from noughts.server.net.isolation import Isolation
from noughts.server.net.listener import Listener
from noughts.server.net.site import Site
from noughts.server.quotas import Quotas
from noughts.server.session import LocalPlayer
from noughts.server.settings import Settings
from noughts.server.store.accounts import AccountStore
from noughts.server.store.activity import ActivityStore
from noughts.server.store.address import Address
from noughts.server.store.analyses import AnalysisStore
from noughts.server.store.batcher import Batcher
from noughts.server.store.challenges import ChallengeStore
from noughts.server.store.clock import RealmClock
from noughts.server.store.due import DueStore
from noughts.server.store.games import GameStore, InviteStore
from noughts.server.store.index_updates import Indexer
from noughts.server.store.live_games import LiveGameStore
from noughts.server.store.membership import Membership
from noughts.server.store.memories import MemoryStore
from noughts.server.store.moderation import ModerationStore
from noughts.server.store.nodes import NodeStore
from noughts.server.store.orders import OrderStore
from noughts.server.store.phrases import PhraseStore
from noughts.server.store.presence import PresenceStore, WatcherStore
from noughts.server.store.quotas import QuotaStore
from noughts.server.store.ratings import RatingStore
from noughts.server.store.reader import Reader
from noughts.server.store.seeks import SeekStore
from noughts.server.store.stats import StatsStore
from noughts.server.store.tournaments import TournamentStore
from noughts.server.store.turns import TurnStore
from noughts.server.tasks import Tasks


class App:
    def __init__(
        self,
        settings: Settings,
        address: Address,
        plugins: Served,
        hook_time_limit: AbstractContextManager[object],
        static: Path,
        views: Collection[str],
        port: int,
    ) -> None:
        bus, clock, quotas = Bus(), RealmClock(), Quotas(settings)
        self.tasks = tasks = Tasks()
        bus.subscribe(GameEnded, lambda event: metrics.endings.append(event.end.reason))

        # game/
        positions, deadlines = Positions(plugins.rules, hook_time_limit), Deadlines(settings)
        catalog = Catalog(plugins, positions, settings.computer_wait, bus)
        names = NameRules(settings, catalog.engine_names)

        # store/
        batcher = Batcher(settings, clock, bus)
        self.membership = Membership(settings, address, batcher, bus)
        reader = Reader(batcher, bus)
        self.thinking = thinking = Thinking(settings, plugins, clock, tasks, bus)
        quick = [pair for pair in plugins.pairs() if thinking.has_odds(*pair)]
        indexer = Indexer(settings, deadlines, quick)
        stats, live_games = StatsStore(batcher, reader), LiveGameStore(batcher, reader)
        watchers, presence_store = WatcherStore(batcher, reader), PresenceStore(batcher, reader)
        logs = TournamentStore(batcher, reader, settings)
        accounts, orders = AccountStore(batcher, settings), OrderStore(batcher)
        moderation_store = ModerationStore(batcher, reader)

        # live/
        players: dict[str, LocalPlayer] = {}
        self._cache = cache = Cache(players, positions, bus)
        broadcast = Broadcast(cache, players, clock, bus, ms(settings.first_move_time))
        games, ratings = GameStore(batcher, reader), RatingStore(batcher, reader)
        commits = Commits(
            games, ratings, indexer, cache, broadcast, clock, bus, catalog.with_versions
        )
        presence = Presence(presence_store, players, cache, broadcast, clock, bus)
        Values(thinking, cache, clock, tasks, bus)
        Notes(cache, bus)
        counts = WatcherCounts(watchers, cache, broadcast, bus)
        spectators = Spectators(watchers, cache, broadcast, counts, bus, settings.max_watched)
        ChallengeNotices(players, clock, ms(settings.challenge_time), bus)
        tournaments = Tournaments(logs, bus)
        passwords = PasswordChecks(accounts, quotas)
        announcements = Announcements(orders, bus)

        # jobs/
        due = DueStore(batcher, reader, ms(settings.node_timeout))
        deadline_job = DeadlineJob(
            due, presence_store, commits, deadlines, indexer, clock, tasks, bus
        )
        turn_store = TurnStore(batcher, reader)
        memories = Memories(MemoryStore(batcher), thinking, bus)
        turns = EngineTurns(settings, turn_store, thinking, memories, commits, clock, tasks, bus)
        replies = QuickReplies(
            settings.engine_pause, indexer, thinking, commits, cache, positions, clock, tasks
        )
        queue = TurnQueue(
            plugins.pairs, turn_store, thinking, turns, replies, memories, clock, tasks, bus
        )
        busy = BusyNotices(settings, turn_store, queue, cache, broadcast, clock, bus)
        analyses = Analyses(AnalysisStore(batcher), thinking, clock)
        computer = ComputerOpponent(stats, commits, catalog, clock, tasks)
        seeks = SeekStore(batcher, reader)
        self._matchmaking = Matchmaking(settings, seeks, commits, computer, clock, bus)
        exhibitions = Exhibitions(live_games, stats, commits, catalog, clock, settings.tv_linger)
        tv = Tv(settings, live_games, presence_store, exhibitions, cache, spectators, clock)
        lobby = Lobby(live_games, positions)
        activity = Activity(ActivityStore(batcher), tv, positions)
        polling = Polling(lobby, tv, activity, exhibitions, bus)
        steps = TournamentSteps(settings, logs, tournaments, commits, catalog, clock, tasks, bus)
        pages = TournamentPages(tournaments, live_games, positions, clock, bus)
        notices = EntrantNotices(tournaments, players, clock, bus)
        moderation = Moderation(
            moderation_store, stats, logs, tournaments, commits, presence, names, clock
        )
        order_job = Orders(orders, moderation, announcements, tasks, bus)
        shared_quotas = SharedQuotas(settings, QuotaStore(batcher), quotas, bus)

        # handlers/
        invites = InviteStore(batcher)
        finder = TournamentFinder(logs, tournaments, pages, quotas)
        stats_commands = StatsCommands(stats, presence_store, catalog, positions)
        table = routes(
            presence.begin,
            SignInCommands(accounts, presence, commits, positions, passwords, names, quotas),
            AccountCommands(accounts, moderation_store, presence, commits, passwords, names),
            CreateCommand(commits, stats, catalog, clock),
            GameCommands(commits, broadcast, invites, presence_store, catalog, players, quotas),
            ChallengeCommands(ChallengeStore(batcher), stats, commits, catalog),
            AnalysisCommands(thinking, analyses, commits, cache, positions, clock),
            SpectatingCommands(commits, spectators),
            PhraseCommands(PhraseStore(batcher), commits, players, bus),
            SiteCommands(settings, catalog, port, bus),
            SeekCommands(catalog, self._matchmaking, commits),
            LobbyCommands(catalog, lobby, tv, activity, polling),
            stats_commands,
            TournamentCommands(
                logs,
                tournaments,
                finder,
                steps,
                notices,
                catalog,
                names,
                clock,
                settings.max_entrants,
            ),
            StandingsCommands(logs, tournaments, finder, pages, notices, live_games, catalog),
        )

        # api/
        resources = Resources(
            live_games, stats, accounts, tournaments, stats_commands, names, clock
        )
        api = Router(resources, quotas)

        # net/
        self._dispatcher = Dispatcher(settings, table, presence.sign_out, quotas, tasks)
        site = Site(static, views, self.trouble, settings, api.respond)
        self.listener = Listener(
            settings,
            self._dispatcher,
            site,
            quotas.connections,
            lambda: batcher.is_open,
            presence.silence_changed,
        )
        bus.subscribe(ForEveryone, lambda event: self.listener.send_to_all(event.message))
        Restores(self.listener.connections, bus)
        isolation = Isolation(settings, NodeStore(batcher).count, self.listener.send_away)

        self.jobs = (
            deadline_job.run,
            queue.run,
            turns.run,
            memories.run,
            catalog.follow_folder,
            busy.run,
            polling.run,
            steps.run,
            pages.run,
            notices.run,
            order_job.run,
            announcements.run,
            shared_quotas.share_rates,
            shared_quotas.share_connections,
            partial(keep_guests, accounts, players, settings.guest_expiry),
            self.listener.sweep,
            isolation.run,
        )
        """To be kept running for as long as the server is."""

    def trouble(self) -> str | None:
        """Why this server should be sent no clients, if there is a reason."""
        stopping = self._dispatcher.is_draining
        return "The server is stopping" if stopping else self.membership.trouble()

    def measure(self) -> None:
        metrics.count_latest()
        metrics.GAMES.set(len(self._cache.entries))
        metrics.SEEKERS.set(len(self._matchmaking.waiting))
        metrics.TASKS.set(len(self.tasks))
        metrics.READY.set(self.trouble() is None)
