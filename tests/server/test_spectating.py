"""Watchers, the lobby and TV."""

from contextlib import aclosing

import msgpack
import pytest

from noughts.sdk import Refused, TimeControl
from tests.support.playing import X_WINS, friends, matched, play, raw_friends
from tests.support.waiting import eventually

ONE_VARIANT_ENGINE = """
from noughts.rules import engine

@engine(variants=["wild"])
def newcomer(board, ctx):
    return board.moves[0]
"""


async def first_of(stream, condition):
    async with aclosing(stream):
        async for item in stream:
            if condition(item):
                return item
    return None


async def test_a_watcher_on_another_server_sees_moves_counts_and_values(world):
    _, one, two = await world.two_servers()
    sides = await friends(await world.client(one), await world.client(one))
    await play(sides, X_WINS[:1])
    watcher = await world.raw(two)
    await watcher.ok("watch", game=f"{one.url}/game/{sides[0].id}")
    value = await watcher.expect("value")
    assert (value["seq"], value["winner"], value["moves"]) == (2, None, 8)
    await sides[0].until(lambda _: sides[0].watchers == 1)

    await play(sides, X_WINS[1:2])
    value = await watcher.expect(lambda m: m["type"] == "value" and m["seq"] == 3)
    assert (value["winner"], value["moves"]) == (0, 5)
    assert sides[0].value is None

    await watcher.ok("unwatch", game=sides[0].id)
    await sides[0].until(lambda _: sides[0].watchers == 0)
    await play(sides, X_WINS[2:])
    await watcher.ok("history")
    assert watcher.games[sides[0].id]["seq"] == 3


async def test_a_watcher_may_follow_the_rematches(world):
    _, one, two = await world.two_servers()
    x, o, follower, other = [await world.raw(server) for server in (one, one, two, two)]
    first = game = await raw_friends(x, o)
    await follower.ok("watch", game=game, follow=True)
    await other.ok("watch", game=game)
    for _ in range(2):
        await x.ok("resign", game=game)
        await x.ok("rematch", game=game)
        game = (await o.ok("rematch", game=game))["game"]
        await follower.state(game, status="playing")
    await x.expect(lambda m: m["type"] == "watchers" and (m["game"], m["count"]) == (game, 1))
    assert list(other.games) == [first]

    late = await world.raw(one)
    heard = len(x.all("game"))
    await late.ok("watch", game=first, follow=True)
    await late.state(game, status="playing")
    await x.ok("history")
    assert len(x.all("game")) == heard


async def test_values_are_withheld_until_a_rated_game_is_over(world, server):
    sides = await matched(await world.client(server), await world.client(server))
    watcher = await world.raw(server)
    await watcher.ok("watch", game=sides[0].id)
    await play(sides, X_WINS)
    await watcher.expect("value")
    assert [value["seq"] for value in watcher.all("value")] == [5]
    assert all(event["clock"]["initial"] == 60 for event in watcher.all("game"))


async def test_a_watcher_who_takes_the_free_seat_becomes_a_player_only(world, server):
    host, guest = await world.raw(server), await world.raw(server)
    created = await host.ok("create", variant="classic", opponent="friend")
    await guest.ok("watch", game=created["game"])
    await host.expect(lambda m: m["type"] == "watchers" and m["count"] == 1)
    await guest.ok("join", invite=created["invite"])
    await host.expect(lambda m: m["type"] == "watchers" and m["count"] == 0)
    assert [event["seq"] for event in guest.all("game")] == [0, 1]


async def test_private_games_are_for_their_players_alone(world, server):
    ada, bob, eve = [await world.client(server) for _ in range(3)]
    private, _ = await friends(ada, bob, private=True)
    alone = await ada.create("classic", "self")
    public, _ = await friends(ada, bob)

    assert [entry.game for entry in (await first_of(eve.lobby(), bool)).games] == [public.id]
    assert (await first_of(eve.tv(), bool)).id == public.id
    await private.resign()
    for look in (eve.watch(private.id), eve.watch(alone.id), eve.analysis(private.id)):
        with pytest.raises(Refused, match="private"):
            await look
    with pytest.raises(Refused) as refusal:
        await eve.join(private.invite)
    assert (refusal.value.code, refusal.value.game) == ("seat_taken", None)
    assert (await bob.watch(private.id)).state.status == "over"


