"""The first release's SDK, taken from git history, plays on today's server."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest

from loadtest.rig import Release
from noughts.sdk import Refused
from noughts.server.admin import orders
from tests.support.operator import PASSWORD, order
from tests.support.playing import play_at_random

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
            stdin=PIPE,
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


async def test_it_plays_and_watches_tournament_games_and_challenges(world, start):
    server = await world.server(tv_linger=0.05, exhibition_pause=60)
    process = await start("in_a_tournament_and_challenges", server)

    async def says(expected=None):
        line = (await process.stdout.readline()).decode().strip()
        assert expected in (None, line), line + (await process.communicate(b""))[0].decode()
        return line

    async def show(game, expected):
        process.stdin.write(f"{game.id}\n".encode())
        await says("Watching.")
        await play_at_random(game)
        await says(expected)

    ada, rival = await world.client(server, token=await says()), await world.client(server)
    for rated, expected in ((False, "friend False rules"), (True, "match True rules")):
        cup = await rival.create_tournament("Cup", rated=rated, rest=600)
        await ada.join_tournament(cup.invite)
        entry = await cup.join()
        await cup.start()
        await show(await anext(entry.games()), expected)
        await cup.end()

    incoming = ada.incoming_challenges()
    asking = asyncio.create_task(rival.challenge(ada.player.id, rated=True))
    await ada.decline_challenge(await anext(incoming))
    with pytest.raises(Refused):
        await asking
    asking = asyncio.create_task(rival.challenge(ada.player.id, rated=True))
    await ada.accept_challenge(await anext(incoming))
    await show(await asking, "match True rules")
    process.stdin.close()
    await assert_finishes(process)


async def test_it_is_shown_a_tournament_game_that_is_forfeited_without_a_move(world, start):
    server = await world.server(first_move_time=0.3)
    process = await start("a_forfeit", server)
    tokens = (await process.stdout.readline()).decode().split()
    ada, bob = [await world.client(server, token=token) for token in tokens]
    cup = await ada.create_tournament("Cup", rated=True, rest=0)
    await asyncio.gather(cup.join(), bob.join_tournament(cup.invite))
    await cup.start()
    await assert_finishes(process)


async def test_it_is_unharmed_by_accounts_announcements_and_a_ban(world, server, start):
    await order(server, orders.announce, "Before anyone came", 600)
    process = await start("an_operator", server)
    token, bob = (await process.stdout.readline()).decode().split()
    await (await world.client(server, token=token)).register("Countess", PASSWORD)
    await order(server, orders.announce, "In mid-game", 600)
    await order(server, orders.ban, "", about=bob)
    assert await process.stdout.readline() == b"Lift the ban.\n", await process.stdout.read()
    await order(server, orders.unban, about=bob)
    await assert_finishes(process)


async def test_the_program_fails_on_todays_sdk_so_that_it_cannot_be_tested_by_mistake(
    server, start
):
    process = await start("refusals", server, pythonpath="")
    output = (await process.communicate())[0].decode()
    assert process.returncode == 1 and "AssertionError: <module 'noughts" in output, output
