"""All that any client was told."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from math import inf

from noughts.protocol import events, replies
from noughts.rules import Move


@dataclass
class TournamentLog:
    """What is known of one tournament. Times are from `time.monotonic`."""

    shown: events.Tournament
    """As its organiser last saw it: the first state that was over, unless it never ended."""
    joined: set[str] = field(default_factory=set)
    """Those whose entry was acknowledged, and who were not to leave or be removed."""
    removed: set[str] = field(default_factory=set)
    earliest_end: float = inf
    """It cannot have ended before this. Infinite if only its last result could end it."""
    final: events.Tournament | None = None
    """As it is after the run, like the next two."""
    results: list[replies.TournamentGame] = field(default_factory=list)
    """Oldest first."""
    games: dict[str, events.Game] = field(default_factory=dict)
    """The own record of each game that is among the results, or that a client saw."""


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

    tournaments: list[TournamentLog] = field(default_factory=list)
    tournament_of: dict[str, str] = field(default_factory=dict)
    """By game."""
    seen_over: dict[str, float] = field(default_factory=dict)
    """When each tournament game was first seen to be over."""
    seatings: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By player, their games in all tournaments, in the order in which they were shown playing.

    A game is entered again if another was shown in between.
    """

    def told(self, player: str, event: events.Game, revs: dict[str, int]) -> None:
        """`revs` is that player's own record of the latest `rev` of each game."""
        self.histories[event.game].add(event.history)
        if event.outcome:
            self.results[event.game].add((event.outcome.winner, event.outcome.reason))
        if event.rev < revs.get(event.game, 0):
            self.backwards.append(event.game)
        revs[event.game] = event.rev
        if event.tournament:
            self.tournament_of[event.game] = event.tournament
            is_own = any(seat and seat.id == player for seat in event.seats)
            if event.outcome:
                self.seen_over.setdefault(event.game, time.monotonic())
            elif is_own and self.seatings[player][-1:] != [event.game]:
                self.seatings[player].append(event.game)
