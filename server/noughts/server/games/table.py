"""Commit, then tell: every change to a game is decided here, stored, and only then shown."""

import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Literal

from msgspec.structs import replace

from noughts.plugins import VariantFailed
from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.games import play
from noughts.server.games.again import Change
from noughts.server.games.effects import Indexer
from noughts.server.games.game import Game, pack
from noughts.server.games.positions import Positions
from noughts.server.games.rooms import Rooms
from noughts.server.games.state import State, read_state, state_of
from noughts.server.players.ratings import Ratings
from noughts.server.store.shapes import Effects, Write
from noughts.server.store.store import Objection, Store

Decide = Callable[[State, int], Game | Change]
"""Takes the latest state and the time. Called again after each conflict, so it must be pure."""

_ATTEMPTS = 50


class Table:
    def __init__(
        self, store: Store, rooms: Rooms, positions: Positions, indexer: Indexer, ratings: Ratings
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._positions = positions
        self._indexer = indexer
        self._ratings = ratings
        self.on_engine_turn: Callable[[Game], None] = lambda game: None
        self.on_deadline: Callable[[int], None] = lambda due: None

    async def load(self, game: str) -> State:
        record = await self._store.load(game)
        if record is None:
            raise Refused("not_found", "There is no such game. It may have expired.")
        return read_state(record, self._rooms.state(game), self._positions)

    def trusted(self, game: str) -> State | None:
        """The cached state, unless it has a clock and this node is unsure of the time."""
        state = self._rooms.state(game)
        return None if state and state.game.clock and not self._store.clock.is_fresh() else state

    async def create(self, game: Game, ticket: str | None = None) -> bool:
        """Store a new game. False if its condition, a ticket or a free stage, no longer holds."""
        state, write = await self._prepare_new(game)
        if ticket and write.effects:
            write.effects["start"]["ticket"] = ticket
        return await self._commit([(state, write)])

    async def change(self, game: str, decide: Decide) -> Game:
        """Apply `decide` to a game, as often as it takes, and return the game as it then is."""
        cached = self.trusted(game)
        for _ in range(_ATTEMPTS):
            state = cached or await self.load(game)
            try:
                new, spawn = self._decide(state, decide)
            except Refused:
                if cached is None:
                    raise
            else:
                if new is not state.game:
                    if (saved := await self.save(state, new, spawn)) is not None:
                        return saved
                    if (cached := self.trusted(game)) is not state:
                        continue  # What got in first has reached the cache by now.
                elif cached is None:
                    return new
            # The cache may be a moment behind, so it can allow a change but never rule one out.
            cached = None
        raise Refused("unavailable", "This game is changing too quickly. Try again.")

    async def save(
        self, state: State, new: Game, spawn: Game | None = None, extra: Effects | None = None
    ) -> Game | None:
        """Replace `state` with `new`, or return `None` if something else changed first."""
        extra = extra or {}
        rates = earns_ratings(state.game, new)
        turn: AbstractAsyncContextManager[None] = (
            self._ratings.turn(new) if rates else nullcontext()
        )
        async with turn:
            if rates:
                new, extra["ratings"] = await self._ratings.settle(new)
            changes = [self.prepare(state, new, extra)]
            if spawn:
                changes.append(await self._prepare_new(spawn))
            return new if await self._commit(changes) else None

    def prepare(
        self, old: State | None, new: Game, extra: Effects | None = None
    ) -> tuple[State, Write]:
        if old is None:
            new = replace(new, started=int(time.time()))
        effects = self._indexer.effects(old.game if old else None, new)
        if extra:
            effects.update(extra)
        state = state_of(new, pack(new), old, self._positions)
        return state, write_of(old, state, effects)

    def committed(self, state: State, write: Write) -> None:
        if write.new != write.old:
            self._rooms.show(state)
        if write.effects:
            self.follow_up(state.game, write.effects)

    def follow_up(self, game: Game, effects: Effects) -> None:
        """Set going whatever a committed change calls for."""
        if due := effects.get("due"):
            self.on_deadline(due)
        if "turns" in effects and game.engine_to_move:
            self.on_engine_turn(game)
        if "finish" in effects and game.end:
            metrics.GAMES_ENDED.labels(game.end.reason).inc()

    def _decide(self, state: State, decide: Decide) -> Change:
        now = self._store.clock.now()
        try:
            decision = decide(state, now)
        except VariantFailed:
            return play.aborted(state.game, now), None
        return (decision, None) if isinstance(decision, Game) else decision

    async def _prepare_new(self, game: Game) -> tuple[State, Write]:
        if game.rated:
            game = await self._ratings.show_on_seats(game)
        state, write = self.prepare(None, game)
        if state.position is None:
            raise self._positions.missing(game.variant)
        return state, write

    async def _commit(self, changes: list[tuple[State, Write]]) -> bool:
        def tell() -> None:
            for state, write in changes:
                self.committed(state, write)

        objection = await self._store.save([write for _, write in changes], tell)
        if objection and objection.why != "conflict":
            raise _refusal(objection, *changes[-1])
        return objection is None


def seat_ids(game: Game) -> tuple[str | None, str | None]:
    first, second = game.seats
    return first.id if first else None, second.id if second else None


def write_of(old: State | None, new: State, effects: Effects) -> Write:
    was: bytes | Literal[False] = old.record if old else False
    return Write(new.game.id, was, new.record, *seat_ids(new.game), effects or None)


def earns_ratings(old: Game, new: Game) -> bool:
    return new.end is not None and old.end is None and new.rated and new.end.reason != "aborted"


def _refusal(objection: Objection, state: State, write: Write) -> Refused:
    name = next(seat.name for seat in state.game.seats if seat and seat.id == objection.player)
    if objection.why == "busy":
        return Refused("forbidden", f"{name} is already in another rated game.")
    limit = write.effects and write.effects["start"]["limit"]
    return Refused(
        "rate_limited", f"{name} has {limit} unfinished games, which is the limit. End one first."
    )
