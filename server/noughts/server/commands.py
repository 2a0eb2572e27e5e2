"""Every command: its handler, and how `net/dispatcher.py` treats it."""

from noughts.protocol import commands
from noughts.server.handlers.accounts import AccountCommands
from noughts.server.handlers.analysis import AnalysisCommands
from noughts.server.handlers.games import GameCommands
from noughts.server.handlers.lobby import LobbyCommands
from noughts.server.handlers.spectating import SpectatingCommands
from noughts.server.handlers.stats import StatsCommands
from noughts.server.net.route import Route


def routes(
    accounts: AccountCommands,
    games: GameCommands,
    analysis: AnalysisCommands,
    spectating: SpectatingCommands,
    lobby: LobbyCommands,
    stats: StatsCommands,
) -> dict[type[commands.Command], Route]:
    return {
        commands.Hello: Route(accounts.hello, needs_player=False, replies_itself=True),
        commands.Ping: Route(accounts.ping, needs_player=False),
        commands.Rename: Route(accounts.rename),
        commands.Transfer: Route(accounts.transfer, makes_record=True),
        commands.Create: Route(games.create, makes_record=True),
        commands.Join: Route(games.join),
        commands.Move: Route(games.move),
        commands.Resign: Route(games.resign),
        commands.Abort: Route(games.abort),
        commands.Rematch: Route(games.rematch, makes_record=True),
        commands.Undo: Route(games.undo, makes_record=True),
        commands.Hint: Route(analysis.hint, slow=True),
        commands.Analysis: Route(analysis.analysis, slow=True),
        commands.Watch: Route(spectating.watch),
        commands.Unwatch: Route(spectating.unwatch),
        commands.Catalog: Route(lobby.catalog, needs_player=False),
        commands.Seek: Route(lobby.seek),
        commands.Unseek: Route(lobby.unseek),
        commands.WatchLobby: Route(lobby.watch_lobby),
        commands.UnwatchLobby: Route(lobby.unwatch_lobby),
        commands.WatchTv: Route(lobby.watch_tv),
        commands.UnwatchTv: Route(lobby.unwatch_tv),
        commands.Scoreboard: Route(stats.scoreboard),
        commands.Leaderboard: Route(stats.leaderboard),
        commands.Profile: Route(stats.profile),
        commands.History: Route(stats.history),
    }
