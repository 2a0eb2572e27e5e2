"""Every command: its handler, and how `net/dispatcher.py` treats it."""

from collections.abc import Callable
from typing import Any

from noughts.protocol import commands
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
from noughts.server.handlers.tournaments import TournamentCommands
from noughts.server.net.route import AsyncHandler, Route
from noughts.server.session import Session


def routes(
    begin: Callable[[Session], None],
    sign_in: SignInCommands,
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
    def for_anyone(handler: AsyncHandler, **traits: bool) -> Route:
        """It needs no player, and its connection is no longer expected to say hello."""

        async def handle(session: Session, command: commands.Command) -> Any:
            try:
                return await handler(session, command)
            finally:
                begin(session)

        return Route(handle, needs_player=False, **traits)

    return {
        commands.Hello: Route(sign_in.hello, needs_player=False, replies_itself=True),
        commands.Ping: for_anyone(sign_in.ping),
        commands.Rename: Route(accounts.rename),
        commands.Transfer: Route(sign_in.transfer, makes_record=True),
        commands.Register: Route(accounts.register),
        commands.ChangePassword: Route(accounts.change_password),
        commands.SignOut: Route(sign_in.sign_out),
        commands.SignOutOthers: Route(sign_in.sign_out_others),
        commands.DeleteAccount: Route(accounts.delete_account),
        commands.Create: Route(creating.create, makes_record=True),
        commands.Join: Route(games.join),
        commands.Decline: Route(challenges.decline),
        commands.SetChallenges: Route(challenges.set_challenges),
        commands.Bots: for_anyone(challenges.bots, costly=True),
        commands.Move: Route(games.move),
        commands.Resign: Route(games.resign),
        commands.Abort: Route(games.abort),
        commands.Rematch: Route(games.rematch, makes_record=True),
        commands.Undo: Route(games.undo, makes_record=True),
        commands.Hint: Route(analysis.hint, slow=True),
        commands.Analysis: for_anyone(analysis.analysis, slow=True),
        commands.Watch: for_anyone(spectating.watch),
        commands.Unwatch: for_anyone(spectating.unwatch),
        commands.Say: Route(phrases.say),
        commands.Catalog: for_anyone(site.catalog),
        commands.QrCode: for_anyone(site.qr_code, costly=True),
        commands.Seek: Route(seeks.seek, makes_record=True),
        commands.Unseek: Route(seeks.unseek),
        commands.AcceptSeek: Route(seeks.accept_seek, makes_record=True),
        commands.WatchLobby: for_anyone(lobby.watch_lobby),
        commands.UnwatchLobby: for_anyone(lobby.unwatch_lobby),
        commands.WatchTv: for_anyone(lobby.watch_tv),
        commands.NextTv: for_anyone(lobby.next_tv, costly=True),
        commands.UnwatchTv: for_anyone(lobby.unwatch_tv),
        commands.WatchActivity: for_anyone(lobby.watch_activity),
        commands.UnwatchActivity: for_anyone(lobby.unwatch_activity),
        commands.Scoreboard: Route(stats.scoreboard),
        commands.Leaderboard: for_anyone(stats.leaderboard),
        commands.Profile: for_anyone(stats.profile),
        commands.History: for_anyone(stats.history),
        commands.RatingHistory: for_anyone(stats.rating_history, costly=True),
        commands.CreateTournament: Route(tournaments.create, makes_record=True),
        commands.JoinTournament: Route(tournaments.join, makes_record=True),
        commands.PauseTournament: Route(tournaments.pause),
        commands.LeaveTournament: Route(tournaments.leave),
        commands.StartTournament: Route(tournaments.start),
        commands.EndTournament: Route(tournaments.end),
        commands.RemoveEntrant: Route(tournaments.remove),
        commands.Tournaments: for_anyone(standings.lists, costly=True),
        commands.WatchTournament: for_anyone(standings.watch),
        commands.UnwatchTournament: for_anyone(standings.unwatch),
        commands.Crosstable: for_anyone(standings.crosstable, costly=True),
        commands.TournamentGames: for_anyone(standings.games, costly=True),
        commands.ExportTournament: for_anyone(standings.export, costly=True),
    }
