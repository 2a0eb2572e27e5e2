"""Servers that die, stall and stop."""

import asyncio
import random
import signal

import psutil
import pytest

from noughts.sdk import TimeControl
from tests.support.playing import X_WINS, friends, matched, play, play_at_random, raw_friends
from tests.support.waiting import eventually

LONG = TimeControl(initial=600)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_games_go_on_after_kill_9_and_a_new_start_on_the_same_folder(world):
    server = await world.server(engine_pause=60)
    ada, bob = await world.client(server), await world.client(server)
    sides = await friends(ada, bob)
    await play(sides, X_WINS[:3])
    computers_turn = await ada.create(engine="hard")
    await computers_turn.move(1, 1)
    await eventually(lambda: server.metric("noughts_engine_seconds_count"))
    children = psutil.Process(server.pid).children(recursive=True)

    server.kill()
    server.settings["engine_pause"] = 0
    await server.start()
    await play(sides, X_WINS[3:])
    assert sides[1].state.rows == ("XXX", "OO.", "...")
    assert (await play_at_random(computers_turn)).reason == "rules"
    assert computers_turn.state.history[0] == (1, 1, "X")
    await eventually(lambda: all(map(is_gone, children)))


async def test_no_told_move_is_lost_while_either_of_two_servers_is_killed(world):
    _, *servers = await world.two_servers(engine_pause=0.02)
    rng, told = random.Random(1), {}

    async def play_slowly(game):
        async for state in game.updates():
            told.setdefault(game.id, set()).add(state.history)
            if game.my_turn:
                await asyncio.sleep(rng.random() / 4)
                await game.move(*rng.choice(state.legal), seq=state.seq)

    games = []
    for number in range(20):
        ada, bob = await world.client(*servers), await world.client(*servers[::-1])
        for _ in range(5):
            games += await friends(ada, bob, clock=LONG if number % 2 else None)
            games.append(await bob.create(engine="easy", seat=number % 2))
    playing = asyncio.gather(*map(play_slowly, games))
    for kill, server in enumerate([*servers, servers[0]], 1):
        await eventually(lambda kill=kill: sum(map(len, told.values())) > 350 * kill)
        server.kill()
        await server.start()
    await playing

    reader = await world.client(servers[0])
    assert len(told) == 200
    for game, histories in told.items():
        final = (await reader.watch(game)).state
        assert final.outcome.reason == "rules"
        assert all(final.history[: len(history)] == history for history in histories)


