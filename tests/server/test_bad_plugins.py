"""Installed plugins that go wrong end their own games and no others."""

import asyncio

import pytest

from noughts.sdk import Refused
from tests.support.playing import friends, play_at_random, raw_friends

SOURCE = """
import os, re, sys, time
from noughts.rules import Move, Variant

def loops(board, ctx):
    while True:
        pass

def holds_gil(board, ctx):
    re.match(r"(a+)+$", "a" * 64 + "b")

def exits(board, ctx):
    os._exit(3)

def eats(board, ctx):
    hoard = []
    while True:
        hoard.append(bytearray(50_000_000))

def nonsense(board, ctx):
    return "the middle"

def cheats(board, ctx):
    return Move(9, 9, "X")

def snoops(board, ctx):
    assert not [value for value in os.environ.values() if "redis://" in value]
    print("noise " * 10_000)
    return board.moves[0]

class Brittle(Variant):
    def outcome(self, board):
        if board[1, 1] != ".":
            raise RuntimeError("not the centre")
        return super().outcome(board)

class Hanging(Variant):
    def regions(self, board):
        while board[1, 1] != ".":
            try:
                sum(range(1000))
            except Exception:
                pass
        return ()

class Sleeping(Variant):
    def outcome(self, board):
        if board[1, 1] != ".":
            time.sleep(3600)
        return super().outcome(board)

class Changed(Brittle if os.environ.get("BROKEN") else Variant):
    pass
"""
FAILING = ["loops", "holds_gil", "exits", "eats", "nonsense", "cheats"]


@pytest.fixture
def installed(tmp_path):
    """The variables under which a distribution with these plugins is on the server's path."""
    site = tmp_path / "site"
    info = site / "unruly-1.0.dist-info"
    info.mkdir(parents=True)
    (site / "unruly.py").write_text(SOURCE)
    (site / "unimportable.py").write_text("import no_such_module\n")
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: unruly\nVersion: 1.0\n")
    engines = "".join(f"{name} = unruly:{name}\n" for name in [*FAILING, "snoops"])
    (info / "entry_points.txt").write_text(
        f"[noughts.engines]\n{engines}unimportable = unimportable:engine\n"
        "[noughts.variants]\nbrittle = unruly:Brittle\nhanging = unruly:Hanging\n"
        "sleeping = unruly:Sleeping\nchanged = unruly:Changed\n"
    )
    return {"PYTHONPATH": str(site)}


async def test_each_failing_engine_loses_only_its_own_game(world, installed):
    world.expects_tracebacks = True
    redis = await world.redis()
    server = await world.server(redis=redis, env=installed, engine_time=2, engine_memory=300)
    client = await world.client(server)
    assert "unimportable" not in [engine.name for engine in (await client.catalog()).engines]
    assert "no_such_module" in server.log

    games = [await client.create(engine=name, seat=1) for name in [*FAILING, "snoops", "medium"]]
    outcomes = await asyncio.gather(*map(play_at_random, games))
    assert [(end.winner, end.reason) for end in outcomes[:-2]] == [(1, "engine_failed")] * 6
    assert [end.reason for end in outcomes[-2:]] == ["rules", "rules"]
    assert await server.metric("noughts_engine_failures_total") == 6

    with pytest.raises(Refused, match="no engine"):
        await client.create(engine="unruly.py:snoops")


async def test_a_hook_that_raises_aborts_that_one_game(world, installed):
    world.expects_tracebacks = True
    server = await world.server(env=installed)
    client = await world.client(server)
    doomed, spared = [await client.create("brittle", "self") for _ in range(2)]
    await doomed.move(1, 1)  # Not refused, because a refused command changes nothing.
    assert (doomed.state.outcome.reason, doomed.state.history) == ("aborted", ())
    await spared.move(0, 0)
    assert "not the centre" in server.log
    assert (
        await (await client.create("brittle", engine="hard", seat=1)).finished()
    ).reason == "aborted"


async def test_a_server_without_the_plugin_names_it_and_leaves_its_turns_to_others(
    world, installed
):
    redis = await world.redis()
    equipped, bare = await world.server(redis=redis, env=installed), await world.server(redis=redis)
    ada = await world.client(equipped)
    finished = await ada.create("brittle", "self")
    await finished.resign()
    unfinished = await ada.create("brittle", "self")
    game = await ada.create(engine="snoops")

    elsewhere = await world.client(bare, token=ada.token)
    [listed] = (await elsewhere.history()).games
    assert (listed.game, listed.rows) == (finished.id, ())
    with pytest.raises(Refused, match="needs the plugin 'brittle'"):
        await elsewhere.watch(unfinished.id)
    assert (await play_at_random(await elsewhere.watch(game.id))).reason == "rules"
    await unfinished.move(0, 0)


@pytest.mark.parametrize(("variant", "hook"), [("hanging", "regions"), ("sleeping", "outcome")])
async def test_a_hook_that_hangs_is_interrupted_and_its_game_aborted(
    world, installed, variant, hook
):
    world.expects_tracebacks = True
    server = await world.server(env=installed, variant_time=0.3)
    client = await world.client(server)
    spared = await client.create(variant, "self")
    for _ in range(2):
        doomed = await client.create(variant, "self")
        await doomed.move(1, 1)
        assert (doomed.state.outcome.reason, doomed.state.history) == ("aborted", ())
    await spared.move(0, 0)
    assert server.log.count("still running after 0.3 s") == 1
    assert f"in {hook}" in server.log
    assert await server.stop() == 0


async def test_a_game_whose_variant_has_since_broken_is_aborted_only_for_a_player(world, installed):
    world.expects_tracebacks = True
    redis = await world.redis()
    sound = await world.server(redis=redis, env=installed)
    broken = await world.server(redis=redis, env=installed | {"BROKEN": "1"})
    x, o, watcher = await world.raw(sound), await world.raw(sound), await world.raw(broken)
    game = await raw_friends(x, o, variant="changed")
    await x.play(game, 1, 1)

    refusal = await watcher.ask("watch", game=game)
    assert (refusal["code"], "'changed' is broken" in refusal["message"]) == ("not_found", True)
    classic = await raw_friends(x, o)
    await watcher.ok("watch_tv")
    assert (await watcher.expect("tv"))["game"] == classic
    await o.play(game, 0, 0)

    await world.raw(broken, token=x.token)
    assert (await o.state(game, status="over"))["outcome"]["reason"] == "aborted"
    assert await watcher.code("analysis", game=game) == "not_found"


async def test_tv_passes_over_games_that_its_server_cannot_draw(world, installed):
    redis = await world.redis()
    equipped, bare = await world.server(redis=redis, env=installed), await world.server(redis=redis)
    ada, bob = await world.client(equipped), await world.client(equipped)
    for _ in range(25):
        await friends(ada, bob, "brittle")
    classic = await ada.create(engine="hard")

    viewer = await world.raw(bare)
    await viewer.ok("watch_tv")
    assert (await viewer.expect("tv"))["game"] == classic.id
    assert (await viewer.state(classic.id))["rows"] == ["..."] * 3
