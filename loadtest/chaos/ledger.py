"""All that any client was told."""

from collections import defaultdict
from dataclasses import dataclass, field

from noughts.protocol import events
from noughts.rules import Move


@dataclass
class Ledger:
    histories: defaultdict[str, set[tuple[Move, ...]]] = field(
        default_factory=lambda: defaultdict(set)
    )
    """By game, every history that an event showed."""
    results: defaultdict[str, set[tuple[int | None, str]]] = field(
        default_factory=lambda: defaultdict(set)
    )
    acknowledged: list[tuple[str, int, Move]] = field(default_factory=list)
    """Each move that got `ok`: its game, its place in the history, and the move."""
    backwards: list[str] = field(default_factory=list)
    """Games of which one client was sent an older state after a newer one."""

    def told(self, event: events.Game, revs: dict[str, int]) -> None:
        """`revs` is the receiving client's own record of the latest `rev` of each game."""
        self.histories[event.game].add(event.history)
        if event.outcome:
            self.results[event.game].add((event.outcome.winner, event.outcome.reason))
        if event.rev < revs.get(event.game, 0):
            self.backwards.append(event.game)
        revs[event.game] = event.rev
