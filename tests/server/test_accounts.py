"""Registering, signing in and out, guests who expire, and watching with no player."""

import asyncio

from tests.support.entrants import create
from tests.support.operator import PASSWORD, account, everything_in, guest, rated
from tests.support.playing import raw_friends
from tests.support.waiting import eventually


async def signed_out(raw):
    event = await raw.expect("signed_out")
    assert await raw.closed() == 1008
    return event["cause"]


async def test_a_guest_registers_keeps_everything_and_signs_in_anywhere(world):
    redis, one, two = await world.two_servers(banned_words="poop")
    ada, bob = await guest(world, one, "Fox"), await guest(world, two, "Bob")
    game, tab = await rated(ada, bob), await world.raw(two, token=ada.token)
    waiting = (await ada.ok("create", variant="classic", opponent="friend"))["game"]

    assert await ada.code("register", name="Ada", password="short") == "bad_message"
    assert await ada.code("register", name="P00p", password=PASSWORD) == "bad_message"
    assert await ada.code("register", name="Наrd", password=PASSWORD) == "name_taken"
    me = {"id": ada.id, "name": "Ada L", "kind": "human", "registered": True}
    repeats = (each.ok("register", name=" Ada L", password=PASSWORD) for each in (ada, tab, ada))
    assert [reply["player"] for reply in await asyncio.gather(*repeats)] == [me] * 3
    assert await ada.code("register", name="Another", password=PASSWORD) == "forbidden"
    assert (await tab.expect("renamed"))["player"] == me
    assert me.items() <= ada.games[waiting]["seats"][0].items()
    assert PASSWORD not in await everything_in(redis)

    phone = await world.raw(two, hello=False)
    assert await phone.code("hello", name="Ada L", password="wrong") == "bad_password"
    assert await phone.code("hello", name="Bob", password=PASSWORD) == "bad_password"
    assert await phone.code("hello", password=PASSWORD) == "bad_message"
    assert (await phone.hello(name="adal ", password=f"{PASSWORD}\n"))["player"] == me
    assert [each["game"] for each in (await phone.ok("history"))["games"]] == [game]
    assert (await phone.hello(token=phone.token, name="Hard"))["player"] == me

    assert await bob.code("register", name="АDА_L", password=PASSWORD) == "name_taken"
    assert not (await bob.ok("rename", name="Ada L"))["player"]["registered"]
    assert await bob.code("rename", name="Mr Poop") == "bad_message"
    assert (await bob.hello(token=bob.token, name="Mr Poop"))["player"]["name"] == "Ada L"
    await ada.ok("rename", name="Countess")
    await bob.ok("register", name="Ada L", password=PASSWORD)
    assert await ada.code("rename", name="ada l") == "name_taken"
    assert (await phone.hello(name="countess", password=PASSWORD))["player"]["id"] == ada.id

    await asyncio.gather(*(each.ok("seek", variants=["wild"]) for each in (ada, bob)))
    matched = await ada.expect(lambda message: message.get("variant") == "wild")
    assert [seat["registered"] for seat in matched["seats"]] == [True, True]

    crowd = [await world.raw((one, two)[number % 2]) for number in range(10)]
    codes = await asyncio.gather(
        *(each.code("register", name="Champion", password=PASSWORD) for each in crowd)
    )
    assert sorted(codes) == ["name_taken"] * 9 + ["ok"]


async def test_devices_are_signed_out_on_every_server(world):
    redis, one, two = await world.two_servers()
    ada, door = await account(world, one, "Ada", bot=True), await world.raw(two, hello=False)

    async def device(password=PASSWORD):
        return await guest(world, two, "Ada", password=password)

    phone, code = await device(), (await ada.ok("transfer"))["code"]
    # As the first release stored one: the player's hash does not list it.
    await redis.call("SET", "{noughts}:token:cba06b5736faf67e54b07b561eae9439", ada.id)
    await ada.ok("sign_out_others")
    assert await signed_out(phone) == "revoked"
    for proof in ({"token": phone.token}, {"code": code}, {"token": "old"}):
        assert await door.code("hello", **proof) == "bad_token"
    assert not await redis.call("EXISTS", "{noughts}:token:cba06b5736faf67e54b07b561eae9439")
    await door.hello(code=(await ada.ok("transfer"))["code"])

    assert await ada.code("change_password", password="no", new="a new one") == "bad_password"
    assert await ada.code("change_password", password=PASSWORD, new="") == "bad_message"
    await ada.ok("change_password", password=PASSWORD, new="a new one")
    assert await signed_out(door) == "revoked"

    school = await device("a new one")
    tab = await world.raw(one, token=school.token)
    await school.ok("sign_out")
    assert await signed_out(tab) == "revoked"
    assert await school.code("profile") == "not_signed_in"
    assert await school.code("hello", name="Ada", password=PASSWORD) == "bad_password"
    assert (await ada.ok("profile"))["player"]["kind"] == "bot"
    assert await (await world.raw(one)).code("sign_out") == "forbidden"

    first = await world.raw(one)
    for _ in range(100):
        await school.hello(
            code=(await (school if school.id == first.id else first).ok("transfer"))["code"]
        )
    assert await signed_out(first) == "revoked"

    await redis.call("FLUSHALL")
    assert await signed_out(ada) == "deleted"
    await redis.call("ZADD", "{noughts}:ranks:classic:people", 1500, ada.id)
    assert (await (await world.raw(one)).ok("leaderboard", variant="classic"))["standings"] == []


