"""The tutorial, followed as it is written: its files are saved, and its commands are run.

Each line of output that the page shows must be printed, so a change of wording belongs there too.
"""

import asyncio
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from loadtest.rig import Server
from loadtest.rig.process import Process
from noughts.sdk import TimeControl
from tests.support.waiting import eventually
from tests.support.world import CALM

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
ADDRESS = "http://127.0.0.1:8000"


class Reader:
    """Follows the page in one folder. The server gets a port of its own in place of 8000."""

    def __init__(self, world, folder):
        self.world, self.folder = world, folder
        self.server = self.bot = None
        self.printed = {}
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "COLUMNS": "100",
        }

    async def follow(self, page):
        for prose, kind, block in re.findall(r"(.*?)```(\w*)\n(.*?)```", page, re.DOTALL):
            if kind == "python":
                name = re.search(r"`(\w+\.py)`:\s*$", prose)[1]
                (self.folder / name).write_text(block)
                continue
            assert kind == "console" and block.startswith("$ "), block
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                self.printed[command] = printed = await self.run(command)
                for line in shown:
                    assert squeezed(line) in squeezed(printed), f"$ {command}\n{printed}"

    async def run(self, command):
        words = shlex.split(command)
        if words[:2] == ["noughts", "serve"]:
            self.server = Server(self.folder, *words[2:], computer_wait=60, **CALM)
            self.world.stack.callback(self.server.kill)
            self.world.servers.append(self.server)
            return (await self.server.start()).log
        if words[:2] == ["noughts", "bot"]:
            words[words.index(ADDRESS)] = self.server.url
            self.bot = Process(self.folder)
            self.world.stack.callback(self.bot.kill)
            await self.bot.launch(words, lambda: asyncio.sleep(0, True), self.environment)
            return ""
        done = subprocess.run(
            words,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"$ {command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def output_of(self, words):
        [printed] = [text for command, text in self.printed.items() if words in command]
        return squeezed(printed)


def squeezed(text):
    return " ".join(text.split())


async def has_notes(client, game):
    """Play until the opponent has moved twice, resign, and find its notes in the replay."""
    async for state in game.turns():
        if len(state.history) < 3:
            await game.move(*state.legal[0])
        else:
            await game.resign()
    steps = (await client.analysis(game.id, verdicts=False)).steps
    notes = [step.note for step in steps if step.note]
    assert len(notes) == 2
    for note in notes:
        assert re.fullmatch(r"\d+ visits, \d+ of them kept", note.text) and -1 <= note.value <= 1


@pytest.mark.timeout(600)
async def test_the_tutorial_does_what_it_says(world, tmp_path):
    reader = Reader(world, tmp_path)
    await reader.follow(PAGE.read_text())

    assert "search is stronger" in reader.output_of("search.py medium")
    assert "H1 accepted" in reader.output_of("--sprt")
    assert "331 visits, 131 of them kept" in reader.output_of("replay games.jsonl --game")

    # The tree is kept on most moves, and a note's visits are the kept ones plus the steps.
    lines = (tmp_path / "games.jsonl").read_text().splitlines()
    counts = [
        [int(number) for number in re.findall(r"\d+", note["text"])]
        for game in map(json.loads, lines)
        for note in game["notes"]
    ]
    assert {visits - kept for visits, kept in counts} == {200, 500}
    assert sum(kept > 0 for _, kept in counts) > 0.9 * len(counts)

    client = await world.client(reader.server)

    async def is_in_the_menu():
        return "Search" in [engine.title for engine in (await client.catalog()).engines]

    await eventually(is_in_the_menu, every=0.2)
    await has_notes(client, await client.create("ultimate", engine="search", seat=1))

    rival = await world.client(reader.server, name="Ada", bot=True)
    await has_notes(rival, await rival.seek("ultimate", clock=TimeControl(initial=60, increment=2)))
    assert await reader.bot.stop() == 0
