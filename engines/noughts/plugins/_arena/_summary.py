"""What the results of a run come to, for every view of them."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from noughts.plugins._arena._elo import Elo
from noughts.plugins._arena._plan import Plan
from noughts.plugins._arena._ratings import ratings
from noughts.plugins._arena._results import Failure, Results
from noughts.plugins._arena._score import Score, total
from noughts.plugins._arena._sprt import Verdict


class Pairing(NamedTuple):
    """How one engine did against another."""

    score: Score
    elo: Elo | None
    """`None` until a pair of games has been played."""


class Standing(NamedTuple):
    player: int
    label: str
    rank: int
    """From 1. Equal scores share a rank."""
    score: Score
    elo: Elo | None
    """Against the average engine, or against the other if there are two."""
    failures: int
    """How many of its losses came of a failure."""


@dataclass(frozen=True)
class Summary:
    plan: Plan
    standings: list[Standing]
    """Best first."""
    pairings: dict[tuple[int, int], Pairing]
    """Each pairing is here both ways round."""
    failures: list[Failure]
    games: int
    """Those that count."""
    uncounted: int
    draws: Counter[str]
    """How many games were drawn by `repetition`, and by `length`."""
    distinct: int | None
    """How many of the games are not repeats, if some engines repeat their games."""
    is_partial: bool
    is_stuck: bool
    verdict: Verdict | None
    llr: float

    def failures_by_engine(self) -> dict[int, list[Failure]]:
        """Those of each engine that has any, the commonest first."""
        found: dict[int, list[Failure]] = {}
        for failure in sorted(self.failures, key=lambda failure: -failure.games):
            found.setdefault(failure.player, []).append(failure)
        return found


def sum_up(results: Results) -> Summary:
    plan, failures = results.plan, results.failures
    scores = {pair: tally.score for pair, tally in results.tallies.items()}
    pairings: dict[tuple[int, int], Pairing] = {}
    for (a, b), tally in results.tallies.items():
        elo = tally.pairs.elo if tally.pairs.size else None
        pairings[a, b] = Pairing(scores[a, b], elo)
        pairings[b, a] = Pairing(scores[a, b].reverse(), elo and elo.reverse())

    players = range(len(plan.engines))
    totals = [total(pairings[p, o].score for o in players if (p, o) in pairings) for p in players]
    shares = [score.share if score.games else -1.0 for score in totals]
    elos = ratings(scores) if len(players) > 2 else {p: pairings[p, 1 - p].elo for p in players}
    failed: Counter[int] = Counter()
    for failure in failures:
        failed[failure.player] += failure.games * failure.example.counts
    standings = [
        Standing(
            player=p,
            label=plan.labels[p],
            rank=1 + sum(share > shares[p] for share in shares),
            score=totals[p],
            elo=elos.get(p),
            failures=failed[p],
        )
        for p in sorted(players, key=lambda p: -shares[p])
    ]

    games = sum(score.games for score in scores.values())
    distinct = round(sum(score.independent for score in scores.values()))
    return Summary(
        plan=plan,
        standings=standings,
        pairings=pairings,
        failures=failures,
        games=games,
        uncounted=results.played - games,
        draws=results.draws,
        distinct=distinct if distinct < games else None,
        is_partial=not results.is_over,
        is_stuck=results.is_stuck,
        verdict=results.verdict,
        llr=results.llr,
    )
