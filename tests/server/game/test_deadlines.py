"""Clocks, absence and expiry."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.game import starts
from noughts.server.game.change import GameEnded
from noughts.server.game.deadlines import Deadlines
from noughts.server.game.endings import resign
from noughts.server.game.model import End
from noughts.server.settings import Settings
from tests.support.games import ABORTED, DAY, ENGINE, O, X, new, played_at, waiting


@pytest.fixture(scope="module")
def deadlines():
    return Deadlines(Settings())


@pytest.fixture(scope="module")
def review(deadlines):
    return lambda game, now, **online: deadlines.review(game, online, now).game


def test_a_move_costs_its_time_and_earns_the_increment():
    assert played_at(new(clock=(60_000, 2_000)), 5_000, 6_000).clock.left == (57_000, 61_000)


def test_the_flag_falls_at_the_millisecond(deadlines, review):
    game = played_at(new(clock=(1_000, 0)), 400, 500)
    assert deadlines.due(game) == 1_100
    assert review(game, 1_099) is game
    change = deadlines.review(game, {}, 1_100)
    assert (change.game.end, change.game.clock.left) == (End(1, (), "timeout"), (0, 900))
    assert change.events == (GameEnded(change.game, change.game.end),)
    with pytest.raises(Refused, match="time ran out"):
        played_at(game, 1_100)


@pytest.mark.parametrize("moves", [(), (100,)])
def test_a_match_in_which_someone_never_moves_is_aborted(review, moves):
    game = played_at(new("match", (60_000, 0)), *moves)
    assert review(game, game.moved_at + 19_999) is game
    assert review(game, game.moved_at + 20_000).end == ABORTED
    assert resign(game, "o", 200).game.end == ABORTED
    assert review(played_at(new("match", (1_000, 0)), *moves), 1_100).end == ABORTED


def test_an_absent_player_has_thirty_seconds(review):
    game = played_at(new(clock=(600_000, 0)), 1, 2)
    away = review(game, 1_000, x=True, o=False)
    assert (away.away, away.seq, away.rev) == ((None, 31_000), game.seq, game.rev + 1)
    assert review(away, 30_999, x=True, o=False) is away
    assert review(away, 31_000, x=True, o=False).end == End(0, (), "abandoned")
    assert review(away, 31_000, x=True, o=True).away == (None, None)


def test_a_timed_invite_begins_with_full_clocks_once_both_are_there(review):
    seated = starts.join(waiting(clock=(1_000, 0)), O, 5, host_is_here=False).game
    assert review(seated, 90_000, x=False, o=True) is seated
    assert review(seated, 90_000, x=True, o=False) is seated
    assert review(seated, DAY, x=False, o=True).end == ABORTED
    begun = review(seated, 90_000, x=True, o=True)
    assert (begun.status, begun.seq, review(begun, 90_999)) == ("playing", 1, begun)


@pytest.mark.parametrize(
    ("clock", "moves", "gone", "end"),
    [
        (5_000, (), "x", ABORTED),  # The host, whose link may have been dead all along.
        (600_000, (), "x", ABORTED),
        (600_000, (1,), "o", ABORTED),
        (15_000, (), None, ABORTED),  # Connected, but perhaps only by a forgotten tab.
        (5_000, (), None, End(1, (), "timeout")),
        (5_000, (1,), "o", End(0, (), "timeout")),  # The guest, who was there to join.
        (600_000, (1,), "x", End(1, (), "abandoned")),
    ],
)
def test_nobody_loses_a_game_that_they_may_never_have_seen(review, clock, moves, gone, end):
    game = played_at(starts.join(waiting(clock=(clock, 0)), O, 0).game, *moves)
    present = {"x": gone != "x", "o": gone != "o"}
    assert review(review(game, 100, **present), 100_000, **present).end == end


@pytest.mark.parametrize("game", [new(), new("self", (600_000, 0))], ids=["untimed", "one screen"])
def test_absence_matters_only_on_a_clock_that_someone_else_waits_for(review, game):
    assert review(game, 60_000, x=False, o=False) is game


def test_an_engine_never_loses_on_time(review):
    game = played_at(new("match", (1_000, 0), (X, ENGINE)), 100)
    assert review(game, 50_000) is game
    assert played_at(game, 50_000).clock.left == (900, 1_000)


def test_a_rated_game_waits_for_an_engine_that_a_server_still_has(deadlines):
    game = replace(new("match", seats=(ENGINE, X)), quiet=True)
    assert deadlines.review(game, {}, DAY, served=DAY - 500).game is game
    assert deadlines.due(game, served=DAY - 500) == DAY + 4500


def test_a_rated_game_whose_engine_never_answers_is_aborted(review):
    game = played_at(new("match", (1_000, 0), (X, ENGINE)), 0, 0, 0)
    assert review(game, 120_000).end == ABORTED


def test_a_game_with_a_long_clock_goes_quiet_too(review):
    assert review(new(clock=(DAY, 0)), 120_000).quiet


def test_a_game_against_the_computer_goes_quiet_sooner(deadlines):
    assert deadlines.due(new("engine")) == 15_000


def test_idle_games_go_quiet_and_then_expire(deadlines, review):
    quiet = review(played_at(new(), 0, 0), 120_000)
    assert (quiet.quiet, deadlines.due(quiet)) == (True, 7 * DAY)
    assert not played_at(quiet, DAY).quiet
    assert review(quiet, 7 * DAY).end == End(1, (), "abandoned")
    assert review(new("self"), 7 * DAY).end == ABORTED
    assert review(waiting(), DAY).end == ABORTED


def test_time_does_nothing_to_a_finished_game(review):
    over = resign(played_at(new(clock=(1_000, 0)), 1, 2), "x", 3).game
    assert review(over, 100 * DAY, x=False, o=False) is over


@given(
    mode=st.sampled_from(["friend", "match", "engine", "self"]),
    against_engine=st.booleans(),
    clock=st.none() | st.tuples(st.integers(1_000, 300_000), st.integers(0, 30_000)),
    steps=st.lists(
        st.tuples(st.sampled_from(["move", "leave", "return"]), st.integers(0, 150_000))
    ),
)
@settings(max_examples=500, deadline=None)
def test_a_deadline_that_comes_sooner_is_never_missed(
    deadlines, mode, against_engine, clock, steps
):
    game, now = new(mode, clock, (X, ENGINE) if against_engine and mode == "match" else None), 0
    for step, wait in steps:
        now += wait
        later = deadlines.review(game, {"x": step != "leave"}, now).game
        if step == "move" and later is game:
            later = played_at(game, now)
        if later.end:
            break
        due = deadlines.due(later)
        assert deadlines.sooner(game, later) == (due if due < deadlines.due(game) else None)
        game = later
