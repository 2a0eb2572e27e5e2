"""`noughts solve`, run as a user runs it."""

import os
import subprocess
from subprocess import PIPE

from loadtest.rig.server import NOUGHTS
from noughts.cli._piped import read_pipe


def solve(*arguments):
    done = subprocess.run([NOUGHTS, "solve", *arguments], input="", capture_output=True, text=True)
    return " ".join(done.stdout.split())


def test_solve_counts_the_empty_board():
    words = solve()
    assert "Positions: 5,478 (765 up to symmetry)" in words and "Games: 255,168" in words
    assert "9 81,792 46,080" in words


def test_solve_values_each_move_of_a_board_that_looks_like_an_option():
    words = solve("-xx|-00|---")
    assert "X top left (0, 0) wins now best X middle left (0, 1) draws" in words
    assert "Positions" not in words


def test_solve_waits_for_a_slow_pipe_and_says_so():
    with subprocess.Popen([NOUGHTS, "solve"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as solving:
        assert b"Waiting for a board" in solving.stderr.readline()
        assert b"X wins in 1 move" in solving.communicate(b"xx.\noo.\n...\n")[0]


def test_a_pipe_that_stays_silent_is_no_input_and_that_is_said(capsys):
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "wb", buffering=0) as pipe:
        assert read_pipe(reading, 0.01) == ""
        assert "No board came in 0.01 s, so this is the start" in capsys.readouterr().err
        pipe.write(b"XX./OO./...")
        assert read_pipe(reading, 0.01) == "XX./OO./..."


def test_solve_finishes_a_game_of_a_large_variant():
    words = solve("-v", "four-in-a-row", "..OOX../.OOXXO./.XXOOX./.OOXXO./.XXOOX./.XOXXO.")
    assert "X is to move. With best play it is a draw." in words
    assert "X row 1, column 2 (1, 0) draws best X row 1, column 6 (5, 0) loses in 14" in words
