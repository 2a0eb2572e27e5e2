"""The built-in levels' replies on three by three, which cost less to draw than to queue.

That leaves out the games in which marks move, where a reply depends on the boards before.

A worker is asked once for a level's odds in a position, and each reply is then drawn from them. The
write that begins such a turn also claims it for this node (`Indexer.is_quick`). If anything here
fails, that claim runs out and the turn is queued like any other.
"""

import asyncio
from itertools import accumulate
from random import choices

from msgspec import Struct

from noughts.plugins import PluginError
from noughts.rules import Board, Move
from noughts.server.game.change import Change
from noughts.server.game.model import Game
from noughts.server.game.moves import engine_move
from noughts.server.game.positions import Positions
from noughts.server.live.cache import Cache, State
from noughts.server.live.commit import Commits
from noughts.server.live.thinking import SMALL, Thinking
from noughts.server.store.clock import RealmClock
from noughts.server.store.index_updates import Indexer
from noughts.server.tasks import Tasks

_MOST_REMEMBERED = 50_000

_Question = tuple[str, Board | None]
"""A level and a board."""
_Odds = tuple[list[Move], list[float]]
"""The moves, and their chances added up."""


class _Reply(Struct, gc=False):
    seq: int
    move: Move

    def decide(self, state: State, now: int) -> Change:
        return engine_move(state.game, state.position, self.seq, self.move, now)


class QuickReplies:
    def __init__(
        self,
        pause: float,
        indexer: Indexer,
        thinking: Thinking,
        commits: Commits,
        cache: Cache,
        positions: Positions,
        clock: RealmClock,
        tasks: Tasks,
    ) -> None:
        self._pause = pause
        self._is_quick = indexer.is_quick
        self._thinking = thinking
        self._commits = commits
        self._cache = cache
        self._positions = positions
        self._clock = clock
        self._tasks = tasks
        self._odds: dict[_Question, _Odds] = {}
        self._unknown: dict[tuple[str, str], list[tuple[_Question, Game]]] = {}
        """By level and variant, the turns for the next job."""

    def answer(self, game: Game) -> bool:
        """Answer an engine's turn that this node has just stored, if it is of this kind."""
        level = game.engine_to_move
        if level is None or not self._is_quick(game, level):
            return False
        state = self._cache.state(game.id)
        position = state.position if state and state.game is game else self._positions.of(game)
        question = level, position.board
        if odds := self._odds.get(question):
            self._reply(game, odds)
        else:
            turns = self._unknown.setdefault((level, game.variant), [])
            turns.append((question, game))
            if len(turns) == 1:
                self._tasks.spawn(self._ask(level, game.variant))
        return True

    async def _ask(self, level: str, variant: str) -> None:
        with await self._thinking.place(SMALL, self._clock.now()) as place:
            turns = self._unknown.pop((level, variant))
            histories = {question: game.history for question, game in turns}
            try:
                found = await place.odds(level, variant, list(histories.values()))
            except PluginError:
                return
        if len(self._odds) > _MOST_REMEMBERED:
            self._odds.clear()
        for question, chances in zip(histories, found, strict=True):
            self._odds[question] = list(chances), list(accumulate(chances.values()))
        for question, game in turns:
            self._reply(game, self._odds[question])

    def _reply(self, game: Game, odds: _Odds) -> None:
        moves, weights = odds
        decide = _Reply(game.seq, choices(moves, cum_weights=weights)[0]).decide
        if pause := self._pause:
            wait = self._clock.left_of(pause, game.moved_at)
            loop = asyncio.get_running_loop()
            loop.call_later(wait, self._commits.change, game.id, decide, None, _ignore)
        else:
            self._commits.change(game.id, decide, None, _ignore)


def _ignore(result: object) -> None:
    """A reply that was not stored leaves its turn in the queue."""
