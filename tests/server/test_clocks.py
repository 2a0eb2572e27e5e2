"""Clocks and absence on real servers."""

from noughts.sdk import TimeControl
from tests.support.playing import friends, matched, raw_friends
from tests.support.waiting import eventually

LONG = {"initial": 600}


async def test_the_flag_falls_with_nobody_connected_and_its_server_dead(world):
    redis, one, two = await world.two_servers()
    x, o = await world.raw(one), await world.raw(one)
    game = await raw_friends(x, o, clock={"initial": 1})
    one.kill()

    async def is_settled():
        return f"history:{x.id}" in await redis.keys()

    await eventually(is_settled)
    back = await world.raw(two, token=x.token)
    await back.ok("watch", game=game)
    assert back.games[game]["outcome"] == {
        "winner": 1,
        "lines": [],
        "reason": "timeout",
        "draw": None,
    }
    assert back.games[game]["clock"]["remaining"] == [0, 1]


async def test_the_opponent_sees_an_absence_begin_and_end(world):
    _, one, two = await world.two_servers()
    x, o = await world.raw(one), await world.raw(two)
    game = await raw_friends(x, o, clock=LONG)
    o.cut()
    gone = await x.expect(lambda m: m["type"] == "game" and (m["seats"][1] or {}).get("away"))
    assert (0 < gone["seats"][1]["away"] <= 600, gone["seq"]) == (True, 1)

    await world.raw(one, token=o.token)
    assert (await x.state(game, rev=gone["rev"] + 1))["seats"][1]["away"] is None


async def test_a_player_whose_server_died_and_who_stays_away_loses(world):
    _, one, two = await world.two_servers(absence_time=0.2, node_timeout=2)
    mine, _ = await friends(
        await world.client(one), await world.client(two), clock=TimeControl(**LONG)
    )
    two.kill()
    outcome = await mine.finished()
    assert (outcome.winner, outcome.reason) == (0, "abandoned")


async def test_a_stalled_sockets_late_close_starts_no_forfeit(world):
    redis, one, two = await world.two_servers()
    proxy = await world.proxy(one)
    x, o = await world.raw(proxy), await world.raw(one)
    game = await raw_friends(x, o, clock=LONG)
    proxy.wires[0].stalled = True

    back = await world.raw(two, token=x.token)
    await back.state(game, seq=1)
    await back.play(game, 1, 1)
    proxy.cut()

    async def is_noticed():
        on_one_node = await redis.call("SCARD", f"{{noughts}}:online:{x.id}") == 1
        return on_one_node and "recheck" not in await redis.keys()

    await eventually(is_noticed)
    await o.state(game, seq=2)
    await o.play(game, 0, 0)
    assert [event["seats"][0]["away"] for event in o.all("game")] == [None] * 3


async def test_a_match_that_nobody_starts_is_aborted_and_not_rated(world):
    server = await world.server(first_move_time=0.2)
    ada, bob = await world.client(server), await world.client(server)
    first, _ = await matched(ada, bob)
    assert (await first.finished()).reason == "aborted"
    assert (await ada.profile()).ratings == ()
    assert (await ada.history()).games == ()


async def test_an_outage_is_credited_to_the_clock(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    x, o = await world.raw(server), await world.raw(server)
    game = await raw_friends(x, o, clock=LONG)
    # An hour's outage, as the next call will find it: realm time and the last call an hour back.
    server.kill()
    for field, shift in (("seen", -3_600_000), ("lost", -3_600_000)):
        await redis.call("HINCRBY", "{noughts}:realm", field, shift)
    await server.start()

    back = await world.raw(server, token=x.token)
    await back.state(game, seq=1)
    await back.play(game, 1, 1)
    assert back.games[game]["clock"]["remaining"][0] > 300

    heard = len(back.received)
    redis.kill()
    await redis.start()
    assert (await back.expect("game", heard))["clock"]["running"] == 1