async def test_the_lobby_is_paged_best_first_and_updates_itself(world):
    _, one, two = await world.two_servers()
    ada, bob, reader = await world.client(one), await world.client(one), await world.client(two)
    for _ in range(12):
        await ada.create(engine="random")
    rated = await matched(ada, bob)

    async with aclosing(reader.lobby()) as lobby:
        page = await anext(lobby)
        assert (page.total, page.pages, len(page.games)) == (13, 2, 12)
        assert (page.games[0].game, page.games[0].seats[0].rating) == (rated[0].id, 1500)
        await reader.watch(rated[0].id)
        await rated[0].move(1, 1)
        await first_of(lobby, lambda p: (p.games[0].rows[1], p.games[0].watchers) == (".X.", 1))
    assert len((await first_of(reader.lobby(2), bool)).games) == 1
    await rated[0].resign()
    await first_of(reader.lobby(), lambda page: page.total == 12)


async def test_a_game_without_moves_leaves_the_lobby_until_its_next_move(world):
    redis = await world.redis()
    server = await world.server(redis=redis, quiet_time=0.2)
    x, o = await world.raw(server), await world.raw(server)
    game = await raw_friends(x, o)
    await x.state(game, seq=1, rev=2)
    assert "live" not in await redis.keys()
    await x.play(game, 0, 0)
    await x.state(game, seq=2, rev=4)


async def test_tv_leaves_a_game_in_which_nobody_moves(world):
    server = await world.server(practice_quiet_time=3, tv_linger=0)
    player, viewer = await world.client(server), await world.client(server)
    await player.create(engine="easy", clock=TimeControl(initial=86_400))
    async with aclosing(viewer.tv()) as tv:
        with pytest.raises(Refused, match="moved on"):
            await (await anext(tv)).finished()
        assert (await anext(tv)).state.mode == "exhibition"


async def test_tv_shows_engines_until_people_play_and_moves_on_at_each_end(world):
    _, one, two = await world.two_servers(exhibition_pause=0.05, tv_linger=0)
    viewer = await world.client(one)
    async with aclosing(viewer.tv()) as tv:
        exhibition = await anext(tv)
        assert [seat.kind for seat in exhibition.state.seats] == ["engine", "engine"]
        await exhibition.finished()
        assert all(seat.change is not None for seat in exhibition.state.seats)

        sides = await friends(await world.client(two), await world.client(two))
        while (shown := await anext(tv)).id != sides[0].id:
            assert shown.state.mode == "exhibition"
        await play(sides, X_WINS)
        assert (await shown.finished()).winner == 0
        assert (await anext(tv)).state.mode == "exhibition"


async def test_exhibitions_rate_the_least_certain_engine_and_stop_with_the_audience(
    world, tmp_path
):
    (tmp_path / "new.py").write_text(ONE_VARIANT_ENGINE)
    redis = await world.redis()
    flags = "--plugin", f"{tmp_path}/new.py:newcomer"
    server = await world.server(
        *flags, redis=redis, exhibition_pause=0, tv_linger=0, exhibitions_kept=2
    )
    viewer = await world.raw(server)
    catalog = await viewer.ok("catalog")
    settled = msgpack.packb([1500.0, 40.0, 0.06, 0, 0, 0, 2**40])
    for engine in catalog["engines"][:-1]:
        fields = {f"rating:{variant}": settled for variant in engine["variants"]}
        await redis.call(
            "HSET", f"{{noughts}}:player:engine:{engine['name']}", *sum(fields.items(), ())
        )
    assert "exhibitions" not in await redis.keys()

    async def games_played():
        ratings = (await viewer.ok("profile", player="engine:newcomer"))["ratings"]
        return sum(r["wins"] + r["losses"] + r["draws"] for r in ratings)

    async def has_played_four():
        return await games_played() >= 4

    await viewer.ok("watch_lobby")
    await eventually(has_played_four)
    await viewer.ok("unwatch_lobby")

    async def is_idle():
        keys = await redis.keys()
        return "due" not in keys and not await server.metric("noughts_tasks")

    await eventually(is_idle)
    assert await server.metric("noughts_games_ended_total") == await games_played()
    assert len([key for key in await redis.keys() if key.startswith("game:")]) == 2
    assert len((await viewer.ok("history", player="engine:newcomer"))["games"]) == 2
