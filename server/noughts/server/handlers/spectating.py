"""The commands that open and close a game for a watcher."""

from noughts.protocol import commands, replies
from noughts.server.codes import read_code
from noughts.server.game.checks import require_visible
from noughts.server.game.model import Game
from noughts.server.handlers.games import opened
from noughts.server.live.commit import Commits
from noughts.server.live.spectators import Spectators
from noughts.server.session import Session


class SpectatingCommands:
    def __init__(self, commits: Commits, spectators: Spectators) -> None:
        self._commits = commits
        self._spectators = spectators

    async def watch(self, session: Session, command: commands.Watch) -> replies.Opened:
        game = await look_up(self._commits, session, command.game)
        await self._spectators.watch(session, game, command.follow)
        return opened(game, session.player_id)

    async def unwatch(self, session: Session, command: commands.Unwatch) -> None:
        self._spectators.unwatch(read_code(command.game), [session])


async def look_up(commits: Commits, session: Session, pasted: str) -> Game:
    """The game that a client names, if it may look at it and this server can draw it."""
    player = session.player_id
    state = await commits.load(read_code(pasted))
    require_visible(state.game, player)
    state.position.require_sound()
    return state.game
