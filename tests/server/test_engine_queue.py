"""Engines' turns are one queue for the realm."""

import asyncio

import psutil
import pytest

from tests.support.gated import Gated
from tests.support.playing import play_at_random
from tests.support.waiting import eventually

CELLS = [(x, y) for y in range(3) for x in range(3)]

SLOW_TO_START = """
import pathlib, time

while pathlib.Path(__file__).with_name("wait").exists():
    time.sleep(0.01)

slow = lambda board, ctx: board.moves[0]
"""

SLOW_TO_SOLVE = """
import pathlib, time
from noughts.rules import Variant

class Slow(Variant):
    def outcome(self, board):
        wait = pathlib.Path(__file__).with_name("wait")
        while board.rows == ("XOX", "...", "...") and wait.exists():
            time.sleep(0.01)
        return super().outcome(board)
"""


@pytest.fixture
def gated(tmp_path):
    return Gated(tmp_path)


async def ask(raw, cell, engine="gated", variant="classic"):
    """Begin a game and move, so that the engine's board tells which game it is."""
    game = (await raw.ok("create", variant=variant, opponent="engine", engine=engine))["game"]
    await raw.play(game, *cell)
    return game


def cells(boards):
    return [CELLS[board.replace("/", "").index("X")] for board in boards]


def queued(server, turns):
    async def has():
        return await server.metric("noughts_engine_queue") == turns

    return eventually(has)


async def test_each_server_adds_a_worker_and_no_turn_is_thought_twice(world, gated):
    redis, first, second = await world.two_servers(*gated.flags, engine_workers=1)
    ada = await world.raw(first)
    games = [await ask(ada, cell) for cell in CELLS]
    workers = [await gated.thinking(count) for count in (1, 2)]
    assert {worker.ppid() for worker in workers} == {first.pid, second.pid}
    await queued(second, 7)

    async def claimed_until():
        last = await redis.call("ZRANGE", "{noughts}:turns:gated:classic", -1, -1, "WITHSCORES")
        return float(last[1])

    until = await claimed_until()

    async def is_renewed_past_that():
        return await claimed_until() > until + 3000

    await eventually(is_renewed_past_that)
    gated.open()
    for game in games:
        await ada.state(game, seq=2)
    assert sorted(cells(gated.boards)) == sorted(CELLS)
    assert set(gated.times) == {20}, "a plugin gets its whole time, however long the queue"
    waits = [await server.metric("noughts_engine_wait_seconds_count") for server in (first, second)]
    assert sum(waits) == 9
    await queued(first, 0)

    async def is_cleared():
        return not {"turns", "served"} & {key.partition(":")[0] for key in await redis.keys()}

    await eventually(is_cleared)


async def test_turns_that_are_no_longer_wanted_are_dropped(world, gated):
    server = await world.server(*gated.flags, engine_workers=1, engine_time=600)
    ada = await world.raw(server)
    undone = await ask(ada, (0, 0))
    worker = await gated.thinking(1)
    for _ in range(10):
        await ada.ok("abort", game=await ask(ada, (1, 0)))
    wanted = await ask(ada, (2, 2))
    await ada.ok("undo", game=undone, seq=1)
    await gated.thinking(2)
    assert not worker.is_running()
    gated.open()
    await ada.state(wanted, seq=2)
    assert cells(gated.boards) == [(0, 0), (2, 2)]
    assert ada.games[undone]["history"] == []


async def test_a_search_ends_when_its_game_or_the_client_of_its_hint_does(world):
    server = await world.server(engine_workers=1, engine_time=600)
    ada, bob = await world.raw(server), await world.raw(server)
    aborted = await ask(ada, (4, 4), "hard", "ultimate")
    await eventually(lambda: server.metric("noughts_engine_wait_seconds_count"))
    alone = (await bob.ok("create", variant="ultimate", opponent="self"))["game"]
    for _ in range(6):
        await bob.send("hint", game=alone)
    await ada.ok("abort", game=aborted)
    bob.cut()
    await ada.state(await ask(ada, (4, 4), "random", "ultimate"), seq=2)


