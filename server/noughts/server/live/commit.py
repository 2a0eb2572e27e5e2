"""The one write path. Every change to a game goes through these methods, in this order:

- `_read` takes the game from the cache, or from Redis
- `_decide` runs a transition from `game/` on it
- `_rate` reads and applies the players' ratings, if a rated game begins or ends
- `_write` stores the result, on condition that Redis still has the record that was read
- `_written` sends the new state to clients, and the change's events to the bus

If another write got in first, the change starts again at `_read`. The steps are joined by
callbacks, which saves a task and a future for each move.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from functools import partial
from types import MethodType
from typing import Any, cast

from msgspec import Struct

from noughts.protocol import Refused
from noughts.rules._progress import only_fills
from noughts.server.bus import Bus
from noughts.server.game.change import Change, GameEvent, change_from
from noughts.server.game.model import Game
from noughts.server.game.ratings import lacks_ratings, rate
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache, State
from noughts.server.live.events import ReviewDue
from noughts.server.session import server_fault
from noughts.server.store.clock import RealmClock
from noughts.server.store.games import GameStore, refusal_for, write_of
from noughts.server.store.index_updates import Indexer
from noughts.server.store.ratings import RatingStore, StoredRating
from noughts.server.store.records import Record, pack
from noughts.server.store.script_args import RatingChange, Updates
from noughts.server.tasks import awaitable

log = logging.getLogger("noughts.games")

Decide = Callable[[State, int], Change]
"""Takes the latest state and the time. It is called again after a conflict, so it must be pure."""
Reply = Callable[[State, bool], Any]
"""Makes a command's result from the game as it now is, and whether the command changed it."""
Extra = Callable[[Game], Updates]
"""Adds to a write's updates. With it, the write is made even if the game is unchanged."""

_ATTEMPTS = 50
_ATTEMPTS_AT_ONCE = 3
_PAUSE = 0.004


class _Commit(Struct, gc=False):
    """One command on its way through the steps."""

    game: str
    decide: Decide | None
    """`None` for a new game."""
    reply: Reply | None
    answer: Callable[[Any], None]
    extra: Extra | None
    attempts: int = 0
    old: State | None = None
    new: State | None = None
    spawn: State | None = None
    events: tuple[GameEvent, ...] = ()
    due: int | None = None


