"""The games that have been played so far, counted."""

from collections import Counter
from dataclasses import dataclass

from noughts.plugins._arena._game import Played
from noughts.plugins._arena._plan import Plan
from noughts.plugins._arena._sprt import Verdict
from noughts.plugins._arena._tally import Tally

_PATIENCE = 20
"""A sequential test gives up after this many pairs of games in a row that tell it nothing."""


@dataclass
class Failure:
    """The games in which one engine failed with one message."""

    player: int
    message: str
    ask: str | None
    example: Played
    """The first of them, by pairing and number."""
    games: int = 0


class Results:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tallies = {pairing: Tally() for pairing in sorted(plan.pairings)}
        self.played = 0
        """With the games that count for nobody."""
        self.draws: Counter[str] = Counter()
        """How many games were drawn by `repetition`, and by `length`."""
        self.verdict: Verdict | None = None
        self._failures: dict[tuple[int, str], Failure] = {}
        self._early: dict[int, Played] = {}
        self._idle_pairs, self._evidence = 0, 0.0

    @property
    def is_stuck(self) -> bool:
        """Whether a sequential test gets nothing but repeated games, or games that do not count."""
        return self._idle_pairs >= _PATIENCE

    @property
    def is_over(self) -> bool:
        return bool(self.verdict) or self.is_stuck or self.played == self.plan.total

    @property
    def llr(self) -> float:
        return self.plan.sprt.llr(self.tallies[0, 1].pairs) if self.plan.sprt else 0.0

    @property
    def failures(self) -> list[Failure]:
        return sorted(self._failures.values(), key=lambda failure: _place(failure.example))

    def add(self, played: Played) -> list[Played]:
        """Take a game that has ended, and return those that are counted as a result.

        A sequential test counts games in the order in which they began, and none after its
        verdict, so that it does not depend on how many are played at once.
        """
        if not self.plan.sprt:
            return [self._count(played)]
        self._early[played.fixture.order] = played
        counted = []
        while self.played in self._early and not self.is_over:
            counted.append(self._count(self._early.pop(self.played)))
            if self.played % 2 == 0:
                pairs = self.tallies[0, 1].pairs
                evidence = round(pairs.size, 6)
                self._idle_pairs = self._idle_pairs + 1 if evidence == self._evidence else 0
                self._evidence, self.verdict = evidence, self.plan.sprt.verdict(pairs)
        return counted

    def close(self) -> list[Played]:
        """If the run was cut short, count and return the games that waited for an earlier one."""
        early, self._early = self._early, {}
        return [] if self.is_over else [self._count(early[order]) for order in sorted(early)]

    def _count(self, played: Played) -> Played:
        fixture, game, outcome, _ = played
        self.played += 1
        if played.counts:
            won = outcome.winner is not None and fixture.seats[outcome.winner] == fixture.pairing[0]
            half_points = 1 if outcome.winner is None else 2 * won
            opening, moves = hash(tuple(game.history[: game.opening])), hash(tuple(game.history))
            self.tallies[fixture.pairing].add(fixture.number, half_points, opening, moves)
        if outcome.draw:
            self.draws[outcome.draw] += 1
        if game.failure:
            key = fixture.seats[played.board.turn], game.failure.message
            failure = self._failures.setdefault(key, Failure(*key, game.failure.ask, played))
            failure.games += 1
            if _place(played) < _place(failure.example):
                failure.ask, failure.example = game.failure.ask, played
        return played


def _place(played: Played) -> tuple[tuple[int, int], int]:
    return played.fixture.pairing, played.fixture.number
