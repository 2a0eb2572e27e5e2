import asyncio
import itertools
import os

import pytest

from loadtest.rig import Server, free_port
from loadtest.rig.process import Process
from loadtest.rig.server import NOUGHTS
from tests.support.waiting import eventually
from tests.support.world import CALM

ENGINES = """
from pathlib import Path
from noughts.rules import Variant, engine

def first(board, ctx):
    with Path(__file__).with_name("thoughts").open("a") as thoughts:
        print(ctx.seconds, file=thoughts)
    return board.moves[0]

def broken(board, ctx):
    raise ValueError("no idea")

@engine(variants=["wild"])
def narrow(board, ctx):
    return board.moves[0]

class Tiny(Variant):
    width, height, run = 2, 2, 2
"""


class Bot(Process):
    async def start(self, arguments, environment):
        async def at_once():
            return True

        await self.launch([NOUGHTS, "bot", *arguments], at_once, environment)
        return self

    async def says(self, words):
        await eventually(lambda: words in self.log or not self.running)
        assert words in self.log

    async def ended(self):
        await eventually(lambda: not self.running)
        assert "noughts/cli" not in self.log, "a traceback of ours"
        return await self.stop()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server whose engines step in at once, so that the bots of two tests never meet."""
    server = Server(tmp_path_factory.mktemp("bots"), computer_wait=0, **CALM)
    try:
        yield asyncio.run(server.start())
    finally:
        server.kill()
    assert "Traceback" not in server.log


@pytest.fixture
def engines(tmp_path):
    file = tmp_path / "engines.py"
    file.write_text(ENGINES)
    return file


@pytest.fixture
def bot(world, tmp_path):
    """Starts the real command, with a config folder and a default address of the test's own."""
    environment = os.environ | {
        "XDG_CONFIG_HOME": str(tmp_path / "config"),
        "NOUGHTS_HOST": "127.0.0.1",
        "NOUGHTS_PORT": str(free_port()),
    }
    numbers = itertools.count()

    async def start(engine, target, *flags, **variables):
        process = Bot(tmp_path / f"bot-{next(numbers)}")
        world.stack.callback(process.kill)
        server = ["--server", f"127.0.0.1:{target.port}"] if target else []
        arguments = [engine, *server, "--engine-time", "20", *flags]
        return await process.start(arguments, environment | variables)

    return start
