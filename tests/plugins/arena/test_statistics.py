from collections import Counter
from itertools import combinations
from math import log10
from random import Random

import pytest

from noughts.plugins._arena._elo import Elo, Pairs, expected_score
from noughts.plugins._arena._ratings import ratings
from noughts.plugins._arena._schedule import fixtures, round_robin
from noughts.plugins._arena._score import Score, total
from noughts.plugins._arena._sprt import Sprt
from noughts.plugins._arena._tally import Tally


def test_the_interval_of_a_score_is_wilsons():
    assert Score(81, 0, 182).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Score(10, 0, 0).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_elo_difference_and_its_interval_come_from_pairs():
    # 100 pairs with a mean of 0.6 and a variance of 0.0775: 0.6 ± 0.05456.
    elo = Pairs([5, 15, 35, 25, 20]).elo
    assert elo == pytest.approx(
        [-400 * log10(1 / m - 1) for m in (0.6, 0.54544, 0.65456)], abs=0.01
    )
    assert Pairs([20, 25, 35, 15, 5]).elo == pytest.approx(elo.reverse())


def test_pairs_that_all_end_alike_still_leave_doubt():
    assert Pairs([0, 0, 0, 0, 50]).elo == (None, pytest.approx(556, abs=1), None)
    assert Pairs([50, 0, 0, 0, 0]).elo == (None, None, pytest.approx(-556, abs=1))
    assert Pairs([0, 0, 50, 0, 0]).elo == pytest.approx((0, -27, 27), abs=0.5)
    assert Pairs([0, 0, 0, 0, 1]).elo == Elo(None, None, None)


def tally_of(games):
    """Each game is its opening and its moves, and the first engine wins all."""
    tally = Tally()
    for number, (opening, moves) in reversed(list(enumerate(games))):
        tally.add(number, 2, opening, moves)
    return tally


def test_repeated_games_do_not_narrow_an_interval():
    once, often = (tally_of([((), "a"), ((), "b")] * times) for times in (1, 30))
    assert often.score.games == 60
    assert often.score.interval == once.score.interval and often.pairs.elo == once.pairs.elo
    cycled = tally_of([(n // 2 % 5, n % 10) for n in range(100)])
    assert cycled.score.independent == 10 and cycled.pairs.size == pytest.approx(5)
    assert total([often.score, Score(30, 0, 30)]).independent < 8


def test_games_that_repeat_by_chance_all_count():
    rng = Random(0)
    tally = tally_of([((), rng.randrange(5)) for _ in range(400)])
    assert tally.score == Score(400, 0, 0) and tally.pairs.size == 200


@pytest.mark.parametrize(
    ("counts", "test", "llr"),
    [
        ([223, 9863, 21279, 10037, 246], Sprt(0.5, 2.5), -3.07),
        ([871, 26175, 55983, 26678, 821], Sprt(0, 2), -4.98),
    ],
)
def test_the_likelihood_ratio_is_that_of_fastchess(counts, test, llr):
    assert test.llr(Pairs(counts)) == pytest.approx(llr, abs=0.01)
    assert test.verdict(Pairs(counts)) == "H0"


def decide(test, next_pair):
    counts = [0] * 5
    for played in range(1, 5000):
        counts[next_pair()] += 1
        if verdict := test.verdict(Pairs(counts)):
            return verdict, played
    raise AssertionError("The test did not decide.")


@pytest.mark.parametrize(
    ("test", "pair", "verdict", "played"),
    [
        (Sprt(0, 5), 4, "H1", 29),
        (Sprt(0, 5), 0, "H0", 8),
        (Sprt(0, 10), 2, "H0", 169),
        (Sprt(-5, 5), 2, "H0", 477),
        (Sprt(-10, 0), 2, "H1", 169),
        (Sprt(-400, 400), 4, "H1", 8),
    ],
)
def test_pairs_that_all_end_alike_decide_but_not_at_once(test, pair, verdict, played):
    assert decide(test, lambda: pair) == (verdict, played)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (60, "H0")])
def test_the_sequential_test_is_wrong_about_one_time_in_twenty(elo, wrong):
    rng, score = Random(0), expected_score(elo)

    def next_pair():
        return sum(rng.choices(range(3), [0.85 - score, 0.3, score - 0.15], k=2))

    errors = sum(decide(Sprt(0, 60), next_pair)[0] == wrong for _ in range(400))
    assert 8 <= errors <= 30


@pytest.mark.parametrize("text", ["-5,5", " -5 , +5 ", "[-5, 5]", "-5 5", "−5.0，5."])
def test_the_bounds_are_read_as_people_type_them(text):
    assert Sprt.read(text) == (-5, 5)


@pytest.mark.parametrize("text", ["", "5", "0,5,10", "nan,5", "0,inf", "5,5", "5,0", "0,1001"])
def test_other_bounds_are_refused(text):
    with pytest.raises(ValueError):
        Sprt.read(text)


def test_ratings_recover_the_strengths_behind_the_scores():
    true = [-200, 0, 50, 150]
    wins = {(a, b): round(1e4 * expected_score(true[a] - true[b])) for a, b in round_robin(4)}
    scores = {pair: Score(won, 0, 10_000 - won) for pair, won in wins.items()}
    gauntlet = {pair: score for pair, score in scores.items() if 0 in pair}
    for found in (ratings(scores), ratings(gauntlet)):
        assert [elo.value for elo in found.values()] == pytest.approx(true, abs=0.5)
        assert all(2 < elo.high - elo.value < 10 for elo in found.values())


def test_a_perfect_score_has_a_rating_with_no_upper_limit():
    found = ratings({(0, 1): Score(9, 0, 0), (1, 2): Score(9, 0, 0), (2, 3): Score(0, 0, 0)})
    assert found[0].low < found[0].value and found[0].high is None
    assert found[2] == pytest.approx(found[0].reverse()) and 3 not in found


@pytest.mark.parametrize("engines", [2, 5, 30])
def test_wherever_a_run_stops_all_have_played_about_as_often(engines):
    pairings, played, first = round_robin(engines), Counter(), Counter()
    assert sorted(pairings) == list(combinations(range(engines), 2))
    for fixture in fixtures(pairings, 4):
        played.update(fixture.pairing)
        first[fixture.seats[0]] += 1
        counts = [played[engine] for engine in range(engines)]
        assert max(counts) - min(counts) <= (4 if engines % 2 else 2)
    assert set(first.values()) == {2 * (engines - 1)}
