"""The commands that ask the solver: hints, and the analysis of a finished game."""

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.protocol import Refused, commands, replies
from noughts.server.catalog import Catalog
from noughts.server.games import again, play
from noughts.server.games.positions import Positions
from noughts.server.games.rooms import Rooms
from noughts.server.games.table import Table
from noughts.server.games.values import is_secret
from noughts.server.games.watching import Watching
from noughts.server.session import Session


class Advice:
    def __init__(
        self,
        pool: Pool,
        table: Table,
        rooms: Rooms,
        watching: Watching,
        positions: Positions,
        catalog: Catalog,
    ) -> None:
        self._pool = pool
        self._table = table
        self._rooms = rooms
        self._watching = watching
        self._positions = positions
        self._catalog = catalog

    async def hint(self, session: Session, command: commands.Hint) -> replies.Hint:
        player = session.player.id
        self._forbid_during_rated_game(session)
        state = await self._table.load(command.game)
        game = state.game
        play.seat_of(game, player)
        again.require_casual(game, "Hints are given")
        play.require_playing(game)
        self._catalog.require_position(state)
        try:
            hint = await self._pool.hint(game.variant, game.history)
        except (EngineFailed, VariantFailed):
            raise Refused("unavailable", "No hint could be worked out for this game.") from None
        return replies.Hint(seq=game.seq, move=hint.move, reason=hint.reason, text=hint.text)

    async def analysis(self, session: Session, command: commands.Analysis) -> replies.Analysis:
        self._forbid_during_rated_game(session)
        game = (await self._watching.open(session, command.game)).game
        if game.status != "over":
            raise Refused("forbidden", "A game can be analysed once it is over.")
        try:
            solved = await self._pool.analyse(game.variant, game.history)
        except (EngineFailed, VariantFailed):
            solved = None
        steps = []
        for number, move in enumerate((None, *game.history)):
            rows, regions = self._positions.picture(game.variant, game.history[:number])
            judged = solved.moves[number - 1] if solved and number else None
            value = judged.value if judged else solved and solved.start
            step = replies.Step(
                rows=rows,
                regions=regions,
                move=move,
                value=replies.Value(winner=value.winner, moves=value.moves) if value else None,
                verdict=judged.verdict if judged else None,
                best=judged.best if judged else (),
            )
            steps.append(step)
        losing = solved.losing_move if solved else None
        return replies.Analysis(
            solved=solved is not None,
            steps=tuple(steps),
            losing_move=None if losing is None else losing + 1,
        )

    def _forbid_during_rated_game(self, session: Session) -> None:
        # Otherwise the position could be copied onto a second board, and solved there.
        for game in session.player.games:
            if (state := self._rooms.state(game)) and is_secret(state.game):
                raise Refused("forbidden", "Hints and analysis wait until your rated game is over.")
