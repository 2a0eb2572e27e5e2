"""The first release's SDK, taken from git history, plays on today's server."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest

from loadtest.rig import Release

FIRST_RELEASE = "7ed109d"
PROGRAM = Path(__file__).with_name("first_release_program.py")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Raises, and so fails every test here, if the checkout's history lacks the commit."""
    return Release.extract(FIRST_RELEASE, tmp_path_factory.mktemp("release"))


@pytest.fixture
def start(world, release):
    async def start(scenario, server, pythonpath=release.pythonpath):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", PROGRAM, scenario, server.url, release.folder),
            env=os.environ | {"PYTHONPATH": pythonpath, "PYTHONOPTIMIZE": ""},
            stdout=PIPE,
            stderr=STDOUT,
        )
        world.stack.push_async_callback(end, process)
        return process

    return start


async def end(process):
    if process.returncode is None:
        process.kill()
        await process.wait()


async def assert_finishes(process):
    output = (await process.communicate())[0].decode()
    assert (process.returncode, output) == (0, "Done.\n"), output


@pytest.mark.parametrize(
    "scenario",
    [
        "friends_and_a_rematch",
        "a_rated_game_and_lookups",
        "the_computer_with_a_hint_and_undo",
        "watching_the_lobby_and_tv",
        "refusals",
    ],
)
async def test_it_still_works(world, start, scenario):
    server = await world.server(tv_linger=0.1, exhibition_pause=0.05)
    await assert_finishes(await start(scenario, server))


async def test_it_finishes_a_game_over_a_restart(server, start):
    process = await start("a_restart", server)
    assert await process.stdout.readline() == b"Restart the server.\n", await process.stdout.read()
    await server.stop()
    await server.start()
    await assert_finishes(process)


async def test_the_program_fails_on_todays_sdk_so_that_it_cannot_be_tested_by_mistake(
    server, start
):
    process = await start("refusals", server, pythonpath="")
    output = (await process.communicate())[0].decode()
    assert process.returncode == 1 and "AssertionError: <module 'noughts" in output, output
