"""`noughts ask`, run as a user runs it."""

import json
import pstats
import re
import shlex
import signal
import subprocess
import sys
from subprocess import PIPE, STDOUT

import pytest

from loadtest.rig.server import NOUGHTS

# Its failure depends on its memory, on every seed so far, and on the order of a set.
FRAGILE = """
def play(board, ctx):
    rolls = ctx.memory.setdefault("rolls", [])
    rolls.append(ctx.rng.randrange(1000))
    ctx.note(f"rolls {rolls}", value=0.5)
    if len(rolls) == 3:
        raise ValueError(f"{rolls} {''.join(set('abcdefgh'))}")
    return board.moves[sum(rolls) % len(board.moves)]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command line in an empty folder, and return its status and all that it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)

    def run(line, typed=""):
        words = [NOUGHTS if word == "noughts" else word for word in shlex.split(line)]
        done = subprocess.run(words, input=typed, stdout=PIPE, stderr=STDOUT, text=True)
        return done.returncode, done.stdout

    return run


def test_an_arenas_failure_is_repeated_by_its_command_and_from_its_file(run, tmp_path):
    (tmp_path / "bot.py").write_text(FRAGILE)
    _, arena = run("noughts arena bot.py random -v ultimate -n 1 --jobs 1 --out games.jsonl")
    saved = json.loads((tmp_path / "games.jsonl").read_text())
    error = re.search(r"ValueError: \[.*\] \w{8}", saved["failure"]["message"])[0]

    for line in (re.findall("noughts ask .*", arena)[-1], "noughts ask bot.py games.jsonl"):
        status, output = run(line)
        assert status == 1 and f"\n{error}\n" in output
        assert re.findall(r'File ".*/(.*)", line', output) == ["bot.py"]

    status, output = run("noughts ask bot.py games.jsonl --game 1 --move 3")
    assert status == 0 and "Ultimate, game 1, move 3, X to move" in output
    assert f"Note: (value +0.50) {saved['notes'][2]['text']}\n" in output
    assert "In the game: bot played the same move." in output


def test_a_checks_failure_is_repeated_by_its_command(run, tmp_path):
    (tmp_path / "bot.py").write_text(FRAGILE)
    _, report = run("noughts plugins check bot.py -v four-in-a-row --positions 5")
    status, output = run(re.findall("noughts ask .*", report)[-1])
    assert status == 1 and re.search(r"ValueError: \[.*\] \w{8}", output)[0] in report


def test_a_breakpoint_stops_only_at_the_move_that_is_asked(run, tmp_path):
    (tmp_path / "bot.py").write_text(
        "def play(board, ctx):\n"
        "    turn = ctx.memory['turn'] = ctx.memory.get('turn', 0) + 1\n"
        "    breakpoint()\n"
        "    return board.moves[-1]\n"
    )
    status, output = run("noughts ask bot.py --moves 'a1 a2 b1 b2' --seed 1,2", "p turn * 111\nc\n")
    assert status == 0 and "(Pdb) 222\n" in output
    assert "At move 3 it now plays X at bottom right (2, 2), not X at top middle (1, 0)" in output
    assert "Verdict: a mistake. It loses in 2, and X at top right (2, 0) wins now." in output


def test_a_hang_is_told_of_and_ctrl_c_shows_where_it_is(tmp_path):
    (tmp_path / "bot.py").write_text("import time\ndef play(board, ctx):\n    time.sleep(99)\n")
    words = [NOUGHTS, "ask", tmp_path / "bot.py", "start", "--engine-time", "0.01", "--pdb"]
    with subprocess.Popen(
        words,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        text=True,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as asking:
        assert "has overrun its 0.01 s" in asking.stderr.readline()
        asking.send_signal(signal.SIGINT)
        output, errors = asking.communicate("p board\n")
    assert asking.returncode == 130 and "line 3, in play\n    time.sleep(99)" in errors
    assert "(Pdb) <Classic .../.../..., seat 0 to move>" in output


def test_a_profiler_sees_an_engine_that_is_given_a_piped_board_with_a_history(run, tmp_path):
    (tmp_path / "bot.py").write_text(
        "def think(board, ctx):\n    print(*ctx.history, board.last)\n    return 0, 0\n"
    )
    profiler = f"{sys.executable} -m cProfile -o profile -m noughts.cli"
    _, output = run(f"{profiler} ask bot.py -v notakto", "[[0, 0, 0], [0, 1, 0], [0, 0, 0]]")
    assert "Move(x=1, y=1, mark='X') Move(x=1, y=1, mark='X')\nbot plays X at top left" in output
    assert "think" in pstats.Stats("profile").get_stats_profile().func_profiles


def test_a_codingame_engine_is_run_from_the_start_and_may_not_stray(run, tmp_path):
    (tmp_path / "first.py").write_text(
        "while input():\n    print([input() for _ in range(int(input()))][0], flush=True)\n"
    )
    ask = f"noughts ask 'codingame:{sys.executable} first.py' -v classic --moves"
    status, output = run(f"{ask} 'a1 b2'")
    assert status == 0 and "plays X at top middle (1, 0)" in output
    status, output = run(f"{ask} 'c3 b2'")
    assert status == 1 and "At move 1 it now plays X at top left (0, 0), not X at bottom" in output
