"""Every variant as a PettingZoo environment."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo import test as conformance

from noughts import variants
from noughts.env import env, policy_move
from noughts.plugins import PluginError
from noughts.rules import Board, IllegalMove, Move
from tests.env import oddities
from tests.support.moving import INFINITE_VANISHES, MORRIS_PLACED, MORRIS_REPEATS

EXAMPLES = Path(__file__).parents[2] / "examples" / "plugins"

# Saved policies depend on these: the shape of an observation, and the number of actions.
SIZES = {
    "classic": ((3, 3, 2), 9),
    "misere": ((3, 3, 2), 9),
    "wild": ((3, 3, 3), 18),
    "wild-misere": ((3, 3, 3), 18),
    "notakto": ((3, 3, 2), 9),
    "four-in-a-row": ((6, 7, 2), 7),
    "ultimate": ((9, 9, 3), 81),
    "gomoku": ((15, 15, 2), 225),
    "infinite": ((3, 3, 10), 9),
    "morris": ((3, 3, 5), 9),
    f"{EXAMPLES}/reversi.py": ((6, 6, 3), 36),
    oddities.Rocks: ((2, 4, 3), 8),
    oddities.Numbers: ((3, 3, 10), 81),
    oddities.Shelf: ((3, 3, 3), 9),
    oddities.Doubles: ((3, 3, 3), 9),
}


def after(variant, *actions, **options):
    game = env(variant, **options)
    game.reset()
    for action in actions:
        game.step(action)
    return game


def planes(game, agent=None):
    """Each plane of an observation, drawn."""
    seen = game.observe(agent or game.agent_selection)["observation"]
    return ["/".join("".join(".1"[n] for n in row) for row in p) for p in seen.transpose(2, 0, 1)]


def legal(game, agent=None):
    return np.flatnonzero(game.observe(agent or game.agent_selection)["action_mask"]).tolist()


def final_rewards(game):
    rewards = {}
    for agent in game.agent_iter():
        _, rewards[agent], terminated, _, _ = game.last()
        assert terminated
        game.step(None)
    return rewards["player_0"], rewards["player_1"]


# PettingZoo excuses its own board games from these warnings by name.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:.* numpy array is all zeros",
)
@pytest.mark.parametrize("variant", SIZES)
def test_it_passes_pettingzoos_tests(variant):
    game = env(variant)
    sizes = game.observation_space("player_1")["observation"].shape, game.action_space("player_1").n
    assert sizes == SIZES[variant]
    conformance.api_test(game)
    conformance.seed_test(lambda: env(game.board.variant))


@pytest.mark.parametrize("variant", SIZES)
def test_an_engine_sees_what_was_seen_in_training_and_every_move_has_its_action(variant):
    game, rng = after(variant), Random(1)
    while not game.terminations["player_0"]:
        board = game.board
        assert game.agent_selection == f"player_{board.turn}"
        assert legal(game, f"player_{1 - board.turn}") == []
        assert len(legal(game)) == len(board.moves)
        move = rng.choice(sorted(board.moves))

        def policy(observation, move=move):
            np.testing.assert_equal(observation, game.last()[0])
            return game.action_for(move)

        assert policy_move(board, policy) == move
        game.step(game.action_for(move))
        assert game.board == board.play(move)
    winner = game.board.outcome and game.board.outcome.winner
    assert final_rewards(game) == {0: (1, -1), 1: (-1, 1), None: (0, 0)}[winner]


def test_each_player_sees_its_own_marks_first():
    game = after("classic", 1, 3, 8)
    assert planes(game, "player_0") == [".1./.../..1", ".../1../..."]
    assert planes(game, "player_1") == [".../1../...", ".1./.../..1"]
    assert legal(game) == [0, 2, 4, 5, 6, 7]


def test_shared_marks_keep_their_planes_and_another_shows_the_seat():
    game = after("wild", 9 + 4, 0, 9 + 8)
    assert game.board.rows == ("O..", ".X.", "..X")
    assert planes(game, "player_0") == ["1../.../...", ".../.1./..1", ".../.../..."]
    assert planes(game, "player_1") == ["1../.../...", ".../.1./..1", "111/111/111"]
    assert planes(after("notakto", 0, 5)) == ["1../..1/...", ".../.../..."]


def test_a_falling_mark_is_played_by_its_column():
    game = after("four-in-a-row", *[2] * 6, 6)
    assert game.board.rows[-2:] == ("..O....", "..X...X")
    assert legal(game) == [0, 1, 3, 4, 5, 6]
    assert legal(after(oddities.Shelf)) == [1, 6, 7, 8]


def test_ultimate_shows_the_last_move_since_it_picks_the_next_board():
    one, other = after("ultimate", 1, 3, 9, 27), after("ultimate", 9, 27, 1, 3)
    assert one.board.rows == other.board.rows and planes(one)[:2] == planes(other)[:2]
    assert [planes(game)[2].replace("/", "").index("1") for game in (one, other)] == [27, 3]


def actions(cells):
    return [3 * y + x for x, y in cells]


def test_the_order_in_which_marks_will_go_is_shown():
    faint, *order, _ = planes(after("infinite", *actions(INFINITE_VANISHES)))[2:]
    cells = [plane.replace("/", "").index("1") for plane in (faint, *order)]
    assert cells == actions([INFINITE_VANISHES[1], *INFINITE_VANISHES[1:]])


def test_an_agent_that_has_lifted_a_mark_acts_again_and_a_repetition_is_a_draw():
    game = after("morris", *actions([*MORRIS_PLACED, (1, 2)]))
    assert (game.agent_selection, legal(game)) == ("player_0", [4, 6, 8])
    assert planes(game)[2:4] == [".../.../.1."] * 2
    game = after("morris", *actions(MORRIS_REPEATS))
    assert (legal(game), game.last()[4]) == ([], {"draw": "repetition"})
    assert final_rewards(game) == (0, 0)
    game.reset()
    assert len(legal(game)) == 9


def test_a_blocked_cell_has_a_plane():
    game = after(oddities.Rocks(), 0, render_mode="ansi")
    assert planes(game) == ["..../....", "1.../....", ".1../...."]
    assert game.render() == "🐑 # . .\n. . . ."


@pytest.mark.parametrize(
    ("variant", "actions", "rewards"),
    [
        ("classic", (0, 3, 1, 4, 2), (1, -1)),
        ("classic", (0, 1, 2, 4, 3, 5, 7, 6, 8), (0, 0)),
        ("misere", (0, 3, 1, 4, 2), (-1, 1)),
        ("wild", (9, 10, 8, 11), (-1, 1)),
        ("wild-misere", (9, 10, 8, 11), (1, -1)),
        ("notakto", (0, 1, 2), (-1, 1)),
        (oddities.Doubles, (0, 1, 3, 4, 2), (-1, 1)),
        ("classic", (4, 4), (0, -1)),
    ],
)
def test_rewards_go_by_seat_and_an_illegal_action_loses(variant, actions, rewards):
    assert final_rewards(after(variant, *actions)) == rewards


def test_a_copy_plays_on_by_itself():
    game = after("classic", 4)
    for other in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        other.step(0)
        assert (other.board.rows[0], game.board.rows[0]) == ("O..", "...")


def test_the_human_mode_prints_every_move(capsys):
    after("classic", 4, 0, render_mode="human")
    assert capsys.readouterr().out == ". . .\n. X .\n. . .\n\nO . .\n. X .\n. . .\n\n"


def test_a_rare_mark_is_refused_until_it_is_named():
    with pytest.raises(ValueError, match=r"no place for the move \(0, 5, '\*'\).*marks='\*OX'"):
        after(oddities.Secret, *[6] * 6).last()
    game = after(oddities.Secret, marks="*OX")
    for _ in range(6):
        game.step(game.action_for(game.board.moves[-1]))
    assert policy_move(game.board, lambda seen: 35, marks="*OX") == Move(0, 5, "*")
    game.step(35)
    assert planes(game)[0].endswith("/1......")
    with pytest.raises(ValueError, match=r"no place for the mark '\*'"):
        policy_move(game.board.play(Move(1, 5, "O")), lambda seen: 1)


def test_a_policy_may_score_every_action():
    board = Board(variants.Classic(), ["X..", "...", "..."], 1)
    best = Move(2, 1, "O")
    assert policy_move(board, lambda seen: [9, 0, 0, 0, 0, 1, 0, 0, 1]) == best
    assert policy_move(board, lambda seen: np.eye(9)[5:6] - 2) == best
    assert policy_move(board, lambda seen: np.array([5])) == best
    assert policy_move(board, lambda seen: np.full(9, -np.inf)) == Move(1, 0, "O")


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (0, IllegalMove, "action 0, which action_mask forbids"),
        (-1, IllegalMove, "action -1"),
        (None, ValueError, "an action or 9 scores, not None"),
        (np.zeros(81), ValueError, "not 81 values. Was it trained on this variant"),
        (np.full(9, np.nan), ValueError, "NaN"),
    ],
)
def test_a_bad_answer_is_explained(answer, error, words):
    with pytest.raises(error, match=words):
        policy_move(Board(variants.Classic(), ["X..", "...", "..."], 1), lambda seen: answer)


def test_bad_arguments_are_explained():
    with pytest.raises(PluginError, match=r"no variant called 'chess'\. Choose from classic"):
        env("chess")
    with pytest.raises(TypeError, match="Give a variant's name"):
        env(3)
    with pytest.raises(ValueError, match="'ansi', 'human' or None"):
        env("classic", render_mode="rgb_array")
    with pytest.raises(ValueError, match="each mark once"):
        env("classic", marks="XX")
    with pytest.raises(IllegalMove, match="already taken"):
        after("Misère", 0).action_for(Move(0, 0, "O"))


def test_a_file_is_encoded_alike_in_another_process():
    program = (
        "import sys; from noughts.env import env\n"
        "game = env(sys.argv[1]); game.reset(); game.step(40); game.step(9)\n"
        "print(*game.board.rows, *game.last()[0]['observation'].ravel().nonzero()[0])"
    )
    command = [sys.executable, "-c", program, f"{Path(oddities.__file__)}:Numbers"]
    shown = subprocess.check_output(command, text=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert shown.split() == ["2..", ".5.", "...", "1", "44"]
    assert after(oddities.Numbers, 40, 9).board.rows == ("2..", ".5.", "...")


def test_without_the_extra_only_this_package_is_missed():
    program = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None)\n"
        "import noughts.ai, noughts.cli, noughts.plugins._running._worker, noughts.variants\n"
        "assert 'numpy' not in sys.modules\n"
        "import noughts.env"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1] == (
        "ModuleNotFoundError: noughts.env needs gymnasium, from the extra noughts[learn]. "
        "In your checkout of Noughts, run: pip install -e '.[learn]'"
    )