async def test_guesses_at_a_password_are_limited_across_servers(world):
    _, *servers = await world.two_servers(password_guesses=2, trusted_proxies="127.0.0.1")
    ada = await account(world, servers[0], "Ada")

    async def attempt(number, host, password):
        headers = {"X-Forwarded-For": f"192.0.2.{host}"}
        raw = await world.raw(servers[number % 2], hello=False, additional_headers=headers)
        return await raw.code("hello", name="Ada", password=password)

    assert await asyncio.gather(*(attempt(n, 1, PASSWORD) for n in range(6))) == ["ok"] * 6
    codes = await asyncio.gather(*(attempt(n, 1, "guess") for n in range(8)))
    assert sorted(codes) == ["bad_password"] * 2 + ["rate_limited"] * 6
    assert await attempt(0, 1, PASSWORD) == "rate_limited"
    assert await attempt(0, 2, PASSWORD) == "ok"
    codes = await asyncio.gather(*(attempt(n, 10 + n, "guess") for n in range(20)))
    assert codes.count("bad_password") == 18
    await world.raw(servers[1], token=ada.token)


async def test_only_a_new_guest_who_does_nothing_expires(world):
    redis = await world.redis()
    server = await world.server(redis=redis, guest_expiry=3600)
    idle, player, organiser, entrant = [await world.raw(server) for _ in range(4)]
    await account(world, server, "Ada")
    await (await world.raw(server, hello=False)).hello(code=(await idle.ok("transfer"))["code"])
    await player.ok("create", variant="classic", opponent="self")
    await entrant.ok("join_tournament", tournament=await create(organiser))
    await redis.call("HSET", "{noughts}:player:old", "name", "Old", "kind", "human")
    await redis.call("SET", "{noughts}:token:cba06b5736faf67e54b07b561eae9439", "old")
    await world.raw(server, token="old")

    keys = [f"{{noughts}}:{k}" for k in await redis.keys() if k.startswith(("player:", "token:"))]
    expiring = [key for key in keys if await redis.call("TTL", key) > 0]
    assert len(keys) == 13
    assert expiring[0].endswith(idle.id)
    assert [await redis.call("GET", key) for key in expiring[1:]] == [idle.id.encode()] * 2

    brief = await world.server(redis=redis, guest_expiry=2)
    stays, leaves = await world.raw(brief), await world.raw(brief)
    leaves.cut()
    await eventually(lambda: is_gone(redis, leaves.id), every=0.1)
    assert await idle.code("hello", token=leaves.token) == "bad_token"
    assert (await stays.ok("profile"))["player"]["id"] == stays.id


async def is_gone(redis, player):
    return not await redis.call("EXISTS", f"{{noughts}}:player:{player}")


async def test_watching_needs_no_player_and_leaves_none(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    x, o, visitor = *[await world.raw(server) for _ in "xo"], await world.raw(server, hello=False)
    game, secret = await raw_friends(x, o), await raw_friends(x, o, private=True)
    cup, closed = await create(x), await create(x, private=True)

    await visitor.ok("watch", game=game)
    for command in ("watch_lobby", "watch_tv", "watch_activity", "bots", "tournaments"):
        await visitor.ok(command)
    await visitor.ok("leaderboard", variant="classic")
    await visitor.ok("history", player=x.id)
    await visitor.ok("watch_tournament", tournament=cup)
    assert await visitor.code("watch", game=secret) == "forbidden"
    assert await visitor.code("watch_tournament", tournament=closed) == "forbidden"
    assert await visitor.code("seek", variants=["classic"]) == "not_signed_in"
    await x.play(game, 0, 0)
    await visitor.state(game, seq=2)
    assert sum(key.startswith("player:") for key in await redis.keys()) == 2

    # Once it is one of the players, it is sent each move once.
    await visitor.hello(token=o.token)
    await o.play(game, 1, 1)
    await visitor.ok("join_tournament", tournament=cup)
    await visitor.expect(lambda message: message["type"] == "tournament" and message["total"])
    assert [e["seq"] for e in visitor.all("game") if e["game"] == game].count(3) == 1

    other = await world.raw(server, hello=False)
    await other.ok("watch", game=game)
    assert await redis.call("EXISTS", f"{{noughts}}:watchers:{game}")
    other.cut()

    async def is_unwatched():
        return not await redis.call("EXISTS", f"{{noughts}}:watchers:{game}")

    await eventually(is_unwatched)
