"""An engine that says when it begins to think, and answers when the test lets it."""

import json

import psutil

from tests.support.waiting import eventually

_SOURCE = """
import json, os, pathlib, time

here = pathlib.Path(__file__).parent

def gated(board, ctx):
    with open(here / "thoughts", "a") as thoughts:
        print(json.dumps([os.getpid(), "/".join(board.rows), ctx.seconds]), file=thoughts)
    while not (here / "open").exists():
        try:
            (here / "once").unlink()
            break
        except FileNotFoundError:
            time.sleep(0.005)
    return board.moves[0]
"""


class Gated:
    def __init__(self, folder):
        self._folder = folder
        (folder / "gated.py").write_text(_SOURCE)
        (folder / "thoughts").touch()
        self.flags = "--plugin", f"{folder / 'gated.py'}:gated"

    def _thoughts(self):
        return [json.loads(line) for line in (self._folder / "thoughts").read_text().splitlines()]

    @property
    def boards(self):
        """Each board that it has begun to think about, in order."""
        return [board for _, board, _ in self._thoughts()]

    @property
    def times(self):
        return [seconds for _, _, seconds in self._thoughts()]

    async def thinking(self, count):
        """Wait for its `count`th thought, and return the process that has it."""
        await eventually(lambda: len(self._thoughts()) >= count)
        return psutil.Process(self._thoughts()[count - 1][0])

    def let_one_go(self):
        (self._folder / "once").touch()

    def open(self):
        (self._folder / "open").touch()
