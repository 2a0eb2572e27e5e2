"""`plugins check` on whole games, and the two examples."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

from noughts.ai import solve
from noughts.plugins import check
from noughts.plugins._checking._opponent import Opponent
from noughts.variants import Classic

EXAMPLES = Path(__file__).parents[2] / "examples/programs"


def test_the_example_in_c_plays_the_centre_and_passes_its_check(tmp_path, seat):
    program = tmp_path / "centre"
    subprocess.run(["cc", "-Wall", "-Werror", "-o", program, EXAMPLES / "centre.c"], check=True)
    player = seat(f"exec:{program}", "gomoku")
    assert (player.ask((0, 0)), player.note.text) == ((7, 7), "the nearest of 224")
    report = check(f"exec:{program}", variants=["classic", "four-in-a-row"], positions=20)
    assert report.ok, str(report)
    assert all(trial.games and trial.asked for trial in report.trials)


def test_the_example_in_javascript_makes_lines_and_starts_within_the_cap_on_memory(seat):
    spec = f"exec:node {EXAMPLES / 'lines.mjs'}"
    player = seat(spec)
    assert (player.ask((2, 0), (0, 0), (2, 1), (1, 0)), player.note.text) == ((2, 2), "a line of 3")
    report = check(spec, variants=["wild"], positions=3)
    assert report.ok and report.trials[0].asked == 3, str(report)


def explore(engine):
    variant = Classic()
    opponent = Opponent(variant, solve(variant), Random(0))
    while seats := opponent.seats_to_try():
        board, history = variant.start(), ()
        while board.moves:
            if board.turn == seats[0]:
                opponent.saw(board, move := engine(board))
            else:
                move = opponent.choose(board, len(history))
            board, history = board.play(move), (*history, move)
        opponent.finished(seats[0], board, history)
    return opponent.best_win


def test_whole_games_find_the_shortest_win_or_that_there_is_none():
    solution = solve(Classic())

    def perfect(board):
        return max(board.moves, key=lambda m: solution.value(board.play(m)).result_for(board.turn))

    def careless(board):
        """Its one mistake is to answer a corner with the corner beside it."""
        return board.moves[1] if board.rows == ("X..", "...", "...") else perfect(board)

    assert explore(perfect) is None
    seat, history = explore(careless)
    assert (seat, history[:2], len(history)) == (1, ((0, 0, "X"), (2, 0, "O")), 5)


FORGETFUL = """
    def play(board, ctx):
        plan = ctx.memory.setdefault("plan", list(board.moves))
        return plan.pop(0)
"""


def test_a_fault_that_needs_memory_is_found_and_its_command_repeats_it(script, monkeypatch):
    script("bot.py", FORGETFUL)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    arguments = ["noughts", "plugins", "check", "bot.py", "-v", "classic", "--positions", "10"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 1 and "The last move was " in done.stdout
    (command,) = [line for line in done.stdout.splitlines() if line.startswith("To repeat it: ")]
    again = subprocess.run(shlex.split(command)[3:], capture_output=True, text=True, cwd="/")
    assert "already taken" in done.stdout and "already taken" in again.stdout + again.stderr


def test_a_codingame_engine_that_knows_only_ultimate_passes_unless_classic_is_asked_for(script):
    script(
        "bot",
        """
        while read -r last && read -r count; do
            for _ in $(seq "$count"); do read -r move; done
            [ "$count" = 9 ] && [ "$last" = "-1 -1" ] && move="4 4"
            echo "$move"
        done
        """,
    )
    report = check("codingame:bot", positions=4)
    assert report.ok and "not classic" in report.notes[0], str(report)
    (fault,) = check("codingame:bot", variants=["classic"]).faults
    message, rows = fault
    assert "--variant ultimate" in message and rows == ("...",) * 3
    assert fault.ask.startswith("noughts ask 'codingame:cd ")
