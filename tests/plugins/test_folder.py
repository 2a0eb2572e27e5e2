"""Which saves in a plugin folder are published, with no server."""

import asyncio
import logging
import os

import pytest

from noughts.plugins import Registry
from noughts.plugins._for_server import Limits, PluginFolder, Served, Versions, key_of
from noughts.rules import Variant
from tests.support.waiting import eventually

PLAY = "def play(board, info): return board.moves[0]"
RULES = "class Wide(Variant): width = 4\n"


@pytest.fixture
async def follow(tmp_path, caplog):
    """Start following the folder `live`, and return what a server would be serving."""
    caplog.set_level(logging.INFO, "noughts.plugins")
    folder, tasks = tmp_path / "live", []
    versions = Versions(tmp_path / "data", folder)

    async def follow():
        installed = Registry.load()
        following = PluginFolder(folder, versions, installed, Limits(30, 1024), keep_seconds=1000)
        tasks.append(asyncio.create_task(following.run()))
        await following.is_checked.wait()
        served = Served(installed, versions)
        await served.refresh()
        return served

    yield follow
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def test_each_file_is_offered_or_has_its_cause_logged(follow, write, caplog):
    causes = {
        "one_seat": ("play = lambda board, ctx: (*board.moves[0][:2], 'X')", "must be O, not 'X'"),
        "one_move": ("play = lambda board, ctx: (0, 0)", "already taken"),
        "patches": (RULES + "Variant.run = 2", "it changes Variant.run for every game"),
        "my bot": (PLAY, "my-bot.py has the same name"),
    }
    for name, (code, _) in causes.items():
        write(code, f"live/{name}.py")
    write(PLAY, "live/my-bot.py")
    write(RULES + "Wide.falls = None", "live/wide.py")
    write(
        "play = lambda board, ctx: board.moves[1 // (len(board.rows[0]) == 4) - 1]", "live/wider.py"
    )
    served = await follow()
    await eventually(lambda: "wider.py is offered" in caplog.text)
    await served.refresh()
    assert (list(served.offered.engines)[6:], Variant.run) == (["my-bot", "wider"], 3)
    for name, (_, cause) in causes.items():
        await eventually(lambda name=name: f"{name}.py is broken" in caplog.text)
        assert any(f"{name}.py is broken" in line and cause in line for line in caplog.messages)


async def test_what_a_save_drops_stays_for_its_games_however_old_it_is(follow, write, tmp_path):
    write(RULES + PLAY, "live/both.py")
    served = await follow()
    first = key_of(served.variant("both"))
    for file in (tmp_path / "data").rglob("*.json"):
        os.utime(file, (0, 0))
    write(PLAY, "live/both.py")
    await eventually(served.refresh)
    assert "both" in served.offered.engines and "both" not in served.offered.variants
    assert ("easy", "both") in served.pairs()
    restarted = Served(served.installed, Versions(tmp_path / "data", tmp_path / "live"))
    assert restarted.variant(first).variant.width == 4
