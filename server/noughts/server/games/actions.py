"""The commands that start, end and restart games."""

import random
from functools import partial

from msgspec.structs import replace

from noughts.protocol import Refused, commands, replies
from noughts.server.catalog import Catalog
from noughts.server.codes import new_code, read_code, spell_out
from noughts.server.games import again, play
from noughts.server.games.game import Clock, Game, Seat
from noughts.server.games.state import State
from noughts.server.games.table import Table
from noughts.server.games.timing import ms
from noughts.server.players.roster import Roster
from noughts.server.quotas import Quotas
from noughts.server.session import Session
from noughts.server.store.store import Store


def new_clock(control: commands.TimeControl) -> Clock:
    return Clock.new(ms(control.initial), round(control.increment * 1000))


def opened(game: Game, player: str) -> replies.Opened:
    mine = game.invite and player in game.players
    return replies.Opened(game=game.id, invite=spell_out(game.invite or "") if mine else None)


class Actions:
    def __init__(
        self, store: Store, table: Table, catalog: Catalog, roster: Roster, quotas: Quotas
    ) -> None:
        self._store = store
        self._table = table
        self._catalog = catalog
        self._present = roster.present
        self._quotas = quotas

    async def create(self, session: Session, command: commands.Create) -> replies.Opened:
        variant = self._catalog.variant(command.variant)
        own = session.player.seat()
        other: Seat | None = None
        if command.opponent == "engine":
            other = self._catalog.engine_seat(self._catalog.engine(command.engine, variant))
        elif command.opponent == "self":
            other = own
        seat = random.randrange(2) if command.seat == "random" else command.seat
        game = Game(
            new_code(),
            variant,
            command.opponent,
            "playing" if other else "waiting",
            started=0,
            moved_at=self._store.clock.now(),
            clock=new_clock(command.clock) if command.clock else None,
            private=command.private or command.opponent == "self",
            invite=None if other else new_code(12),
            seats=(other, own) if seat else (own, other),
        )
        if not await self._table.create(game):
            raise Refused("unavailable", "The game could not be created. Try again.")
        return opened(game, own.id)

    async def join(self, session: Session, command: commands.Join) -> replies.Opened:
        seat = session.player.seat()
        with self._quotas.guess(session.address):
            found = await self._store.invite(read_code(command.invite))
            if found is None:
                raise Refused("not_found", "That invite is unknown. It may have expired.")

        def decide(state: State, now: int) -> Game:
            self._catalog.require_position(state)
            return play.join(state.game, seat, now)

        return opened(await self._table.change(found, decide), seat.id)

    async def resign(self, session: Session, command: commands.Resign) -> None:
        player = session.player.id
        await self._table.change(command.game, lambda s, now: play.resign(s.game, player, now))

    async def abort(self, session: Session, command: commands.Abort) -> None:
        player = session.player.id
        await self._table.change(command.game, lambda s, now: play.abort(s.game, player, now))

    async def rematch(self, session: Session, command: commands.Rematch) -> replies.MaybeGame:
        decide = partial(self.decide_rematch, session.player.id, command)
        return replies.MaybeGame(game=(await self._table.change(command.game, decide)).rematch)

    def decide_rematch(
        self, player: str, command: commands.Rematch, state: State, now: int
    ) -> again.Change:
        game, spawn = again.rematch(state.game, player, command.accept, new_code(), now)
        return game, spawn and self._renamed(self._catalog.checked(spawn))

    async def undo(self, session: Session, command: commands.Undo) -> replies.Opened:
        player, new_id = session.player.id, new_code()
        game = await self._table.change(
            command.game, lambda s, now: again.undo(s.game, player, command.seq, new_id, now)
        )
        return replies.Opened(game=game.fork or game.id)

    def _renamed(self, game: Game) -> Game:
        """A new game under its players' present names, as far as this node knows them."""
        first, second = (
            presence.seat() if seat and (presence := self._present.get(seat.id)) else seat
            for seat in game.seats
        )
        return replace(game, seats=(first, second))
