"""What the solver has to say: hints, the live value for watchers, and the analysis of a game."""

from contextlib import suppress

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.protocol import Refused, commands, events, replies
from noughts.server.catalog import Catalog
from noughts.server.games import again, play
from noughts.server.games.game import Game
from noughts.server.games.positions import Positions
from noughts.server.games.rooms import Room, Rooms
from noughts.server.games.table import Table
from noughts.server.games.watching import Watching
from noughts.server.session import Message, Session
from noughts.server.tasks import Tasks


def is_secret(game: Game) -> bool:
    """Whether knowing the best move could help a person to rating points."""
    people = any(seat and seat.kind == "human" for seat in game.seats)
    return game.rated and game.status != "over" and people


class Values:
    """Sends watchers the value of the latest position, skipping any that it is too slow for."""

    def __init__(self, pool: Pool, tasks: Tasks) -> None:
        self._pool = pool
        self._tasks = tasks
        self._unsolved: set[str] = set()
        self._owed: dict[Room, set[Session] | None] = {}
        """Rooms being worked on, and who is yet to be told: some sessions, or `None` for all."""

    def announce(self, room: Room, only: tuple[Session, ...] | None = None) -> None:
        if not room.watchers or not room.state:
            return
        if room.state.game.variant in self._unsolved or is_secret(room.state.game):
            return
        if room not in self._owed:
            self._owed[room] = set()
            self._tasks.spawn(self._tell(room))
        if only is None:
            self._owed[room] = None
        elif (owed := self._owed[room]) is not None:
            owed.update(only)

    async def _tell(self, room: Room) -> None:
        try:
            with suppress(EngineFailed, VariantFailed):
                while room.state and room.watchers:
                    game = room.state.game
                    value = await self._pool.value(game.variant, game.history)
                    if value is None:
                        self._unsolved.add(game.variant)
                        return
                    if room.state and room.state.game.seq == game.seq:
                        self._send(room, game, value.winner, value.moves)
                        return
        finally:
            del self._owed[room]

    def _send(self, room: Room, game: Game, winner: int | None, moves: int) -> None:
        message = Message.of(events.Value(game=game.id, seq=game.seq, winner=winner, moves=moves))
        owed, watchers = self._owed[room], room.watchers or set()
        for session in watchers if owed is None else owed & watchers:
            session.send(message)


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
