"""Who is here, taking a seek, the lobby's filters, and steering TV."""

import asyncio
from collections import Counter

import segno

from tests.support.playing import X_WINS, matched, play, raw_friends
from tests.support.waiting import eventually

BLITZ = {"initial": 180, "increment": 1.5}


async def latest(raw, type, **fields):
    """Wait until the latest event of a type has these values, or meets these conditions."""

    def fits():
        event = raw.all(type)[-1] if raw.all(type) else None
        wanted = fields.items()
        return event and all(v(event[k]) if callable(v) else event[k] == v for k, v in wanted)

    await eventually(fits)
    return raw.all(type)[-1]


def ids(summaries):
    return [summary["game"] for summary in summaries]


async def test_the_activity_counts_each_player_once_and_starts_no_exhibition(world):
    redis, one, two = await world.two_servers(tv_linger=0, tv_patience=4)
    reader, ada, bob = await world.raw(one), await world.raw(one), await world.raw(two)
    await world.raw(two, token=ada.token)
    await reader.ok("watch_activity")
    await latest(reader, "activity", online=3, playing=0, seekers=[], tv=None)

    await ada.ok("seek", variants=["wild", "classic"], clock=BLITZ)
    [seeker] = (await latest(reader, "activity", waiting=1))["seekers"]
    assert (seeker.pop("player")["id"], seeker.pop("variants")) == (ada.id, ["classic", "wild"])
    assert seeker == {"ratings": [1500, 1500], **BLITZ}
    await ada.ok("unseek")

    games = [await raw_friends(ada, bob) for _ in range(2)]
    await latest(reader, "activity", playing=2, waiting=0, tv=lambda tv: tv and tv["game"] in games)
    bob.cut()
    await latest(reader, "activity", online=2, playing=1)
    for game in games:
        await ada.ok("resign", game=game)
    await latest(reader, "activity", playing=0, tv=None)
    await world.raw(one)
    await latest(reader, "activity", online=3, tv=None)
    assert "exhibitions" not in await redis.keys()
    assert ada.all("watchers") == []


async def test_thirty_who_accept_one_seek_make_one_game(world):
    redis, one, two = await world.two_servers()
    ada, bot = await world.raw(one), await world.raw(one, hello=False)
    await bot.hello(bot=True)
    crowd = await asyncio.gather(*(world.raw((one, two)[n % 2]) for n in range(30)))
    await ada.ok("seek", variants=["wild", "classic"], clock=BLITZ)
    seek = {"player": ada.id, "variant": "Wild", "clock": BLITZ}
    assert await crowd[0].code("accept_seek", **seek | {"clock": None}) == "not_found"
    assert await crowd[0].code("accept_seek", **seek | {"variant": "misere"}) == "not_found"
    assert [await raw.code("accept_seek", **seek) for raw in (ada, bot)] == ["forbidden"] * 2

    replies = await asyncio.gather(*(raw.ask("accept_seek", **seek) for raw in crowd))
    assert Counter(reply.get("code") for reply in replies) == {None: 1, "not_found": 29}
    [(taker, game)] = [
        (raw, r["game"]) for raw, r in zip(crowd, replies, strict=True) if "game" in r
    ]
    assert (await ada.expect("seek_ended"))["game"] == game
    state = await ada.state(game, variant="wild", rated=True)
    assert {seat["id"]: seat["rating"] for seat in state["seats"]} == {ada.id: 1500, taker.id: 1500}
    assert (await taker.ask("accept_seek", **seek))["game"] == game
    assert not [key for key in await redis.keys() if key.startswith(("seekers", "ticket", "pool"))]


async def test_two_who_accept_each_other_at_once_get_the_same_game(world):
    _, one, two = await world.two_servers()
    for _ in range(10):
        ada, bob = await world.raw(one), await world.raw(two)
        await ada.ok("seek", variants=["wild"])
        await bob.ok("seek", variants=["misere"], clock=BLITZ)
        replies = await asyncio.gather(
            ada.ask("accept_seek", player=bob.id, variant="misere", clock=BLITZ),
            bob.ask("accept_seek", player=ada.id, variant="wild"),
        )
        ends = [await raw.expect("seek_ended") for raw in (ada, bob)]
        assert len({message["game"] for message in replies + ends}) == 1


async def test_the_lobby_is_filtered_and_keeps_the_games_that_better_ones_displace(world, server):
    ada, bob, reader, bot = [await world.raw(server, hello=False) for _ in range(4)]
    for raw in (ada, bob, reader, bot):
        await raw.hello(bot=raw is bot)
    practice = {"opponent": "engine", "engine": "random"}
    first = (await ada.ok("create", variant="wild", **practice))["game"]
    bots = (await bot.ok("create", variant="wild", **practice))["game"]
    await raw_friends(ada, bob, variant="misere")

    for kind, expected in ((None, [first, bots]), ("people", [first]), ("ais", [bots])):
        await reader.ok("watch_lobby", variant="WILD", kind=kind)
        page = await latest(reader, "lobby", variant="wild", kind=kind)
        assert (ids(page["games"]), page["total"]) == (expected, len(expected))
    assert await reader.code("watch_lobby", variant="chess") == "not_found"

    await reader.ok("watch_lobby", variant="wild", kind="people")
    better = [await raw_friends(ada, bob, variant="wild") for _ in range(12)]
    page = await latest(reader, "lobby", total=13)
    assert (set(ids(page["games"])), ids(page["displaced"])) == (set(better), [first])
    await ada.play(first, 0, 0, mark="X")
    await latest(reader, "lobby", displaced=lambda games: games[0]["moves"])
    await ada.ok("abort", game=first)
    await latest(reader, "lobby", displaced=[])


