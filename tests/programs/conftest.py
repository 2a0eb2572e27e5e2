import sys
from random import Random
from textwrap import dedent

import pytest

from noughts.plugins import _programs
from noughts.plugins._for_cli import close_memory
from noughts.rules import Context, Move
from noughts.variants import Classic, FourInARow, Gomoku, Ultimate

VARIANTS = {
    "classic": Classic(),
    "four-in-a-row": FourInARow(),
    "gomoku": Gomoku(),
    "ultimate": Ultimate(),
}


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Write a program into the current folder. It is for `sh`, unless it ends in `.py`."""
    monkeypatch.chdir(tmp_path)

    def script(name, code):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        runner = f"{sys.executable} -IS" if name.endswith(".py") else "/bin/sh"
        path.write_text(f"#!{runner}\n{dedent(code)}")
        path.chmod(0o755)
        return path

    return script


class Seat:
    """A program in this process, as under `noughts ask`, with the memory of one game."""

    def __init__(self, spec, variant, seconds):
        protocol, _, command = spec.partition(":")
        self.engine = _programs.engine(_programs.parse(protocol, command, "."), variant)
        self.variant, self.seconds, self.memory = VARIANTS[variant], seconds, {}

    def ask(self, *cells):
        """The cell that it plays after these."""
        board, history = self.variant.start(), []
        for x, y in cells:
            history.append(Move(x, y, "XO"[board.turn]))
            board = board.play(history[-1])
        ctx = Context(Random(0), self.seconds, history=history, memory=self.memory)
        move = self.engine(board, ctx)
        self.note = ctx._note
        return move[:2]

    def leave(self):
        close_memory(self.memory)


@pytest.fixture
def seat():
    seats = []

    def seat(spec, variant="classic", seconds=30.0):
        seats.append(Seat(spec, variant, seconds))
        return seats[-1]

    yield seat
    for each in seats:
        each.leave()
