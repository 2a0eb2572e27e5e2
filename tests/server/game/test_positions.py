"""Positions, and variants whose hooks fail."""

import sys
from contextlib import nullcontext

import pytest

from noughts.protocol import commands
from noughts.rules import Variant
from noughts.server.game import moves
from noughts.server.game.hooks import TookTooLong
from noughts.server.game.positions import Positions
from tests.support.games import ABORTED, new, played, positions, refusal
from tests.support.playing import X_WINS


def failing_in_the_centre(hook, fail):
    """A variant whose `hook` gives what `fail` gives once the centre is taken."""

    def override(self, board):
        return fail() if board[1, 1] != "." else getattr(Variant, hook)(self, board)

    return Positions({"classic": type("Faulty", (Variant,), {hook: override})()}.get, nullcontext())


def move(positions, game, x, y):
    command = commands.Move(game="g", seq=game.seq, x=x, y=y)
    return moves.move(game, positions.of(game), "x", command, 0)


def test_a_position_is_the_same_whether_it_is_rebuilt_or_played_to():
    for variant in ("classic", "gomoku", "ultimate"):
        game, position = new(variant=variant), positions().start(variant)
        for _ in range(4):
            chosen = position.legal[-1]
            game, position = played(game, [chosen[:2]]), position.after(chosen)
        rebuilt = positions().of(game)
        for name in ("rows", "turn", "legal", "regions", "outcome"):
            assert getattr(rebuilt, name) == getattr(position, name)


def test_a_picture_shows_the_board_after_any_number_of_moves():
    game = played(new(), X_WINS)
    assert positions().picture(game, 0)[0] == ("...", "...", "...")
    assert positions().picture(game, 3)[0] == ("XX.", "O..", "...")


@pytest.mark.parametrize("hook", ["outcome", "regions"])
@pytest.mark.parametrize(
    "fail", [lambda: 1 / 0, sys.exit, lambda: 7], ids=["raise", "exit", "junk"]
)
def test_a_move_on_which_a_hook_fails_aborts_the_game_and_is_logged_once(hook, fail, caplog):
    faulty = failing_in_the_centre(hook, fail)
    for _ in range(2):
        game = move(faulty, new(), 1, 1).game
        assert (game.end, game.history) == (ABORTED, ())
    assert len(caplog.records) == 1
    assert move(faulty, new(), 0, 0).game.status == "playing"


def test_a_broken_or_missing_variant_is_not_said_to_be_worth_trying_again():
    game = played(new("self"), [(1, 1)])
    broken = failing_in_the_centre("outcome", lambda: 1 / 0)
    missing = Positions({}.get, nullcontext())
    assert (broken.of(game).fault, missing.of(game).fault) == ("broken", "not installed")
    for faulty in (broken, missing):
        assert refusal(faulty.of(game).require_sound) == "not_found"
    assert refusal(move, missing, game, 0, 0) == "not_found"
    assert move(broken, game, 0, 0).game.end == ABORTED
    assert (broken.of(game).rows, missing.of(game).rows) == (("...", ".X.", "..."), ())


def test_a_hook_that_fails_once_costs_one_game():
    failures = [OSError("just once")]

    def fail():
        if failures:
            raise failures.pop()
        return ()

    flaky = failing_in_the_centre("regions", fail)
    assert [move(flaky, new(), 1, 1).game.status for _ in range(2)] == ["over", "playing"]


def test_a_variant_hangs_once_on_a_board_and_is_switched_off_after_five():
    hangs = []

    def hang():
        hangs.append(1)
        raise TookTooLong

    hanging = failing_in_the_centre("regions", hang)
    cells = [(0, 0), (0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2)]
    *doomed, spared = [played(new("self"), [cell]) for cell in cells]
    assert move(hanging, doomed[0], 1, 1).game.end == ABORTED
    assert hanging.picture(played(spared, [(1, 1)]), 2)[:2] == (("...", ".O.", "X.."), ())
    assert len(hangs) == 1, "a list does without regions once the variant has hung"

    assert [move(hanging, game, 1, 1).game.end for game in doomed] == [ABORTED] * 6
    assert refusal(move, hanging, spared, 1, 1) == "not_found"
    assert (len(hangs), hanging.start("classic").fault) == (5, "switched off")