async def test_tv_leaves_an_exhibition_for_people_and_them_when_they_have_left(world):
    server = await world.server(exhibition_pause=60, tv_linger=0, tv_patience=4)
    viewer, ada, bob = [await world.raw(server) for _ in range(3)]
    await viewer.ok("watch_tv")
    exhibition = (await viewer.expect("tv"))["game"]
    assert (await viewer.state(exhibition))["mode"] == "exhibition"

    game = await raw_friends(ada, bob)
    await latest(viewer, "tv", game=game)
    ada.cut()
    bob.cut()
    await latest(viewer, "tv", game=exhibition)
    assert [viewer.games[each]["status"] for each in (exhibition, game)] == ["playing"] * 2


async def test_each_viewer_chooses_a_variant_and_goes_to_the_next_game(world):
    server = await world.server(exhibition_pause=60, tv_linger=0)
    viewer, other, ada, bob = [await world.raw(server) for _ in range(4)]
    assert await viewer.code("next_tv", game="none") == "forbidden"
    games = {await raw_friends(ada, bob) for _ in range(2)}
    for raw in (viewer, other):
        await raw.ok("watch_tv")
    first = (await other.expect("tv"))["game"]
    [second] = games - {first}

    double_click = [(await viewer.ok("next_tv", game=first))["game"] for _ in range(2)]
    assert double_click == [second, second]
    await ada.play(second, 1, 1)
    await viewer.state(second, seq=2)
    await ada.ok("resign", game=second)
    await latest(viewer, "tv", game=first)
    assert len(other.all("tv")) == 1

    # With no other game on, there is an exhibition, and its viewer is not taken back to the people.
    chosen = (await viewer.ok("next_tv", game=first))["game"]
    assert (await viewer.state(chosen))["mode"] == "exhibition"
    await other.ok("watch_tv", variant="Four in a row")
    shown = (await latest(other, "tv", game=lambda game: game != first))["game"]
    assert (await other.state(shown))["variant"] == "four-in-a-row"
    assert (await other.ok("next_tv", game=shown))["game"] is None
    assert viewer.all("tv")[-1]["game"] == chosen


async def test_a_rating_has_a_point_for_each_rated_game(world, server):
    ada, bob, reader = (
        await world.client(server),
        await world.client(server),
        await world.raw(server),
    )
    expected = []
    for variant in ("classic", "misere", "classic"):
        sides = await matched(ada, bob, variant)
        await play(sides, X_WINS)
        [seat] = [seat for seat in sides[0].state.seats if seat.id == ada.player.id]
        expected.append((variant, sides[0].id, seat.rating + seat.change, seat.change))
        await (await ada.create(engine="easy")).resign()
    points = (await reader.ok("rating_history", player=ada.player.id))["points"]
    assert [(p["variant"], p["game"], p["rating"], p["change"]) for p in points] == expected
    assert points[-1]["rating"] == (await ada.profile()).ratings[0].rating


async def test_an_engine_and_a_leaderboard_are_found_as_people_type_them(world):
    server = await world.server(computer_wait=0)
    client, reader = await world.client(server), await world.raw(server)
    game = await client.seek("misere", computer=True)
    async for state in game.turns():
        await game.move(*state.legal[0])
    name = game.state.seats[1 - game.seat].name
    assert len((await reader.ok("profile", player=name))["ratings"]) == 1
    assert len((await reader.ok("history", player=name))["games"]) == 1
    assert (await reader.ok("leaderboard", variant="Misère"))["variant"] == "misere"


async def test_the_site_says_where_others_reach_it_and_draws_that(world):
    limits = {"no_rate_limits": None, "lookups_per_minute": 3}
    server = await world.server(public_url="https://noughts.example/", **limits)
    raw = await world.raw(server)
    catalog = await raw.ok("catalog")
    assert (catalog["address"], catalog["max_games"]) == ("https://noughts.example", 20)
    assert "Others can join at https://noughts.example\n" in server.log

    rows = (await raw.ok("qr_code", text=catalog["address"]))["rows"]
    drawn = segno.make_qr(catalog["address"], error="m", mask=2).matrix
    assert [[square == "#" for square in row] for row in rows] == [list(row) for row in drawn]
    codes = [await raw.code("qr_code", text="😀" * count) for count in (51, 50, 1)]
    assert codes == ["bad_message", "ok", "rate_limited"]
