"""`ctx.memory` and `ctx.note` on a server."""

import asyncio

import pytest

from tests.support.waiting import eventually

COUNTER = """
import os

def play(board, ctx):
    seen = ctx.memory.setdefault("seen", [])
    seen.append(len(ctx.history))
    print("thinking")
    ctx.note(f"{os.getppid()} {seen}", value=0.5)
    return board.moves[0]
"""


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    return "--plugin", str(tmp_path / "counter.py")


async def against(client, **fields):
    fields = {"variant": "ultimate", "opponent": "engine", "engine": "counter"} | fields
    return (await client.ok("create", **fields))["game"]


async def exchange(client, game):
    seq = client.games[game]["seq"]
    await client.play(game, *client.games[game]["legal"][-1][:2])
    await client.state(game, seq=seq + 2)


async def notes_of(client, game):
    await client.ok("resign", game=game)
    steps = (await client.ok("analysis", game=game, verdicts=False))["steps"]
    return [step["note"] and step["note"]["text"].split(" ", 1) for step in steps]


async def test_twenty_games_on_two_servers_have_their_memory_on_every_move(world, flags):
    redis, *servers = await world.two_servers(*flags)

    async def play(number):
        # The player changes server for every move, so each turn begins where the last did not.
        sides = [await world.raw(servers[number % 2])]
        sides.append(await world.raw(servers[1 - number % 2], token=sides[0].token))
        game = await against(sides[0])
        for turn in range(4):
            await sides[turn % 2].state(game, seq=2 * turn)
            await exchange(sides[turn % 2], game)
        return await notes_of(sides[0], game)

    holders = set()
    for notes in await asyncio.gather(*map(play, range(20))):
        assert [seen for _, seen in notes[2::2]] == ["[1]", "[1, 3]", "[1, 3, 5]", "[1, 3, 5, 7]"]
        assert not any(notes[1::2])
        holders.add(int(notes[2][0]))
    assert holders == {server.pid for server in servers}

    async def is_freed():
        return not any(key.startswith("memory:") for key in await redis.keys())

    await eventually(is_freed)

    ada = await world.raw(servers[0])
    game = await against(ada)
    await exchange(ada, game)
    await ada.ok("undo", game=game, seq=2)
    await exchange(ada, game)
    await exchange(ada, game)
    holder = next(server for server in servers if f"on move 4 of game {game}" in server.log)
    await holder.stop()
    ada = await world.raw(servers[holder is servers[0]], token=ada.token)
    await ada.state(game, seq=7)
    await exchange(ada, game)
    assert [seen for _, seen in (await notes_of(ada, game))[2::2]] == ["[1]", "[1, 3]", "[5]"]


async def test_notes_reach_watchers_only_where_they_give_nothing_away(world, flags):
    server = await world.server(*flags)
    ada, eve = await world.raw(server), await world.raw(server)
    game = await against(ada)
    await exchange(ada, game)
    await eve.ok("watch", game=game)
    noted = await eve.expect("noted")
    assert (noted["seq"], noted["notes"][0], noted["notes"][1]["value"]) == (2, None, 0.5)

    bot = await world.raw(server, hello=False)
    await bot.hello(bot=True)
    await bot.ok("seek", variants=["classic"])
    rated = (await ada.ok("accept_seek", player=bot.id, variant="classic"))["game"]
    await eve.ok("watch", game=rated)
    seats = [seat["id"] for seat in ada.games[rated]["seats"]]
    for seq, side in enumerate(sorted((ada, bot), key=lambda side: seats.index(side.id))):
        await side.state(rated, seq=seq)
        await side.play(rated, seq, 0, note={"text": "a\x1b[2J\nplan", "value": -1})
    await eve.state(rated, seq=2)
    await eve.ok("ping")
    assert len(eve.all("noted")) == 1

    await ada.ok("resign", game=rated)
    noted = await eve.expect(lambda m: m["type"] == "noted" and m["game"] == rated)
    assert noted["notes"][seats.index(bot.id)] == {"text": "a [2J plan", "value": -1}
    assert noted["notes"][seats.index(ada.id)] is None
    assert not ada.all("noted") and not bot.all("noted")
