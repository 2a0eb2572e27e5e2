"""Variants with their own `play`, in the commands: check, arena, replay, ask and solve."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from noughts.plugins import PluginError, Registry, check
from noughts.rules import Board, Move
from noughts.rules._progress import Progress
from noughts.variants import Morris
from tests.support.moving import MORRIS_PLACED, MORRIS_REPEATS

EXAMPLES = Path(__file__).parents[2] / "examples" / "plugins"
BOARD = "Board(s, Variant.play(s, b, m).rows, 1 - b.turn, m"


def example(name):
    registry, [name] = Registry.for_command([f"{EXAMPLES / name}.py"])
    return registry.variant(name).variant


def typed(cells):
    return " ".join(f"{x},{y}" for x, y in cells)


@pytest.mark.parametrize("name", ["reversi", "pie"])
def test_the_examples_conform(name):
    report = check(f"{EXAMPLES / name}.py", positions=300)
    assert report.ok, str(report)


def test_reversi_has_its_known_openings_skips_a_seat_with_no_move_and_counts_marks():
    reversi = example("reversi")
    boards, counts = [reversi.start()], []
    for _ in range(4):
        boards = [board.play(move) for board in boards for move in board.moves]
        counts.append(len(boards))
    assert counts == [4, 12, 56, 244]
    board = Board(reversi, ["XO....", *["......"] * 4, "XO...."]).play(Move(2, 0, "X"))
    assert (board.rows[0], board.turn) == ("XXX...", 0)
    assert board.play(Move(2, 5, "X")).outcome.winner == 0


def test_under_the_pie_rule_only_the_first_mark_can_be_taken_over():
    board = example("pie").start().play(Move(7, 7, "X")).play(Move(7, 7, "O"))
    assert (board[7, 7], board.turn, len(board.moves)) == ("O", 0, 224)
    assert len(board.play(Move(0, 0, "X")).moves) == 223


@pytest.mark.parametrize(
    ("hook", "cause"),
    [
        (f"play = lambda s, b, m: {BOARD}, random())", "must be equal"),
        (f"play = lambda s, b, m: {BOARD}, [m])", "not hashable"),
        ("play = lambda s, b, m: Variant.play(s, b, choice(b.moves))", "last is|two different"),
        ("play = lambda s, b, m: Board(s, [*b.rows, '...'], 1, m)", "size of the board"),
        ("play = lambda s, b, m: Board(s, b.rows, 2, m)", "seat 0 or 1"),
        ("play = lambda s, board, move: None", "must return a Board"),
        ("play = lambda s, b, m: None", "never called"),
        ("play = lambda s, b, m: Board(s, Variant.play(s, b, m).rows, last=m)", "never gave"),
        ("faint = lambda s, b: [(3, 0)]", "off the board"),
        ("faint = lambda s, b: (0, 0)", "list of cells"),
    ],
)
def test_a_faulty_play_or_faint_is_caught(write, hook, cause):
    file = write(f"from random import choice, random\nclass Faulty(Variant):\n    {hook}")
    [fault] = check(file, positions=50).faults
    assert re.search(cause, fault.message), fault.message


def test_a_line_that_the_default_outcome_misses_is_pointed_out(write):
    code = """
    class Turning(Variant):
        def play(self, board, move):
            return Board(self, super().play(board, move).rows[::-1], 1 - board.turn, move)
    """
    assert "default outcome() judges only" in str(check(write(code), positions=200).notes)
    assert "default outcome()" not in str(check("morris", positions=200).notes)


def test_a_move_limit_out_of_range_is_refused(write):
    file = write(f"class Long(Variant):\n max_moves = 1001\n play = lambda s, b, m: {BOARD})")
    with pytest.raises(PluginError, match="from 1 to 1,000, not 1001"):
        Registry.for_command([file])


def test_a_variant_that_overrides_nothing_is_told_the_nearest_names(write):
    code = "class Big(Variant):\n size = 5\n def winner(self, board): return board[self.size, 0]"
    [fault] = check(write(code), positions=20).faults
    assert "overrides no hook or setting, so it plays as classic" in fault.message
    assert "size. Did you mean width and height?" in fault.message
    assert "winner(). Did you mean outcome(self, board)?" in fault.message


def test_in_a_variant_that_works_an_unused_name_only_gets_a_note(write):
    report = check(write("class Big(Variant):\n width = 4\n connect = 4"), positions=20)
    assert report.ok and "Nothing uses its connect. Did you mean run?" in report.notes


def test_names_that_a_variant_uses_itself_are_its_own_affair(write):
    code = """
    class Big(Variant):
        size = 4
        width = height = size
        def winner(self, board): return Variant.outcome(self, board)
        def outcome(self, board): return self.winner(board)
    """
    assert check(write(code), positions=20).ok


def test_the_hooks_that_the_new_variant_mentions_work(command, tmp_path):
    command("plugins", "new", "mine", "--variant")
    file = tmp_path / "mine" / "noughts_mine.py"
    head, hooks = file.read_text().split("    # def play")
    file.write_text(head + re.sub(r"(?m)^    # ?", "    ", "    # def play" + hooks))
    assert check(str(file), positions=50).ok
    registry, [name] = Registry.for_command([str(file)])
    assert Progress.of(registry.variant(name).variant, [Move(0, 0, "X")]).faint == ((0, 0),)


def test_a_weak_engine_is_shown_a_defeat_in_morris_and_hard_has_none():
    [trial] = check("random", variants=["morris"], positions=1500).trials
    assert trial.defeat.boards[-1].outcome.winner == 1 - trial.defeat.seat
    [trial] = check("hard", variants=["morris"], positions=300).trials
    assert (trial.perfect, trial.defeat) == (trial.asked, None)


def test_the_arena_calls_a_draw_and_its_file_replays(command, write, tmp_path):
    script = f"return next(m for m in board.moves if m[:2] == {MORRIS_REPEATS}[len(ctx.history)])"
    engine = write(f"def play(board, ctx): {script}", "loop.py")
    done = command("arena", engine, engine, "-v", "morris", "-n", "2", "--out", "games.jsonl")
    assert "Games that had to be called a draw: 2 by repetition." in done.words
    game = json.loads((tmp_path / "games.jsonl").read_text().splitlines()[0])
    steps = Progress.of(Morris(), map(tuple, game["history"])).steps()
    assert game["movers"] == [step.mover for step in steps[1:]]
    assert game["outcome"] == {"winner": None, "lines": [], "reason": "rules", "draw": "repetition"}
    replayed = command("replay", "games.jsonl", "--game", "1", "--move", "8")
    assert "Drawn by repetition." in replayed.words
    assert "lifts X at bottom middle (1, 2)" in replayed.words
    assert "X at bottom left (0, 2), from bottom middle" in replayed.words
    asked = command(*shlex.split(replayed.stdout.partition("again: noughts ")[2]))
    assert "move 8, X to move" in asked.words and "Faint: X at (1, 2)." in asked.words
    assert "played the same move" in asked.words


def test_solve_counts_morris_and_asks_for_what_a_board_does_not_show(command):
    counted = command("solve", "-v", "morris", "start").words
    assert "Positions: 5,390, and" in counted and "1,208 are draws" in counted
    assert "such as --moves '" in command("solve", "-v", "morris", "XOX/O.O/.X.").stderr
    by_board = command("solve", "-v", "morris", "XOX/O.O/.X.", "--last", "2,1").words
    assert by_board == command("solve", "-v", "morris", "--moves", typed(MORRIS_PLACED)).words
    assert "X is to move. With best play it is a draw." in by_board
    over = command("solve", "-v", "morris", "--moves", typed(MORRIS_REPEATS))
    assert "drawn by repetition" in over.stderr


def test_a_program_is_told_who_moved_and_what_is_faint(command, tmp_path):
    answer = "{'move': q['legal'][0], 'note': str([q['movers'][-2:], q['faint'], q['max_moves']])}"
    code = f"import json\nq = json.loads(input())\nprint(json.dumps({answer}), flush=True)\ninput()"
    (tmp_path / "bot.py").write_text(code)
    moves = typed([*MORRIS_PLACED, (1, 2)])
    asked = command("ask", f"exec:{sys.executable} bot.py", "-v", "morris", "--moves", moves)
    assert "Note: [[1, 0], [[1, 2]], 300]" in asked.words
