"""Games in which a seat moves twice, a mark goes away, or a position comes back."""

import pytest

from noughts.rules import Move
from noughts.server.game import moves, views
from noughts.server.game.change import EngineToMove
from noughts.server.game.deadlines import Deadlines
from noughts.server.game.model import End
from noughts.server.settings import Settings
from tests.support.games import engine_move, event, move, new, played, positions, refusal, undo
from tests.support.moving import (
    INFINITE_REPEATS,
    INFINITE_VANISHES,
    MORRIS_O_WINS,
    MORRIS_PLACED,
    MORRIS_REPEATS,
)

X_LIFTS = [*MORRIS_PLACED, (1, 2)]
X_SLIDES = [*X_LIFTS, (0, 2)]
BOTH_SLIDE = [*X_SLIDES, (2, 1), (2, 2)]


def morris(cells, mode="friend", **options):
    return played(new(mode, variant="morris", **options), cells)


def test_a_lift_keeps_the_turn():
    game = morris(X_LIFTS)
    assert (game.turn, game.movers) == (0, (0, 1, 0, 1, 0, 1, 0))
    assert refusal(move, game, "o", 1, 0) == "not_your_turn"
    assert refusal(move, game, "x", 0, 0) == "illegal_move"


def test_the_clock_runs_through_a_turn_and_gains_one_increment():
    placed = morris(MORRIS_PLACED, clock=(60_000, 2_000))
    lifted = move(placed, "x", 1, 2, now=1_000).game
    slid = move(lifted, "x", 0, 2, now=4_000).game
    assert [game.clock.left[0] for game in (placed, lifted, slid)] == [66_000, 65_000, 64_000]
    assert slid.clock.left[1] == 66_000


def test_a_lift_does_not_put_off_the_flag():
    deadlines = Deadlines(Settings())
    placed = morris(MORRIS_PLACED, clock=(10_000, 0))
    lifted = move(placed, "x", 1, 2, now=9_000).game
    assert deadlines.due(lifted) == deadlines.due(placed) == 10_000
    assert refusal(move, lifted, "x", 0, 2, now=10_000) == "game_over"


def test_a_lift_or_a_slide_sent_again_changes_nothing():
    for game in (morris(X_LIFTS), morris(X_SLIDES), morris(BOTH_SLIDE)):
        assert move(game, "x", 1, 2, seq=6).game is game
    assert move(game, "x", 0, 2, seq=7).game is game
    assert refusal(move, game, "o", 0, 2, seq=7) == "stale"


def test_a_move_sent_again_is_not_played_again_when_its_position_comes_back():
    game = played(new(variant="infinite"), INFINITE_REPEATS[:20])
    assert positions().of(game).legal.count((*INFINITE_REPEATS[6], "X")) == 1
    assert move(game, "x", *INFINITE_REPEATS[6], seq=6).game is game


def test_an_engine_is_asked_again_after_its_lift():
    assert move(morris(MORRIS_PLACED, "engine"), "x", 1, 2).events == ()
    lifted = engine_move(morris(X_SLIDES, "engine"), Move(2, 1, "O"))
    assert lifted.events == (EngineToMove(lifted.game),)
    assert engine_move(lifted.game, Move(2, 2, "O")).events == ()


@pytest.mark.parametrize("cells", [X_LIFTS, X_SLIDES, BOTH_SLIDE[:-1], BOTH_SLIDE])
def test_undo_goes_back_to_before_your_lift(cells):
    undone = undo(morris(cells, "engine")).game
    assert (len(undone.history), undone.turn, positions().of(undone).faint) == (6, 0, ())


def test_undo_is_taken_if_the_computers_whole_turn_overtook_it():
    assert len(undo(morris(BOTH_SLIDE, "engine"), seq=8).game.history) == 6


def test_undo_on_one_screen_takes_back_one_turn():
    undone = undo(morris(BOTH_SLIDE, "self")).game
    assert (len(undone.history), undone.turn) == (8, 1)


def test_undo_brings_back_the_mark_that_went():
    game = played(new("self", variant="infinite"), INFINITE_VANISHES)
    position = positions().of(undo(game).game)
    assert (position.rows, position.faint) == (("XOX", ".O.", "OX."), ((0, 0),))


def test_a_win_by_a_slide_goes_to_the_seat_that_slid():
    assert morris(MORRIS_O_WINS).end == End(1, (((0, 1), (1, 1), (2, 1)),), "rules")


@pytest.mark.parametrize(
    ("variant", "cells"), [("morris", MORRIS_REPEATS), ("infinite", INFINITE_REPEATS)]
)
def test_the_third_occurrence_draws_this_game_and_no_other(variant, cells):
    game = played(new("self", variant=variant), cells)
    assert game.end == End(None, (), "rules", "repetition")
    outcome = {"winner": None, "lines": [], "reason": "rules", "draw": "repetition"}
    assert (event(game)["outcome"], event(game)["legal"]) == (outcome, [])
    first_time = played(new(variant=variant), cells[:6])
    assert (positions().of(first_time).rows, first_time.end) == (positions().of(game).rows, None)


def test_positions_that_were_undone_do_not_count_as_occurrences():
    game = morris(MORRIS_PLACED, "self")
    for _ in range(3):
        game = undo(played(game, X_SLIDES[-2:])).game
    assert played(game, X_SLIDES[-2:]).end is None


def test_a_game_continued_after_a_draw_remembers_its_earlier_positions():
    fork = undo(morris(MORRIS_REPEATS, "self")).spawn
    assert not moves.is_played_on(fork)
    assert played(fork, MORRIS_REPEATS[-2:]).end.draw == "repetition"


def test_the_event_says_who_moved_what_is_faint_and_what_the_move_did():
    lifted, slid = event(morris(X_LIFTS)), event(morris(X_SLIDES))
    assert (lifted["faint"], lifted["effect"]["action"]) == ([[1, 2]], "lift")
    assert slid["effect"] == {"action": "slide", "origin": [1, 2], "removed": [], "added": []}
    assert (slid["movers"], slid["faint"], slid["turn"]) == ([0, 1, 0, 1, 0, 1, 0, 0], [], 1)


def test_a_list_and_a_replay_show_the_board_as_it_was():
    game = played(new(variant="infinite"), INFINITE_VANISHES)
    listed = views.summary(game, positions())
    assert (listed.rows, listed.faint) == ((".OX", ".OX", "OX."), ((1, 0),))
    pictures = {count: positions().picture(game, count) for count in (6, 1, 7, 0)}
    assert [pictures[count].rows[0] for count in (0, 1, 6, 7)] == ["...", "X..", "XOX", ".OX"]
    assert pictures[7].effect.removed == ((0, 0, "X"),)
