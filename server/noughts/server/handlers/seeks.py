"""The commands that find an opponent for a rated game."""

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.game import rematches
from noughts.server.game.clocks import USUAL_CLOCK, new_clock
from noughts.server.game.model import Clock
from noughts.server.jobs.matchmaking import Matchmaking
from noughts.server.live.commit import Commits
from noughts.server.session import Answer, LocalPlayer, Session


class SeekCommands:
    def __init__(self, catalog: Catalog, matchmaking: Matchmaking, commits: Commits) -> None:
        self._catalog = catalog
        self._matchmaking = matchmaking
        self._commits = commits

    def seek(self, session: Session, command: commands.Seek, answer: Answer) -> None:
        variants = list(dict.fromkeys(map(self._catalog.playable_variant, command.variants)))
        if session.player.offers:
            self._withdraw_offers(session.player)
        self._matchmaking.seek(session, variants, _clock(command.clock), command.computer, answer)

    async def unseek(self, session: Session, command: commands.Unseek) -> replies.MaybeGame:
        return replies.MaybeGame(game=await self._matchmaking.cancel(session))

    async def accept_seek(self, session: Session, command: commands.AcceptSeek) -> replies.Opened:
        player, variant = session.player, self._catalog.playable_variant(command.variant)
        clock = _clock(command.clock)
        game = await self._matchmaking.accept(player.public(), command.player, variant, clock)
        self._withdraw_offers(player)
        return replies.Opened(game=game)

    def _withdraw_offers(self, player: LocalPlayer) -> None:
        """Someone who looks for a new opponent must not be pulled back to an old one."""
        for game in player.offers:
            self._commits.change(
                game, lambda state, _: rematches.withdraw(state.game, player.id), None, _ignore
            )


def _clock(control: commands.TimeControl | None) -> Clock:
    return new_clock(control) if control else USUAL_CLOCK


def _ignore(result: object) -> None:
    """If Redis is failing, so does the seek itself."""