class Commits:
    def __init__(
        self,
        games: GameStore,
        ratings: RatingStore,
        indexer: Indexer,
        cache: Cache,
        broadcast: Broadcast,
        clock: RealmClock,
        bus: Bus,
        with_versions: Callable[[Game], Game],
    ) -> None:
        """`with_versions` ties a new game to the present versions of its plugins."""
        self._with_versions = with_versions
        self._games = games
        self._ratings = ratings
        self._indexer = indexer
        self._cache = cache
        self._broadcast = broadcast
        self._clock = clock
        self._bus = bus
        self._writing: dict[str, State] = {}
        """States on their way to Redis. A command that follows builds on one, and so does not
        conflict with it. Both players often ask for a rematch in the same moment."""

    def change(
        self,
        game: str,
        decide: Decide,
        reply: Reply | None,
        answer: Callable[[Any], None],
        extra: Extra | None = None,
    ) -> None:
        """Change a game. `answer` is called once, later, with what `reply` gives or a `Refused`."""
        self._read(_Commit(game, decide, reply, answer, extra))

    def create(self, game: Game, answer: Callable[[Any], None], extra: Extra | None = None) -> None:
        """Store a new game. `answer` gets `None` or a `Refused`, `stale` if `extra` is not met."""
        try:
            game = self._with_versions(game)
            self._rate(_Commit(game.id, None, None, answer, extra), change_from(None, game))
        except Refused as refusal:
            asyncio.get_running_loop().call_soon(answer, refusal)

    async def change_async(self, game: str, decide: Decide, extra: Extra | None = None) -> Game:
        """Returns the game as it then is."""
        future, answer = awaitable()
        self.change(game, decide, lambda state, _: state.game, answer, extra)
        return cast(Game, await future)

    async def create_async(self, game: Game, extra: Extra | None = None) -> None:
        future, answer = awaitable()
        self.create(game, answer, extra)
        await future

    async def load(self, game: str) -> State:
        """A game as Redis has it, for a command that changes nothing."""
        future, done = awaitable(self._cache.state_of)
        self._games.load(game, done)
        return cast(State, await future)

    def _read(self, commit: _Commit) -> None:
        if cached := self._cached(commit):
            try:
                if self._decide(commit, cached):
                    return
            except Refused:
                pass
        # The cache may be a moment behind. So before a command is refused, or taken for a repeat,
        # it is decided again on the game as Redis has it.
        self._games.load(commit.game, partial(_resume, self._loaded, commit))

    def _cached(self, commit: _Commit) -> State | None:
        state = self._writing.get(commit.game) or self._cache.state(commit.game)
        if state is None or state is commit.old:  # The latter has just been found out of date.
            return None
        if state.game.clock and not self._clock.is_fresh():  # An outage may have stopped clocks.
            return None
        return state

    def _loaded(self, commit: _Commit, record: Record) -> None:
        state = self._cache.state_of(record)
        if not self._decide(commit, state):
            commit.answer(commit.reply and commit.reply(state, False))

    def _decide(self, commit: _Commit, state: State) -> bool:
        """Returns whether there is anything to write."""
        assert commit.decide
        decided = commit.decide(state, self._clock.now())
        if decided.game is state.game and commit.extra is None:
            return False
        commit.old = state
        if decided.spawn and (spawn := self._with_versions(decided.spawn)) is not decided.spawn:
            decided = change_from(state.game, decided.game, spawn)
        self._rate(commit, decided)
        return True

    def _rate(self, commit: _Commit, decided: Change) -> None:
        game = decided.spawn or decided.game
        if (game.end or not game.history) and lacks_ratings(game):
            players = [seat.id for seat in game.seats if seat]
            rated = partial(self._rated, decided)
            self._ratings.read(game.variant, players, partial(_resume, rated, commit))
        else:
            self._write(commit, decided)

    def _rated(self, decided: Change, commit: _Commit, stored: list[StoredRating]) -> None:
        before, old = [each.rating for each in stored], commit.old.game if commit.old else None
        game, after = rate(decided.spawn or decided.game, before, int(time.time()))
        changes = [
            each.change_to(new, seat, game.variant)
            for each, new, seat in zip(stored, after, filter(None, game.seats), strict=False)
        ]
        rated = change_from(old, decided.game, game) if decided.spawn else change_from(old, game)
        self._write(commit, rated, changes)

    def _write(
        self, commit: _Commit, decided: Change, ratings: list[RatingChange] | None = None
    ) -> None:
        old, game = commit.old, decided.game
        new = commit.new = old if old and old.game is game else self._state_of(game, old)
        updates = self._indexer.updates(old.game if old else None, game)
        due = updates.get("due")
        if old is None and (board := new.position.board) and not only_fills(board.variant):
            updates["upgraded"] = True  # A server of format 1 takes it that the seats alternate.
        if ratings:
            updates["ratings"] = ratings
        if commit.extra:
            updates |= commit.extra(game)
        commit.spawn = self._state_of(decided.spawn, None) if decided.spawn else None
        if commit.spawn:
            spawned = self._indexer.updates(None, commit.spawn.game)
            updates["spawn"], due = write_of(None, commit.spawn, spawned), spawned["due"]
        commit.events, commit.due = decided.events, updates.get("due") or due
        self._writing[game.id] = new
        # `MethodType` does what `partial` would, with one object where that has three.
        self._games.save(write_of(old, new, updates), MethodType(self._written, commit))

    def _state_of(self, game: Game, old: State | None) -> State:
        position = self._cache.position_of(game, old)
        if old is None:
            position.require_sound()
            return State(game, pack(game), (), position)
        return State(game, pack(game, old.unknown), old.unknown, position)

    def _written(self, commit: _Commit, result: Any) -> None:
        new = commit.new
        assert new is not None
        if self._writing.get(commit.game) is new:
            del self._writing[commit.game]
        if result is not True:
            _resume(self._rejected, commit, result)
            return
        try:
            if changed := new is not commit.old:
                self._broadcast.show(new)
            if commit.spawn:
                self._broadcast.show(commit.spawn)
            if commit.due:
                self._bus.publish(ReviewDue(commit.due))
            for event in commit.events:
                self._bus.publish(event)
            reply = commit.reply and commit.reply(new, changed)
        except Exception:
            log.exception("A change to the game %s was stored, but not sent", commit.game)
            reply = server_fault()
        commit.answer(reply)

    def _rejected(self, commit: _Commit, rejection: list[bytes]) -> None:
        commit.attempts += 1
        if rejection[0] != b"conflict" or commit.decide is None or commit.attempts == _ATTEMPTS:
            starting = commit.spawn or commit.new
            assert starting is not None
            raise refusal_for(rejection, starting.game, self._indexer.max_games)
        if commit.attempts < _ATTEMPTS_AT_ONCE:
            self._read(commit)
        else:
            # Many games of one engine can end together, and only one gets its rating each time.
            pause = random.uniform(0, _PAUSE * commit.attempts**1.5)
            again = partial(_resume, lambda commit, _: self._read(commit), commit, None)
            asyncio.get_running_loop().call_later(pause, again)


def _resume(step: Callable[[_Commit, Any], None], commit: _Commit, result: Any) -> None:
    """Go on with a result from Redis. Whatever goes wrong, the command gets its answer."""
    if isinstance(result, Refused):
        commit.answer(result)
        return
    try:
        step(commit, result)
    except Refused as refusal:
        commit.answer(refusal)
    except Exception:
        log.exception("A change to the game %s failed", commit.game)
        commit.answer(server_fault())
