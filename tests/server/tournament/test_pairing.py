"""Properties of whole tournaments, with any results, latecomers and dropouts."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts.server.tournament import entries
from tests.support.tournaments import WAIT, Contest

RANDOM = st.integers(0, 2**32).map(random.Random)
CHURN = st.sampled_from([0, 0.05, 0.3])
examples = settings(max_examples=60, deadline=None)


def names(count):
    return [f"p{number}" for number in range(count)]


def run(contest, rng, churn=0.0, on_round=None):
    """Play to the end. With the chance `churn`, somebody comes or goes between two steps."""
    for _ in range(5000):
        active, rounds = [e for e in contest.state.field.values() if e.is_active], contest.rounds
        byes = {entrant.id: entrant.byes for entrant in active}
        due = contest.settle()
        if on_round and len(contest.rounds) == len(rounds) + 1:
            on_round(contest.rounds[-1], byes)
        if due is None:
            return
        for game in contest.playing:
            if rng.random() < 0.7:
                contest.finish(game, rng.choice([0, 1, None]))
        if rng.random() < churn:
            player = rng.choice([*contest.state.entrants, f"late{len(contest.log)}"])
            what = rng.choice(["join", "join", "paused", "left", "removed", "absent"])
            if what == "join" or player not in contest.state.entrants:
                contest.trouble.pop(player, None)
                contest.join(player)
            elif what == "absent":
                contest.trouble[player] = what
            else:
                contest.stop(player, what)
        contest.now += 1000
    raise AssertionError("It does not end")


def meetings(contest):
    """How often each player has had the first seat against each other."""
    games = [result.players for result in contest.state.results if result.kind != "bye"]
    return Counter((first.id, second.id) for first, second in games)


@given(count=st.integers(2, 13), rng=RANDOM, churn=CHURN)
@examples
def test_in_a_round_robin_all_meet_once_in_each_seat_whoever_drops_out(count, rng, churn):
    contest = Contest("round-robin", names(count))
    run(contest, rng, churn)
    pairs = list(combinations(names(count), 2))
    assert meetings(contest) == Counter(pairs + [(second, first) for first, second in pairs])
    assert len(contest.rounds) == count - 1 + count % 2
    assert len(contest.state.entrants) == count
    assert {e.wins + e.draws + e.losses for e in contest.state.entrants.values()} == {2 * count - 2}


@given(count=st.integers(2, 20), rounds=st.integers(1, 12), rng=RANDOM, churn=CHURN)
@examples
def test_in_a_swiss_nobody_meets_twice_all_are_paired_and_byes_are_fair(count, rounds, rng, churn):
    def check(round, byes):
        placed = [player for pair in round.pairs for player in pair] + [round.bye] * bool(round.bye)
        assert len(placed) == len(set(placed))
        if not churn:
            assert sorted(placed) == sorted(byes)
        if round.bye:
            assert byes[round.bye] == min(byes[player] for player in placed)

    contest = Contest("swiss", names(count), rounds=rounds)
    run(contest, rng, churn, check)
    met = meetings(contest)
    assert set(met.values()) <= {1}
    assert all((second, first) in met for first, second in met)
    ending = contest.state.end.ending
    assert (ending == "finished") == (len(contest.rounds) == rounds)
    if not churn:
        assert ending == "finished" or 2 * len(contest.rounds) >= count
        points = sum(entrant.points for entrant in contest.state.field.values())
        assert points == 2 * len(contest.rounds) * ((count + 1) // 2)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 8])
def test_a_small_swiss_with_more_rounds_than_opponents_ends_once_all_have_met(count):
    for seed in range(10):
        contest = Contest("swiss", names(count), rounds=30)
        run(contest, random.Random(seed))
        assert contest.state.end.ending == "no_pairings"
        assert len(meetings(contest)) == count * (count - 1)


def test_a_swiss_too_large_to_match_at_once_still_pairs_everyone_with_their_equals():
    contest, rng = Contest("swiss", names(201), rounds=20), random.Random(1)
    while contest.settle():
        if contest.state.round <= 5 and len(contest.state.results) % 201 == 1:
            gaps = [abs(contest[a].points - contest[b].points) for a, b in contest.rounds[-1].pairs]
            assert max(gaps) <= 1
            assert sum(gap > 0 for gap in gaps) <= 15
        for game in contest.playing:
            contest.finish(game, rng.choice([0, 1, None]))
    assert [len(round.pairs) for round in contest.rounds] == [100] * 20
    assert len({round.bye for round in contest.rounds}) == 20
    assert set(meetings(contest).values()) == {1}


@given(count=st.integers(3, 40), rng=RANDOM, churn=CHURN)
@examples
def test_an_arena_keeps_everyone_playing_evens_seats_and_changes_opponents(count, rng, churn):
    contest = Contest("arena", names(count), minutes=0.5)
    run(contest, rng, churn)
    if churn:
        return  # `settle` has checked that nobody was seated twice, or while paused.
    for player in names(count):
        games = [e for e in contest.log if isinstance(e, entries.Began) and player in e.players]
        assert len(games) >= 3
        for before, after in pairwise(games):
            assert set(before.players) != set(after.players) or after.at - before.at >= WAIT
        assert abs(contest[player].lead) <= 5


def test_an_arena_pairs_neighbours_and_leaves_out_whoever_has_waited_least():
    contest = Contest("arena", ["a", "b", "c", "d", "e", *"vwxyz"])
    for player, opponent, wins in zip("dbeac", "vwxyz", (4, 3, 2, 1, 0), strict=True):
        contest.now += 1000 * (player == "e")
        for _ in range(wins):
            contest.play(player, opponent, 0)
        contest.now -= 1000 * (player == "e")
        contest.stop(opponent, "paused")
    contest.wait(2000)
    assert [set(pair) for pair in contest.playing.values()] == [{"d", "b"}, {"a", "c"}]


def test_two_who_have_just_met_wait_for_a_choice_but_not_for_ever():
    contest = Contest("arena", "abcd")
    contest.settle()
    contest.finish("g0", 0)
    contest.wait(WAIT - 500)
    assert list(contest.playing) == ["g1"]
    contest.wait(1000)
    assert contest.playing["g2"] == ("b", "a")

    alone = Contest("arena", "ab")
    alone.settle()
    alone.finish_all()
    alone.wait(500)
    assert list(alone.playing.values()) == [("b", "a")]
