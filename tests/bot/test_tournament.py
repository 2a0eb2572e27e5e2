"""A contest by the real commands: `noughts tournament`, and `noughts bot --tournament`."""

import asyncio
import json
import os
import re
from asyncio.subprocess import PIPE

import pytest

from loadtest.rig import free_port
from loadtest.rig.server import NOUGHTS
from noughts.sdk import Refused


@pytest.fixture
def teacher(tmp_path):
    async def run(server, *words, status=0, config="teacher"):
        settings = {"XDG_CONFIG_HOME": str(tmp_path / config), "NOUGHTS_SERVER": server.url}
        process = await asyncio.create_subprocess_exec(
            NOUGHTS, "tournament", *words, env=os.environ | settings, stdout=PIPE, stderr=PIPE
        )
        out, err = await process.communicate()
        assert process.returncode == status, err
        return (err if status else out).decode()

    return run


async def test_copies_of_one_bot_play_a_tournament_that_commands_organise(
    world, bot, engines, teacher
):
    shared = f"http://127.0.0.2:{free_port()}"  # The address for others, at which nothing listens.
    server = await world.server(public_url=shared, tournament_wait=60)
    terms = ("--format", "round-robin", "--engine", "eas?", "--rest", "0")
    link = (await teacher(server, "create", "Class", *terms)).strip()
    assert re.fullmatch(rf"{shared}/tournament/\w{{4}}-\w{{4}}", link)
    local = link.replace(shared, server.url)
    copies = [await bot(f"{engines}:first", None, "--tournament", local) for _ in range(2)]
    unfit = await bot(f"{engines}:narrow", server, "--tournament", link)
    assert await unfit.ended() == 1
    assert "Class is played in classic, and this bot plays only wild" in unfit.log

    code, refusal = await asyncio.gather(
        teacher(server, "transfer"), teacher(server, "end", local, status=1, config="pupil")
    )
    assert "Only its organiser" in refusal
    browser = await world.client(server, code=code.strip())
    cup = await browser.watch_tournament(link)
    assert cup.state.organiser == browser.player
    state = await cup.until(lambda state: state.total == 3)
    entered = {row.player.name: row.player.id for row in state.standings}
    assert entered.keys() == {"First", "First 2", "Easy"}
    with pytest.raises(Refused, match="I am in a tournament"):
        await browser.challenge(entered["First"])

    _, listed, sheet, saved = await asyncio.gather(
        teacher(server, "start", link),
        teacher(server, "standings", local, "--wait", "--json"),
        teacher(server, "standings", cup.invite, "--wait", "--csv"),
        teacher(server, "games", cup.invite, "--wait"),
    )
    rows = json.loads(listed)["standings"]
    assert sum(row["points"] for row in rows) == 6
    assert sheet == (await cup.export("standings")).text and len(sheet.splitlines()) == 4
    assert saved == (await cup.export("games")).text
    assert [await copy.ended() for copy in copies] == [0, 0]
    for row in rows:
        if row["player"]["kind"] == "bot":
            entered = f"{row['player']['name']} #{row['player']['id'][:4]} is in Class"
            [log] = [copy.log for copy in copies if entered in copy.log]
            assert log.count(" classic against ") == 4
            assert f"Class is over. Rank {row['rank']} of 3 with {row['points']:g} point" in log


async def test_a_bot_that_was_paused_for_absence_resumes_and_exits_when_removed(
    world, bot, engines
):
    server = await world.server(tournament_wait=0.2)
    proxy, organiser = await world.proxy(server), await world.client(server)
    cup = await organiser.create_tournament("Class")
    process = await bot(f"{engines}:first", proxy, "--tournament", cup.invite)
    await cup.until(lambda state: state.total)
    await process.says("is in Class")
    await cup.start()
    proxy.refusing = True
    proxy.cut()
    await cup.until(lambda state: state.standings[0].state == "paused")
    proxy.refusing = False
    await cup.until(lambda state: state.standings[0].state == "active")
    await cup.remove(cup.state.standings[0].player.id)
    assert await process.ended() == 1
    assert "Resuming." in process.log and "has removed this bot from Class" in process.log