async def test_players_take_turns_however_many_games_one_of_them_has(world, gated):
    server = await world.server(*gated.flags, engine_workers=1)
    greedy, ada, bob = [await world.raw(server) for _ in range(3)]
    for cell in CELLS[:5]:
        await ask(greedy, cell)
    await gated.thinking(1)
    await ask(ada, (1, 2))
    await ask(bob, (2, 2))
    gated.open()
    await gated.thinking(7)
    assert cells(gated.boards)[2:4] == [(1, 2), (2, 2)]


async def test_those_behind_a_slow_engine_are_told_and_other_engines_are_not_delayed(world, gated):
    redis = await world.redis()
    server = await world.server(*gated.flags, redis=redis, engine_workers=2)
    thought_of, ada, bob = [await world.raw(server) for _ in range(3)]
    await ask(thought_of, (0, 0))
    await gated.thinking(1)
    second = await ask(ada, (1, 0))
    await ask(bob, (2, 0))
    assert await ada.expect("busy") == {"type": "busy", "game": second, "seq": 1, "ahead": 0}
    assert (await bob.expect("busy"))["ahead"] == 1
    assert thought_of.all("busy") == []
    without_the_engine = await world.raw(await world.server(redis=redis), token=bob.token)
    assert (await without_the_engine.expect("busy"))["ahead"] == 1
    for variant in ("classic", "ultimate"):
        await ada.state(await ask(ada, (1, 1), "medium", variant), seq=2)

    gated.let_one_go()
    await bob.expect(lambda message: message["type"] == "busy" and message["ahead"] == 0)


async def test_a_player_is_told_while_an_engine_is_slow_to_start(world, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_TO_START)
    server = await world.server("--plugin", f"{tmp_path / 'slow.py'}:slow", engine_time=0.1)
    (tmp_path / "wait").touch()
    ada = await world.raw(server)
    game = await ask(ada, (1, 1), "slow")
    assert (await ada.expect("busy"))["ahead"] == 0
    (tmp_path / "wait").unlink()
    assert (await ada.state(game, seq=2))["status"] == "playing"


async def test_other_games_go_on_while_a_variant_is_prepared(world, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_TO_SOLVE)
    (tmp_path / "wait").touch()
    server = await world.server("--plugin", f"{tmp_path / 'slow.py'}:Slow", engine_workers=3)
    ada = await world.raw(server)
    games = [await ask(ada, (0, 0), "hard", "slow") for _ in range(3)]
    await queued(server, 3)
    await ada.state(await ask(ada, (4, 4), "easy", "ultimate"), seq=2)
    (tmp_path / "wait").unlink()
    for game in games:
        assert (await ada.state(game, seq=2))["rows"] == ["X..", ".O.", "..."]


async def test_a_server_that_is_stopped_gives_its_turn_back(world, gated):
    redis = await world.redis()
    server = await world.server(*gated.flags, redis=redis)
    game = await ask(await world.raw(server), (0, 0))
    await gated.thinking(1)
    await server.stop()
    seconds = float(await redis.call("ZSCORE", "{noughts}:turns:gated:classic", game))
    assert seconds <= int((await redis.call("TIME"))[0]) + 1


async def test_small_games_need_no_free_worker_and_never_load_the_compiler(world, gated):
    server = await world.server(*gated.flags, engine_workers=1)
    await ask(await world.raw(server), (0, 0))
    await gated.thinking(1)
    client = await world.client(server)
    levels = [engine.name for engine in (await client.catalog()).engines if engine.name != "gated"]
    games = [await client.create(engine=level, seat=seat) for level in levels for seat in (0, 1)]
    await games[0].hint()
    ends = await asyncio.gather(*map(play_at_random, games))
    assert {end.reason for end in ends} == {"rules"}
    assert (await client.analysis(games[0].id)).solved
    processes = [own := psutil.Process(server.pid), *own.children()]
    assert not [m.path for p in processes for m in p.memory_maps() if "llvmlite" in m.path]


async def test_a_quick_reply_that_its_server_never_made_is_made_by_another(world):
    redis = await world.redis()
    doomed, spare = await world.server(redis=redis, engine_pause=2), await world.server(redis=redis)
    ada = await world.raw(doomed)
    game = await ask(ada, (0, 0), "hard")
    doomed.kill()
    again = await world.raw(spare, token=ada.token)
    assert (await again.state(game, seq=2))["rows"] == ["X..", ".O.", "..."]