async def test_a_server_stopped_in_a_pairing_and_at_an_end_doubles_nothing(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    stalling = await world.server(redis=proxy.address, node_timeout=2)
    steady = await world.server(redis=redis, node_timeout=2)
    ada, bob = await world.raw(stalling), await world.raw(steady)
    spare = await world.raw(steady, token=ada.token)

    async def stall_on(operation, command):
        """Stop the server with `operation` on its way, until the other has declared it dead."""

        def freeze(wire, data):
            if operation in data:
                stalling.freeze()
                proxy.to_server = lambda wire, data: data
            return data

        async def is_expelled():
            return await redis.call("ZCARD", "{noughts}:nodes") == 1

        proxy.to_server = freeze
        await command
        await eventually(is_expelled)

    async def resume():
        stalling.thaw()

        async def is_back():
            return await ada.code("profile") == "ok"

        await eventually(is_back)

    await bob.ok("seek", variants=["classic"], clock={"initial": 600})
    await stall_on(b"\xa7tickets", ada.send("seek", variants=["classic"], clock={"initial": 600}))
    game = (await bob.expect("seek_ended"))["game"]
    await resume()

    sides = [ada, bob] if bob.games[game]["seats"][1]["id"] == bob.id else [bob, ada]
    for seq, cell in enumerate(X_WINS[:2]):
        await sides[seq].state(game, seq=seq)
        await sides[seq].play(game, *cell)
    await stall_on(b"\xa7ratings", ada.send("resign", game=game))
    await spare.ok("resign", game=game)
    await resume()

    await ada.state(game, status="over")
    assert [key for key in await redis.keys() if key.startswith("game:")] == [f"game:{game}"]
    for client, record in ((ada, (0, 1)), (bob, (1, 0))):
        [rating] = (await client.ok("profile"))["ratings"]
        assert (rating["wins"], rating["losses"]) == record


async def test_sigterm_with_a_slow_redis_finishes_writes_and_nobody_forfeits(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    leaving = await world.server(redis=proxy.address, drain_time=60)
    staying = await world.server(redis=redis)
    ada, bob = await world.client(leaving, staying), await world.client(leaving, staying)
    games = [await friends(ada, bob, clock=LONG) for _ in range(100)]
    x, o = await world.raw(leaving), await world.raw(leaving)
    bare = await raw_friends(x, o)

    def stop_on_a_write(wire, data):
        if bare.encode() in data:
            leaving.signal(signal.SIGTERM)
        return data

    proxy.delay, proxy.to_server = 0.2, stop_on_a_write
    playing = asyncio.gather(*(play(sides, X_WINS) for sides in games))
    assert await x.code("move", game=bare, seq=1, x=0, y=0) == "ok"
    assert (await x.closed(), await o.closed(), o.games[bare]["seq"]) == (1012, 1012, 2)
    assert await leaving.stop() == 0
    await playing
    assert {sides[1].state.outcome.reason for sides in games} == {"rules"}


async def test_sigterm_ends_the_server_even_if_redis_never_answers(world):
    redis = await world.redis()
    server = await world.server(redis=redis, drain_time=0.5, redis_timeout=3600)
    raw = await world.raw(server)
    redis.freeze()
    await raw.send("create", variant="classic", opponent="self")
    assert await server.stop() == 0
    assert await raw.closed() == 1012


async def test_a_rolling_restart_ends_no_game(world):
    _, *servers = await world.two_servers()
    ada, bob = await world.client(*servers), await world.client(*servers[::-1])
    sides = await matched(ada, bob, clock=LONG)
    watched = await (await world.client(*servers)).watch(sides[0].id)
    for server, cells in zip(servers, (X_WINS[:2], X_WINS[2:]), strict=True):
        assert await server.stop() == 0
        await server.start()
        await play(sides, cells)
    assert (await watched.finished()).reason == "rules"


async def test_everything_left_behind_is_back_at_baseline(world):
    brief = {"invite_expiry": 3, "idle_expiry": 1, "finished_expiry": 1, "absence_time": 0.2}
    redis, doomed, survivor = await world.two_servers(node_timeout=2, **brief)
    x, o, watcher = [await world.raw(server) for server in (doomed, survivor, doomed)]
    await x.ok("resign", game=await raw_friends(x, o))
    await watcher.ok("watch", game=await raw_friends(x, o))
    await raw_friends(x, o, clock={"initial": 600})
    await o.ok("create", variant="classic", opponent="friend")
    await o.ok("create", variant="classic", opponent="engine", engine="hard", seat=1)
    await x.ok("seek", variants=["wild"])
    doomed.kill()
    o.cut()

    async def is_at_baseline():
        kinds = {key.partition(":")[0] for key in await redis.keys()}
        gauges = [
            await survivor.metric(f"noughts_{name}") for name in ("games", "tasks", "seekers")
        ]
        return kinds == {"realm", "nodes", "player", "token"} and gauges == [0, 0, 0]

    await eventually(is_at_baseline, every=0.2)
    assert await redis.call("ZCARD", "{noughts}:nodes") == 1
    assert len(await redis.call("PUBSUB", "SHARDCHANNELS")) == 1


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_workers_share_a_port_are_replaced_and_count_together(world, ending):
    server = await world.server("--workers", "2")
    supervisor = psutil.Process(server.pid)

    def workers():
        return [
            p
            for p in supervisor.children()
            if not is_gone(p) and "spawn_main" in " ".join(p.cmdline())
        ]

    first, second = workers()
    clients = []
    for stopped in (first, second):  # So that each client is on the other worker.
        stopped.suspend()
        clients.append(await world.client(server))
        stopped.resume()
    sides = await friends(*clients)
    await play(sides, X_WINS[:2])

    async def counts(moves):
        names = "noughts_connections", "noughts_moves_total"
        return [await server.metric(name) for name in names] == [2, moves]

    await eventually(lambda: counts(2))
    first.kill()
    await play(sides, X_WINS[2:])
    await eventually(lambda: len(workers()) == 2 and first not in workers())
    await eventually(lambda: counts(5))

    children = supervisor.children(recursive=True)
    if ending == "stop":
        assert await server.stop() == 0
    else:
        server.kill()
    await eventually(lambda: all(map(is_gone, children)))
