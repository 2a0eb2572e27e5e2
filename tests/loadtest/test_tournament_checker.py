"""The chaos run's recount of a tournament, and proof that it notices what is planted."""

from dataclasses import asdict

import pytest

from loadtest.chaos.ledger import Ledger, TournamentLog
from loadtest.chaos.scoring import Result, Row, recount
from loadtest.chaos.tournament_checker import violations
from noughts.protocol import events, replies

# The round, the players by seat, the result and the winning seat. A forfeit has no game.
SWISS = [
    (1, "c", "bye", None),
    (1, "ab", "win", 0),
    (1, "ba", "draw", None),
    (2, "b", "bye", None),
    (2, "ac", "win", 0),
    (2, "ca", "forfeit", 1),
    (3, "a", "bye", None),
    (3, "bc", "void", None),
    (3, "cb", "forfeit", None),
]
# Rank, points, wins, draws, losses, byes and tiebreak.
STANDINGS = {
    "a": Row(1, 5.5, 3, 1, 0, 1, 1.5 * 2.5 + 2 * 2),
    "b": Row(2, 2.5, 0, 1, 2, 1, 0.5 * 5.5),
    "c": Row(3, 2, 0, 0, 3, 1, 0),
}


def player(name):
    return events.Player(id=name, name=name, kind="human")


def ledger_of(results=SWISS, standings=STANDINGS):
    """The ledger of a finished Swiss. The game of each result is named after its place."""
    rows = [
        events.TournamentStanding.model_construct(player=player(name), **asdict(row))
        for name, row in standings.items()
    ]
    shown = events.Tournament.model_construct(
        tournament="t", format="swiss", status="over", standings=rows
    )
    log = TournamentLog(shown, joined=set("abc"), final=shown)
    ledger = Ledger(tournaments=[log])
    for place, (round, names, result, winner) in enumerate(results):
        name = None if result in ("bye", "forfeit") else f"g{place}"
        players = tuple(map(player, names))
        log.results.append(
            replies.TournamentGame(
                game=name, round=round, players=players, points=(), winner=winner, result=result
            )
        )
        if name:
            reason = "aborted" if result == "void" else "rules"
            outcome = events.Outcome(winner=winner, lines=(), reason=reason)
            playing = events.Game.model_construct(
                game=name, tournament="t", seats=players, history=(), rev=0, outcome=None
            )
            log.games[name] = playing.model_copy(update={"outcome": outcome})
            for state in (playing, log.games[name]):
                for each in names:
                    ledger.told(each, state, {})
    return ledger


def complaints(ledger):
    return [found.removeprefix("swiss t: ") for found in violations(ledger)]


def test_a_true_tournament_passes():
    assert complaints(ledger_of()) == []


def test_an_arena_doubles_after_two_wins_and_ranks_by_points_and_wins():
    games = [("ab", "WL"), ("ba", "LW"), ("ab", ""), ("ab", "DD"), ("ab", "DD")]
    games += [("cx", "WL"), ("xd", "LW")]
    rows = recount([Result(tuple(names), letters) for names, letters in games], "abcde", True)
    assert [(row.rank, row.points) for row in rows.values()] == [
        (1, 2 + 2 + 2 + 1),
        (4, 2),
        (2, 2),
        (2, 2),
        (5, 0),
    ]


def test_a_removed_entrants_points_still_count_in_tiebreaks():
    ledger = ledger_of(standings={"a": STANDINGS["a"], "b": STANDINGS["b"]})
    assert complaints(ledger) == ["entrant c is missing from the standings"]
    ledger.tournaments[0].joined.remove("c")
    assert complaints(ledger) == []


def test_a_result_that_is_doubled_in_the_standings_is_caught():
    ledger = ledger_of(standings=STANDINGS | {"a": Row(1, 6.5, 4, 1, 0, 1, 7.75)})
    assert complaints(ledger) == [
        "a has points 6.5, and the games give 5.5",
        "a has wins 4, and the games give 3",
    ]


def test_a_result_that_is_doubled_in_the_list_is_caught():
    ledger = ledger_of()
    [log] = ledger.tournaments
    log.results.append(log.results[1])
    assert "game g1 counts 2 times" in complaints(ledger)


def test_a_lost_result_is_caught_unless_the_tournament_may_have_ended_first():
    results = [*SWISS[:7], (3, "bc", "void", None)]
    standings = STANDINGS | {"b": Row(2, 2.5, 0, 1, 1, 1, 2.75), "c": Row(3, 2, 0, 0, 2, 1, 0)}
    ledger = ledger_of([*results, (3, "cb", "win", 0)], standings)
    [log] = ledger.tournaments
    log.results.pop()
    lost = "game g8 ended in time, and does not count"
    assert complaints(ledger) == [lost, "b and c did not have one game in each seat"]
    log.earliest_end = ledger.seen_over["g8"] + 1
    assert complaints(ledger) == [lost]
    log.earliest_end = ledger.seen_over["g8"] - 1
    assert complaints(ledger) == []
    del log.results[1]
    assert "the games of a do not count in the order in which they were played" in complaints(
        ledger
    )


@pytest.mark.parametrize(
    ("results", "complaint"),
    [
        ([*SWISS, (4, "ab", "void", None), (4, "ba", "void", None)], "a and b were paired twice"),
        ([*SWISS, (3, "bc", "void", None)], "b and c were paired twice"),
        (
            [*SWISS, (3, "ad", "void", None), (3, "da", "void", None)],
            "a was paired twice in round 3",
        ),
        ([*SWISS[:8], (3, "bc", "forfeit", None)], "b and c did not have one game in each seat"),
    ],
)
def test_a_wrong_pairing_is_caught_though_the_standings_add_up(results, complaint):
    assert complaints(ledger_of(results)) == [complaint]


def test_a_round_robin_in_which_two_never_met_is_caught():
    ledger = ledger_of(SWISS[:7])
    [log] = ledger.tournaments
    assert "b and c never met" not in complaints(ledger)
    log.shown = log.shown.model_copy(update={"format": "round-robin"})
    assert "round-robin t: b and c never met" in complaints(ledger)


def test_an_unfair_bye_is_caught():
    results = [*SWISS[:3], (2, "c", "bye", None), (2, "ad", "win", 0), (2, "da", "win", 0)]
    assert "c had another bye in round 2, while a had none" in complaints(ledger_of(results))


def test_a_result_that_is_not_the_games_own_is_caught():
    ledger = ledger_of()
    [log] = ledger.tournaments
    log.results[1] = log.results[1].model_copy(update={"winner": 1})
    assert complaints(ledger) == ["game g1 counts with another result than it had"]


def test_two_games_at_once_are_caught():
    ledger = ledger_of()
    earlier = ledger.tournaments[0].games["g1"]
    ledger.told("a", earlier.model_copy(update={"outcome": None}), {})
    assert "player a was in two tournament games at once" in complaints(ledger)


def test_a_tournament_that_never_ends_or_goes_on_after_its_end_is_caught():
    ledger = ledger_of()
    [log] = ledger.tournaments
    log.shown = log.final.model_copy(update={"status": "playing"})
    assert complaints(ledger) == ["it never ended"]
    log.shown = log.final.model_copy(update={"standings": log.final.standings[:2]})
    assert complaints(ledger) == ["its standings changed after its end"]
