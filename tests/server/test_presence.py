"""What real servers do about players who are not there: invites, offers, silence and results."""

import asyncio

from tests.support.playing import raw_friends
from tests.support.waiting import eventually

LONG = {"initial": 600}


async def leave(redis, raw):
    raw.cut()

    async def is_gone():
        return f"online:{raw.id}" not in await redis.keys()

    await eventually(is_gone)


def away(game, seat, wanted=True):
    def test(message):
        is_game = message["type"] == "game" and message["game"] == game
        return is_game and ((message["seats"][seat] or {}).get("away") is not None) == wanted

    return test


async def offer(maker, other):
    """The id of a finished game in which `maker`, in seat 0, has offered a rematch."""
    game = await raw_friends(maker, other)
    await maker.ok("resign", game=game)
    await maker.ok("rematch", game=game)
    await other.state(game, rematch=[True, False])
    return game


async def test_a_timed_invite_waits_until_both_are_there(world):
    redis, one, two = await world.two_servers()
    host, guest, late = await world.raw(one), await world.raw(two), await world.raw(two)
    created = await host.ok("create", variant="classic", opponent="friend", clock=LONG)
    game = created["game"]
    await leave(redis, host)

    await guest.ok("join", invite=created["invite"])
    seated = guest.games[game]
    assert (seated["status"], seated["clock"]["running"]) == ("waiting", None)
    assert [seat["id"] for seat in seated["seats"]] == [host.id, guest.id]
    assert await late.code("join", invite=created["invite"]) == "seat_taken"
    await leave(redis, guest)

    host = await world.raw(two, token=host.token)

    async def is_reviewed():
        return "recheck" not in await redis.keys()

    await eventually(is_reviewed)
    assert await host.code("move", game=game, seq=0, x=0, y=0) == "not_your_turn"
    guest = await world.raw(one, token=guest.token)
    for side in (host, guest):
        assert (await side.state(game, status="playing"))["clock"]["running"] == 0


async def test_an_offer_ends_when_its_maker_leaves_seeks_or_loses_their_server(world):
    redis, one, two = await world.two_servers(node_timeout=2)
    leaver, seeker, stranded = [await world.raw(one) for _ in range(3)]
    other = await world.raw(two)
    games = [await offer(maker, other) for maker in (leaver, seeker, stranded)]

    await leave(redis, leaver)
    assert (await other.ask("rematch", game=games[0])).get("game") in (None, games[0])
    await other.state(games[0], offer_ended={"seat": 0, "reason": "left", "text": None})
    await seeker.ok("seek", variants=["wild"])
    await other.state(games[1], offer_ended={"seat": 0, "reason": "withdrawn", "text": None})
    one.kill()
    await other.state(games[2], offer_ended={"seat": 0, "reason": "left", "text": None})
    assert set(other.games) == set(games)

    async def nothing_is_left():
        return not [key for key in await redis.keys() if key.startswith(("offers", "due"))]

    await eventually(nothing_is_left)


async def test_an_offer_reaches_a_new_connection_and_ends_if_nobody_comes(world, server):
    maker, other = await world.raw(server), await world.raw(server)
    game = await offer(maker, other)
    second = await world.raw(server, hello=False)
    assert (await second.hello(token=other.token))["games"] == []
    await second.state(game, rematch=[True, False])

    other.cut()
    second.cut()
    await maker.expect(away(game, 1))
    await maker.state(
        game, rematch=[False, False], offer_ended={"seat": 1, "reason": "left", "text": None}
    )


async def test_a_silent_link_is_an_absence_in_a_timed_game_and_is_not_closed(world):
    _, one, two = await world.two_servers(silence_time=0.5)
    proxy = await world.proxy(one)
    x, o = await world.raw(proxy), await world.raw(two)
    game = await raw_friends(x, o, clock=LONG)
    start = len(o.received)
    proxy.wires[0].stalled = True
    gone = await o.expect(away(game, 0), start)

    proxy.wires[0].stalled = False
    await x.play(game, 1, 1)
    await o.expect(away(game, 0, False), o.received.index(gone))
    await o.state(game, seq=2)


async def test_only_players_of_timed_games_are_pinged_early(world):
    server = await world.server(silence_time=0.25, keepalive_time=600)
    proxy = await world.proxy(server)
    idle, untimed, timed = [await world.raw(proxy) for _ in range(3)]
    await untimed.ok("create", variant="classic", opponent="friend")
    await timed.ok("create", variant="classic", opponent="friend", clock=LONG)
    pongs = {raw: [] for raw in (idle, untimed, timed)}
    for raw, heard in pongs.items():
        process = raw.socket.process_event
        raw.socket.process_event = lambda e, p=process, heard=heard: (heard.append(e), p(e))

    await eventually(lambda: len(pongs[timed]) >= 3)
    assert {frame.opcode.name for frame in pongs[timed]} == {"PING"}
    assert (pongs[idle], pongs[untimed]) == ([], [])


async def test_results_that_were_missed_are_given_once(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    x, o = await world.raw(server), await world.raw(server)
    seen, *missed = [await raw_friends(x, o) for _ in range(12)]
    await x.ok("resign", game=seen)
    code = (await o.ok("transfer"))["code"]
    await leave(redis, o)
    for game in missed:
        await x.ok("resign", game=game)

    raws = await asyncio.gather(*(world.raw(server, hello=False) for _ in range(4)))
    assert (await raws[0].hello(code=code))["missed"] == []
    results = (await raws[1].hello(token=o.token))["missed"]
    assert [result["game"] for result in results] == missed[1:]
    assert results[0]["outcome"] == {"winner": 1, "lines": [], "reason": "resigned", "draw": None}
    assert (await raws[2].hello(token=o.token))["missed"] == []
    assert (await raws[3].hello(token=x.token))["missed"] == []


async def test_a_new_name_and_a_phrase_reach_every_server(world):
    _, one, two = await world.two_servers()
    ada, bob, watcher = await world.raw(one), await world.raw(two), await world.raw(two)
    device = await world.raw(two, token=ada.token)
    invite = (await ada.ok("create", variant="classic", opponent="friend"))["game"]
    game = await raw_friends(ada, bob)
    await watcher.ok("watch", game=game)

    await ada.ok("rename", name="Lovelace")
    assert (await device.expect("renamed"))["player"]["name"] == "Lovelace"
    assert (await device.state(invite, rev=1))["seats"][0]["name"] == "Lovelace"

    await bob.ok("say", game=game, phrase=" Good  Game ")
    said = {"type": "said", "game": game, "seat": 1, "phrase": "good_game", "text": "Good game"}
    assert [await raw.expect("said") for raw in (ada, bob, device)] == [said] * 3
    assert await bob.code("say", game=game, phrase="You stink") == "not_found"
    assert await watcher.code("say", game=game, phrase="hello") == "forbidden"
    assert await ada.code("say", game=invite, phrase="hello") == "forbidden"
    assert watcher.all("said") == []
    burst = [raw.code("say", game=game, phrase="oops") for raw in (ada, device) * 3]
    assert sorted(await asyncio.gather(*burst)) == ["ok"] * 3 + ["rate_limited"] * 3
