"""What time does to a tournament, and what its entrants are told meanwhile."""

import pytest

from noughts.server.tournament.situations import situation
from tests.support.tournaments import LIFETIME, WAIT, Contest


def told(contest, player):
    found = situation(contest.state, contest[player])
    return found.waiting_for, found.text


def test_it_starts_at_its_time_or_as_soon_after_as_there_are_two():
    contest = Contest("swiss", "a", start=False, starts=60)
    assert told(contest, "a") == ("start", "Waiting for the start of the tournament.")
    contest.wait(100_000)
    assert contest.state.status == "waiting"
    contest.join("b")
    contest.settle()
    assert len(contest.playing) == 1

    arena = Contest("arena", start=False, starts=60)
    arena.wait(70_000)
    assert arena.state.started_at == 60_000


def test_one_that_is_never_started_ends():
    contest = Contest("arena", "a", start=False)
    contest.wait(LIFETIME + 1)
    assert contest.state.end.ending == "limit"
    assert told(contest, "a") == (None, "The tournament was called off.")


def test_players_rest_between_games_and_rounds_and_know_what_they_wait_for():
    contest = Contest("swiss", "abcde", rest=3)
    contest.settle()
    contest.join("late")
    assert told(contest, "a") == (None, "You are playing b.")
    assert told(contest, "e")[1].startswith("You have a bye")
    assert told(contest, "late") == (
        "round",
        "You have no game in this round. Waiting for 2 other pairs to finish round 1.",
    )
    contest.finish_all()
    contest.wait(2999)
    assert told(contest, "a") == ("game", "Your second game against b is next.")
    contest.wait(1)
    assert list(contest.playing.values()) == [("b", "a"), ("d", "c")]
    contest.finish_all()
    contest.wait(2999)
    assert told(contest, "a") == ("round", "Waiting for round 2.")
    contest.wait(1)
    assert len(contest.playing) == 3


def test_the_absent_forfeit_after_a_wait_and_the_busy_after_a_longer_one():
    contest = Contest("swiss", "abcdef")
    contest.trouble = {"a": "absent", "c": "busy", "e": "absent"}
    contest.wait(WAIT - 500)
    assert told(contest, "b") == ("opponent", "Waiting for a, who is not connected.")
    assert told(contest, "c")[0] == "you"
    del contest.trouble["e"]
    contest.wait(1000)
    assert list(contest.playing.values()) == [("e", "f")]
    assert (contest["a"].state, contest["a"].losses, contest["b"].points) == ("paused", 2, 2)
    assert contest["c"].state == "active"
    contest.wait(2 * WAIT)
    assert (contest["c"].state, contest["d"].points) == ("paused", 2)
    assert "you were in another game" in told(contest, "c")[1]


def test_in_an_arena_the_absent_are_paused_and_the_busy_are_passed_over():
    contest = Contest("arena", "abcd")
    contest.trouble = {"a": "absent", "b": "busy"}
    contest.wait(10 * WAIT)
    assert list(contest.playing.values()) == [("c", "d")]
    assert [contest[player].state for player in "ab"] == ["paused", "active"]
    assert contest.state.results == []


def test_whoever_never_moves_loses_the_whole_pairing_at_once():
    contest = Contest("swiss", "abcd")
    contest.settle()
    contest.finish("g0", 1, idle=True)
    contest.settle()
    assert (contest["a"].state, contest["b"].points) == ("paused", 2)


def after_a_round(format, players):
    contest = Contest(format, players, rest=1)
    for _ in range(2):
        contest.wait(1000)
        contest.finish_all()
    return contest


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
def test_the_rounds_wait_for_a_class_that_has_lost_its_network(format):
    contest = after_a_round(format, "abcdefgh")
    contest.trouble = dict.fromkeys("abcdefgh", "absent")
    contest.wait(9 * 60_000)
    assert (contest.state.round, contest.state.end) == (2, None)
    contest.trouble.clear()
    for player in "abcdef":
        assert contest.state.round == 2
        contest.join(player)
        contest.wait(WAIT // 2)
        if player == "a":
            assert told(contest, "a")[1] == "Waiting for round 3. 7 entrants are paused."
    assert contest.state.round == 3


def test_a_swiss_waits_through_a_break_but_not_for_ever():
    contest = after_a_round("swiss", "abcd")
    for player in "ab":
        contest.stop(player, "paused")
    contest.wait(10 * 60_000 - 1)
    assert contest.state.end is None
    contest.wait(1)
    assert contest.state.end.ending == "deserted"


def test_the_rounds_hardly_wait_for_those_who_never_came():
    contest = Contest("round-robin", "abc")
    contest.trouble = dict.fromkeys("bc", "absent")
    contest.wait(9 * WAIT)
    assert (contest.state.end.ending, contest["a"].points) == ("finished", 4)


def test_nobody_wins_by_forfeit_without_coming():
    contest = Contest("swiss", "ab", rounds=1)
    for player in "ab":
        contest.trouble[player] = "absent"
        contest.wait(1000)
    contest.wait(WAIT)
    assert [(e.state, e.points, e.losses) for e in contest.state.field.values()] == [
        ("paused", 0, 2)
    ] * 2


def test_being_busy_in_one_pairing_is_not_held_against_the_next():
    contest = Contest("swiss", "abcd")
    contest.trouble = {"a": "busy", "b": "absent"}
    contest.wait(6 * WAIT)
    assert (contest["a"].points, told(contest, "a")[0]) == (2, "round")
    for _ in range(2):
        contest.finish_all()
        contest.wait(WAIT)
    assert (contest.state.round, contest["a"].state) == (2, "active")


def test_two_who_take_turns_to_be_busy_do_not_hold_up_the_round():
    contest = Contest("swiss", "ab", rounds=1)
    for player in "abababa":
        contest.trouble = {player: "busy"}
        contest.wait(WAIT)
    assert contest.state.end.ending == "finished"


def test_an_engine_that_was_taken_away_goes_on_when_it_is_back():
    contest = Contest("arena", "a")
    contest.join("engine:mine", "engine")
    contest.trouble["engine:mine"] = "absent"
    contest.wait(2 * WAIT)
    assert contest["engine:mine"].state == "paused"
    contest.trouble.clear()
    contest.settle()
    assert len(contest.playing) == 1
