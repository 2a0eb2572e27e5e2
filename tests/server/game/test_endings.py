"""Resigning and aborting."""

import pytest

from noughts.server.game.change import Change, GameEnded
from noughts.server.game.endings import abort, call_off, resign
from noughts.server.game.model import End
from tests.support.games import ABORTED, new, played, played_at, refusal, waiting
from tests.support.playing import X_WINS


@pytest.mark.parametrize(("player", "winner"), [("x", 1), ("o", 0)])
def test_either_player_may_resign_at_any_time(player, winner):
    game = played(new(), X_WINS[:2])
    change = resign(game, player, 5)
    assert (change.game.status, change.game.end) == ("over", End(winner, (), "resigned"))
    assert (change.game.seq, change.game.rev) == (game.seq + 1, game.rev + 1)
    assert change.events == (GameEnded(change.game, change.game.end),)


def test_on_one_screen_the_seat_to_move_resigns():
    assert resign(played(new("self"), X_WINS[:1]), "x", 0).game.end.winner == 0


def test_resigning_stops_the_clock_where_it_is():
    game = played_at(new(clock=(10_000, 0)), 1_000)
    assert resign(game, "x", 4_000).game.clock.left == (9_000, 7_000)


def test_a_rated_game_is_lost_only_once_both_have_moved():
    ends = [resign(played(new("match"), X_WINS[:n]), "x", 0).game.end for n in range(3)]
    assert ends == [ABORTED, ABORTED, End(1, (), "resigned")]


@pytest.mark.parametrize("end", [resign, abort])
def test_ending_a_waiting_game_withdraws_its_invite(end):
    game = end(waiting(), "x", 0).game
    assert (game.end, game.invite) == (ABORTED, None)


@pytest.mark.parametrize("end", [resign, abort])
def test_a_double_click_ends_a_game_once(end):
    game = end(played(new("engine"), X_WINS[:2]), "x", 0).game
    assert end(game, "x", 1) == Change(game)


@pytest.mark.parametrize("end", [resign, abort])
def test_only_a_player_ends_a_game_and_a_result_stands(end):
    assert refusal(end, new("engine"), "stranger", 0) == "forbidden"
    assert refusal(end, played(new("engine"), X_WINS), "x", 0) == "game_over"


def test_the_winner_cannot_resign_afterwards():
    assert refusal(resign, resign(new(), "x", 0).game, "o", 0) == "game_over"


def test_only_a_practice_game_can_be_aborted():
    for mode in ("engine", "self"):
        assert abort(played(new(mode), X_WINS[:2]), "x", 0).game.end == ABORTED
    for mode in ("friend", "match"):
        assert refusal(abort, new(mode), "x", 0) == "forbidden"


def test_calling_off_leaves_a_finished_game_alone():
    over = played(new(), X_WINS)
    assert call_off(over, 0) == Change(over)
    assert call_off(new(), 0).game.end == ABORTED
