"""Repeated and simultaneous commands, on two servers."""

import asyncio
from collections import Counter

from tests.support.playing import X_WINS, raw_friends


async def test_a_move_sent_again_is_always_ok_and_makes_one_mark(world):
    _, one, two = await world.two_servers()
    x, o = await world.raw(one), await world.raw(two)
    elsewhere = await world.raw(two, token=x.token)
    game = await raw_friends(x, o)
    first = {"game": game, "seq": 1, "x": 0, "y": 0}

    for seq, (mover, cell) in enumerate(zip([x, o, x, o, x], X_WINS, strict=True), 1):
        await mover.state(game, seq=seq)
        await mover.play(game, *cell)
        assert [await client.code("move", **first) for client in (x, elsewhere)] == ["ok", "ok"]
        assert await o.code("move", **first) == "stale"
        assert await x.code("move", **first | {"x": 2}) == "stale"
        assert await x.code("move", **first | {"mark": "O"}) == "stale"
    assert await elsewhere.code("move", game=game, seq=5, x=2, y=0) == "ok"
    assert [event["seq"] for event in o.all("game")] == [1, 2, 3, 4, 5, 6]

    start = len(x.received)
    await x.send("move", **first)
    assert (await x.expect("game", start))["rows"] == ["XXX", "OO.", "..."]


async def test_of_two_cells_for_one_seq_one_is_played_and_the_other_is_stale(world):
    _, one, two = await world.two_servers()
    x, o = await world.raw(one), await world.raw(one)
    twin = await world.raw(two, token=x.token)
    for _ in range(30):
        game = await raw_friends(x, o)
        await twin.state(game, seq=1)
        codes = await asyncio.gather(
            x.code("move", game=game, seq=1, x=0, y=0),
            twin.code("move", game=game, seq=1, x=1, y=0),
        )
        assert sorted(codes) == ["ok", "stale"]
        for client in (x, o, twin):
            assert (await client.state(game, seq=2))["history"] == [[codes.index("ok"), 0, "X"]]


async def test_of_twenty_who_open_one_invite_one_sits(world):
    _, *servers = await world.two_servers()
    host = await world.raw(servers[0])
    guests = [await world.raw(servers[n % 2]) for n in range(20)]
    created = await host.ok("create", variant="classic", opponent="friend")
    codes = await asyncio.gather(*(g.code("join", invite=created["invite"]) for g in guests))
    assert Counter(codes) == {"ok": 1, "seat_taken": 19}
    seated = (await host.state(created["game"], status="playing"))["seats"][1]
    assert seated["id"] == guests[codes.index("ok")].id


async def test_two_rematch_requests_at_once_make_one_game(world):
    redis, one, two = await world.two_servers()
    x, o = await world.raw(one), await world.raw(two)
    game = await raw_friends(x, o)
    for _ in range(30):
        await x.ok("resign", game=game)
        await o.state(game, status="over")
        replies = await asyncio.gather(x.ok("rematch", game=game), o.ok("rematch", game=game))
        [following] = {reply["game"] for reply in replies} - {None}
        for client in (x, o):
            await client.state(following, status="playing")
            assert (await client.ok("rematch", game=game))["game"] == following
        game = following
    assert len([key for key in await redis.keys() if key.startswith("game:")]) == 31


async def test_a_hint_is_for_the_position_before_a_move_that_is_sent_after_it(world, server):
    ada = await world.raw(server)
    game = (await ada.ok("create", variant="classic", opponent="self"))["game"]
    move = {"type": "move", "game": game, "seq": 0, "x": 0, "y": 0}
    ada.send_together({"type": "hint", "id": 101, "game": game}, move)
    assert (await ada.expect(lambda message: message.get("id") == 101))["seq"] == 0
    await ada.state(game, seq=1)
