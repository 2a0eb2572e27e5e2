"""The realm's queues of engines' turns. A write to a game puts its turn in, or takes it out.

A turn's rank is the realm time from which it counts as waiting, and the lowest goes first. A node
claims a turn for one lease at a time. If it stops renewing, the turn is put back in its queue.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from noughts.server.game.model import Game
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS, queue_of
from noughts.server.store.reader import Reader

_MARKS = 1024


class Claim(NamedTuple):
    game: Game
    queue: str
    rank: int
    mark: float
    """Tells this claim from a later one on the same game."""


class Backlog(NamedTuple):
    """What is waiting in some queues."""

    turns: int
    rank: int
    """That of the first, if there are any."""


class TurnStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    async def claim(
        self, queues: Sequence[str], holder: str | None, occupied: Sequence[str]
    ) -> tuple[Claim | None, Backlog]:
        """Take the first turn in any of the queues, and say what is left in them.

        With `holder`, it passes over games in `occupied` and those that another process remembers.
        """
        mark = random.randrange(1, _MARKS) / _MARKS
        taken, left, turns, rank = await self._call(
            "claim_turn", queues, mark, LEASE_MS, (holder, occupied) if holder else False
        )
        backlog = Backlog(turns, rank)
        if not taken or not (records := self._reader.games([taken[2:]])):
            return None, backlog
        game, queue = records[0].game, taken[0].decode()
        if queue != queue_of(game):
            return None, backlog
        if left and game.players:
            self._call("defer_turns", game.players[0], left)
        return Claim(game, queue, taken[1], mark), backlog

    async def renew(self, claims: Sequence[Claim]) -> list[bool]:
        """Returns for each whether it was kept. If not, its game has moved on or was taken over."""
        held = [(claim.queue, claim.game.id, claim.mark) for claim in claims]
        return list(await self._call("renew_turns", held, LEASE_MS))

    def release(self, claim: Claim, delay_ms: int = 0) -> None:
        """Put the turn back where it was in its queue, or so much later, if it is still wanted."""
        self._call("release_turn", claim.queue, claim.game.id, claim.mark, claim.rank + delay_ms)

    def announce(self, queue: str) -> None:
        """Tell the other nodes of a turn that this one cannot take now."""
        self._call("announce_turn", queue)

    async def survey(self, queues: Sequence[str]) -> dict[str, Backlog]:
        """The queues in which turns are waiting."""
        found = await self._call("survey_turns", queues)
        return {queue.decode(): Backlog(turns, rank) for queue, turns, rank in found}

    async def ahead_of(self, games: Sequence[Game], queues: Sequence[str]) -> list[int | None]:
        """How many turns wait in `queues` before each game's own; `None` if that is not waiting."""
        found = await self._call("turns_ahead", [(queue_of(g), g.id) for g in games], queues)
        return [None if ahead is False else ahead for ahead in found]
