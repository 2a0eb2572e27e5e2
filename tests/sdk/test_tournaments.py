"""Tournaments through the SDK, also across breaks."""

import asyncio
import csv
import sys
from pathlib import Path

import pytest

from noughts.sdk import Refused
from tests.support.playing import play_at_random
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]


async def play_all(entry):
    return [(game.id, await play_at_random(game)) async for game in entry.games()]


async def cut_off(proxy, *clients):
    proxy.refusing = True
    proxy.cut()
    await eventually(lambda: not any(client.connected for client in clients))


async def test_the_documented_program_plays_a_round_robin_whose_results_all_agree(world, shared):
    example = ROOT / "examples/tournament.py"
    assert example.read_text() in (ROOT / "docs/sdk.md").read_text()
    organiser, ada = await world.client(shared), await world.client(shared, name="Ada")
    cup = await organiser.create_tournament("Cup", "round-robin", engines=["easy"], rest=0)
    link = f"{shared.url}/tournament/{cup.invite.lower()}"
    program = await asyncio.create_subprocess_exec(
        sys.executable, example, link, stdout=asyncio.subprocess.PIPE
    )
    world.stack.callback(lambda: program.returncode is None and program.kill())
    entry = await ada.join_tournament(link)
    assert ada.entries == [entry] and await ada.join_tournament(cup.id) is entry
    assert cup.id in [listed.tournament for listed in (await ada.tournaments()).open]
    await cup.until(lambda state: state.total == 3)
    await cup.start()

    played = await play_all(entry)
    state = await cup.finished()
    assert (await program.communicate())[0].strip() and program.returncode == 0
    assert len(played) == 4 and ada.entries == [] and entry.state.standing in state.standings
    assert {game.game for game in (await cup.games(ada.player.id)).games} >= dict(played).keys()
    points = {row.player.name: row.points for row in state.standings}
    table = await cup.crosstable()
    sums = [sum(filter(None, row)) for row in table.points]
    assert dict(zip((player.name for player in table.players), sums, strict=True)) == points
    sheet = (await cup.export("standings")).text
    assert len(list(csv.reader(sheet.splitlines()))) == 4 and "Dice" in sheet
    assert len((await cup.export("games")).text.splitlines()) == 6


async def test_entrants_and_watchers_learn_what_happened_during_a_break(world, shared):
    proxy, organiser = await world.proxy(shared), await world.client(shared)
    ada, bob, eve = clients = [await world.client(proxy) for _ in range(3)]
    cup = await organiser.create_tournament("Cup", "swiss", private=True)
    watched = await eve.watch_tournament(cup.invite)
    stays, goes = await ada.join_tournament(cup.invite), await bob.join_tournament(cup.invite)
    loops = asyncio.gather(play_all(stays), play_all(goes))
    await stays.pause()
    await watched.until(lambda state: "paused" in [row.state for row in state.standings])

    await cut_off(proxy, *clients)
    await cup.remove(bob.player.id)
    proxy.refusing = False
    assert (await goes.finished()).standing.state == "removed"
    await watched.until(lambda state: [row.state for row in state.standings].count("active") == 0)
    assert stays.state.standing.state == "paused", "games() ends no pause that was asked for"
    await stays.resume()
    assert stays.state.standing.state == "active"

    await cut_off(proxy, *clients)
    await cup.end()
    proxy.refusing = False
    assert await loops == [[], []] and stays.state.status == "over"
    assert (await watched.finished()).ending == "organiser"
    with pytest.raises(Refused) as refusal:
        await stays.resume()
    assert refusal.value.code == "game_over"


async def test_finished_tournaments_make_room_for_more_and_leaving_ends_an_entry(world, shared):
    client = await world.client(shared)
    cups = [await client.create_tournament("Cup", private=True) for _ in range(8)]
    await asyncio.gather(*(cup.end() for cup in cups))
    cup = await client.create_tournament("Ninth", private=True)
    entry = await cup.join()
    await entry.leave()
    assert await play_all(entry) == [] and client.entries == []
    await cup.unwatch()
    with pytest.raises(Refused, match="no longer watched"):
        await cup.until(lambda _: False)
