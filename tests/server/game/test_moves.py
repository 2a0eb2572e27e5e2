"""Making a move, and taking one back."""

import pytest

from noughts.rules import Move
from noughts.server.game.change import Change, EngineToMove, GameEnded
from noughts.server.game.endings import abort, resign
from noughts.server.game.model import End
from tests.support.games import (
    ENGINE,
    X,
    engine_move,
    move,
    new,
    played,
    played_at,
    refusal,
    undo,
    waiting,
)
from tests.support.playing import DRAW, X_WINS


def test_a_move_is_kept_with_who_made_it_and_when():
    game = move(move(new(), "x", 1, 1, now=300).game, "o", 0, 2, now=1_000).game
    assert game.history == ((1, 1, "X"), (0, 2, "O"))
    assert (game.movers, game.times, game.answered) == ((0, 1), (300, 1_000), (0, 1))
    assert (game.turn, game.seq, game.rev, game.moved_at) == (0, 2, 2, 1_000)


@pytest.mark.parametrize(
    ("cells", "end"),
    [(X_WINS, End(0, (((0, 0), (1, 0), (2, 0)),), "rules")), (DRAW, End(None, (), "rules"))],
)
def test_the_last_move_ends_the_game(cells, end):
    change = move(played(new(), cells[:-1]), "x", *cells[-1])
    assert (change.game.status, change.game.end) == ("over", end)
    assert change.events == (GameEnded(change.game, end),)


def test_each_wrong_move_has_its_own_refusal():
    game = played(new(), [(1, 1)])
    assert refusal(move, game, "stranger", 0, 0) == "forbidden"
    assert refusal(move, game, "x", 0, 0) == "not_your_turn"
    assert refusal(move, waiting(), "x", 0, 0) == "not_your_turn"
    assert refusal(move, game, "o", 0, 0, seq=0) == "stale"
    assert refusal(move, game, "o", 0, 0, seq=2) == "stale"
    assert refusal(move, game, "o", 1, 1) == "illegal_move"
    assert refusal(move, game, "o", 3, 0) == "illegal_move"
    assert refusal(move, game, "o", 0, 0, mark="X") == "illegal_move"
    assert refusal(move, played(new(), X_WINS), "o", 2, 2) == "game_over"


def test_a_mark_is_needed_only_where_there_is_a_choice_and_is_read_kindly():
    assert refusal(move, new(variant="wild"), "x", 0, 0) == "illegal_move"
    for typed in ("O", "o", " 0"):
        assert move(new(variant="wild"), "x", 0, 0, mark=typed).game.history == ((0, 0, "O"),)


def test_a_move_sent_again_changes_nothing_even_after_the_end():
    game = played(new(), X_WINS)
    assert move(game, "o", *X_WINS[1], seq=1) == Change(game)
    assert move(game, "o", *X_WINS[1], seq=1).game is game
    assert refusal(move, game, "x", *X_WINS[1], seq=1) == "stale"
    assert refusal(move, game, "o", 2, 2, seq=1) == "stale"


def test_on_one_screen_a_player_moves_for_both_seats():
    assert move(move(new("self"), "x", 0, 0).game, "x", 1, 1).game.movers == (0, 1)


def test_only_a_move_that_gives_an_engine_the_turn_says_so():
    change = move(new("engine"), "x", 0, 0)
    assert change.events == (EngineToMove(change.game),)
    assert engine_move(change.game, Move(1, 1, "O")).events == ()
    assert move(new(), "x", 0, 0).events == ()


def test_an_engine_that_fails_loses_even_a_rated_game_without_a_move():
    game = new("match", (1_000, 0), (ENGINE, X))
    assert engine_move(game, None).game.end == End(1, (), "engine_failed")


@pytest.mark.parametrize("answer", [Move(1, 1, "O"), None])
def test_an_engines_answer_to_an_earlier_position_is_dropped(answer):
    asked = played(new("engine"), [(0, 0)])
    game = undo(asked).game
    assert engine_move(game, answer, asked.seq).game is game


def test_undo_takes_back_your_move_and_the_computers_reply():
    game = played_at(new("engine"), 10, 20, 30, 40)
    undone = undo(game, now=50).game
    assert (undone.history, undone.movers, undone.times) == (game.history[:2], (0, 1), (10, 20))
    assert (undone.turn, undone.seq, undone.moved_at) == (0, game.seq + 1, 50)
    assert refusal(move, undone, "x", *game.history[2][:2], seq=2) == "stale"


def test_undo_on_one_screen_takes_back_one_move():
    undone = undo(played(new("self"), X_WINS[:2])).game
    assert (len(undone.history), undone.turn) == (1, 1)


def test_undo_is_taken_if_only_the_computers_reply_overtook_it():
    game = played(new("engine"), X_WINS[:4])
    assert len(undo(game, seq=3).game.history) == 2
    assert refusal(undo, game, seq=2) == "stale"


def test_a_double_click_undoes_once():
    game = played(new("engine"), X_WINS[:4])
    assert refusal(undo, undo(game).game, seq=game.seq) == "stale"


def test_undo_gives_no_time_back():
    game = played_at(new("self", (10_000, 0)), 1_000, 3_000)
    assert undo(game, now=7_000).game.clock.left == (5_000, 8_000)


def test_undo_after_the_end_keeps_the_result_and_spawns_one_uncounted_game():
    over = played(new("engine"), X_WINS)
    change = undo(over)
    assert (change.game.end, change.game.fork, change.events) == (over.end, "next", ())
    fork = change.spawn
    assert (fork.id, fork.status, fork.counted, fork.turn) == ("next", "playing", False, 0)
    assert fork.history == over.history[:4]
    assert played(fork, X_WINS[4:]).end == over.end
    assert undo(change.game) == Change(change.game)


def test_each_wrong_undo_has_its_own_refusal():
    assert refusal(undo, played(new(), X_WINS[:2])) == "forbidden"
    assert refusal(undo, played(new("match", seats=(X, ENGINE)), X_WINS[:2])) == "forbidden"
    assert refusal(undo, played(new("engine"), X_WINS[:2]), "stranger") == "forbidden"
    assert refusal(undo, played(new("engine", seats=(ENGINE, X)), X_WINS[:1])) == "forbidden"
    assert refusal(undo, abort(played(new("self"), X_WINS[:2]), "x", 0).game) == "game_over"
    assert undo(resign(played(new("self"), X_WINS[:2]), "x", 0).game).spawn
