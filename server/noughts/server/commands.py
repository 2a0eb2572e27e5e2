"""Every command: its handler, and how `net/dispatcher.py` treats it."""

from noughts.protocol import commands
from noughts.server.handlers.accounts import AccountCommands
from noughts.server.handlers.analysis import AnalysisCommands
from noughts.server.handlers.challenges import ChallengeCommands
from noughts.server.handlers.creating import CreateCommand
from noughts.server.handlers.games import GameCommands
from noughts.server.handlers.lobby import LobbyCommands
from noughts.server.handlers.phrases import PhraseCommands
from noughts.server.handlers.seeks import SeekCommands
from noughts.server.handlers.site import SiteCommands
from noughts.server.handlers.spectating import SpectatingCommands
from noughts.server.handlers.standings import StandingsCommands
from noughts.server.handlers.stats import StatsCommands
from noughts.server.handlers.tournaments import TournamentCommands
from noughts.server.net.route import Route


def routes(
    accounts: AccountCommands,
    creating: CreateCommand,
    games: GameCommands,
    challenges: ChallengeCommands,
    analysis: AnalysisCommands,
    spectating: SpectatingCommands,
    phrases: PhraseCommands,
    site: SiteCommands,
    seeks: SeekCommands,
    lobby: LobbyCommands,
    stats: StatsCommands,
    tournaments: TournamentCommands,
    standings: StandingsCommands,
) -> dict[type[commands.Command], Route]:
    return {
        commands.Hello: Route(accounts.hello, needs_player=False, replies_itself=True),
        commands.Ping: Route(accounts.ping, needs_player=False),
        commands.Rename: Route(accounts.rename),
        commands.Transfer: Route(accounts.transfer, makes_record=True),
        commands.Create: Route(creating.create, makes_record=True),
        commands.Join: Route(games.join),
        commands.Decline: Route(challenges.decline),
        commands.SetChallenges: Route(challenges.set_challenges),
        commands.Bots: Route(challenges.bots, costly=True),
        commands.Move: Route(games.move),
        commands.Resign: Route(games.resign),
        commands.Abort: Route(games.abort),
        commands.Rematch: Route(games.rematch, makes_record=True),
        commands.Undo: Route(games.undo, makes_record=True),
        commands.Hint: Route(analysis.hint, slow=True),
        commands.Analysis: Route(analysis.analysis, slow=True),
        commands.Watch: Route(spectating.watch),
        commands.Unwatch: Route(spectating.unwatch),
        commands.Say: Route(phrases.say),
        commands.Catalog: Route(site.catalog, needs_player=False),
        commands.QrCode: Route(site.qr_code, costly=True),
        commands.Seek: Route(seeks.seek),
        commands.Unseek: Route(seeks.unseek),
        commands.AcceptSeek: Route(seeks.accept_seek, makes_record=True),
        commands.WatchLobby: Route(lobby.watch_lobby),
        commands.UnwatchLobby: Route(lobby.unwatch_lobby),
        commands.WatchTv: Route(lobby.watch_tv),
        commands.NextTv: Route(lobby.next_tv, costly=True),
        commands.UnwatchTv: Route(lobby.unwatch_tv),
        commands.WatchActivity: Route(lobby.watch_activity),
        commands.UnwatchActivity: Route(lobby.unwatch_activity),
        commands.Scoreboard: Route(stats.scoreboard),
        commands.Leaderboard: Route(stats.leaderboard),
        commands.Profile: Route(stats.profile),
        commands.History: Route(stats.history),
        commands.RatingHistory: Route(stats.rating_history, costly=True),
        commands.CreateTournament: Route(tournaments.create, makes_record=True),
        commands.JoinTournament: Route(tournaments.join, makes_record=True),
        commands.PauseTournament: Route(tournaments.pause),
        commands.LeaveTournament: Route(tournaments.leave),
        commands.StartTournament: Route(tournaments.start),
        commands.EndTournament: Route(tournaments.end),
        commands.RemoveEntrant: Route(tournaments.remove),
        commands.Tournaments: Route(standings.lists, costly=True),
        commands.WatchTournament: Route(standings.watch),
        commands.UnwatchTournament: Route(standings.unwatch),
        commands.Crosstable: Route(standings.crosstable, costly=True),
        commands.TournamentGames: Route(standings.games, costly=True),
        commands.ExportTournament: Route(standings.export, costly=True),
    }
