import asyncio

import pytest

from loadtest.rig import Server, free_port
from tests.support.world import CALM

PLUGINS = '''
from noughts.rules import Move, Region, Variant, engine

class Odd(Variant):
    """[red]Stars[/red] and \\x1b[2J moons."""
    title = "[b]Odd"
    width, height, run = 4, 2, 2

    def moves(self, board):
        return [Move(x, y, "★月"[board.turn]) for x, y, _ in super().moves(board)]

class Vast(Variant):
    width, height, run = 30, 30, 5

    def regions(self, board):
        return [Region(0, 0, 9, 9, None), Region(25, 25, 9, 9, "X")]

class WithDigits(Variant):
    def moves(self, board):
        unused = [mark for mark in "123456789" if mark not in "".join(board.rows)]
        return [Move(x, y, mark) for x, y, _ in super().moves(board) for mark in unused]

@engine(title="[blink]First\\x1b]0;x\\x07")
def first(board, ctx):
    """Takes the [/first] cell."""
    return board.moves[0]
'''


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folders, and a default address at which nothing listens."""
    for kind in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    monkeypatch.setenv("NOUGHTS_HOST", "127.0.0.1")
    monkeypatch.setenv("NOUGHTS_PORT", str(free_port()))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One server, with plugins, for the tests that leave nothing on it that another could meet."""
    folder = tmp_path_factory.mktemp("terminal")
    (folder / "extra.py").write_text(PLUGINS)
    plugins = ",".join(f"extra.py:{name}" for name in ("Odd", "Vast", "WithDigits", "first"))
    server = Server(folder, plugins=plugins, computer_wait=0.1, **CALM | {"engine_time": 5})
    try:
        yield asyncio.run(server.start())
    finally:
        server.kill()
    assert "Traceback" not in server.log
