"""Replays, hints and the watcher's value on variants that are too large to solve."""

import asyncio

import psutil

from tests.support.playing import friends, matched, play, raw_friends

IGNORED_THREE = [(0, 5), (3, 5), (0, 4), (3, 4), (6, 5), (3, 3), (6, 4), (3, 2)]
"""
...O...
...O...
X..O..X
X..O..X
"""


async def test_a_large_game_has_its_moves_at_once_and_its_losing_move_after(world, server):
    x, o = await friends(await world.client(server), await world.client(server), "four-in-a-row")
    await play((x, o), IGNORED_THREE)
    viewer = await world.raw(server)
    bare = await viewer.ok("analysis", game=x.id, verdicts=False)
    assert [step["move"][:2] for step in bare["steps"][1:]] == list(map(list, IGNORED_THREE))
    assert not any(s["value"] or s["verdict"] or s["estimate"] for s in bare["steps"])

    full = await viewer.ok("analysis", game=x.id)
    steps = full["steps"]
    assert (full["solved"], full["losing_move"]) == (False, 7)
    assert (steps[7]["verdict"], steps[7]["best"]) == ("mistake", [[3, 2, "X"]])
    assert steps[7]["value"] == {"winner": 1, "moves": 1}
    assert all((step["value"] is None) != (step["estimate"] is None) for step in steps)
    assert [step["rows"] for step in steps] == [step["rows"] for step in bare["steps"]]


async def test_a_game_is_analysed_once_for_all_viewers_on_all_servers(world):
    redis, *servers = await world.two_servers()
    viewers = [await world.raw(server) for server in servers * 5]
    game = await raw_friends(*viewers[:2], variant="ultimate")
    await viewers[0].play(game, 0, 0)
    await viewers[0].ok("resign", game=game)

    def workers():
        return [child for server in servers for child in psutil.Process(server.pid).children()]

    found = await asyncio.gather(*(viewer.ok("analysis", game=game) for viewer in viewers))
    assert all(each["steps"] == found[0]["steps"] for each in found)
    [worker] = workers()
    worker.suspend()
    for viewer in viewers[:2]:
        assert (await viewer.ok("analysis", game=game))["steps"] == found[0]["steps"]
    assert workers() == [worker]
    left = [await redis.call("PTTL", f"{{noughts}}:{key}:{game}") for key in ("analysis", "game")]
    assert abs(left[0] - left[1]) < 60_000


async def test_the_winner_by_resignation_made_no_losing_move(world, server):
    client = await world.client(server)
    x, o = await friends(client, await world.client(server))
    await play((x, o), [(0, 0), (1, 0)])
    await x.resign()
    analysis = await client.analysis(x.id)
    assert (analysis.steps[2].verdict, analysis.steps[2].value.winner) == ("mistake", 0)
    assert analysis.losing_move is None


async def test_a_watcher_gets_an_estimate_until_a_value_is_proved(world, server):
    x, o = await friends(await world.client(server), await world.client(server), "gomoku")
    watcher = await world.raw(server)
    await watcher.ok("watch", game=x.id)
    assert -1 < (await watcher.expect("estimate"))["estimate"] < 1
    assert watcher.all("value") == []
    await play((x, o), [cell for n in range(4) for cell in ((5 + n, 7), (2 * n, 0))])
    value = await watcher.expect(lambda m: m["type"] == "value" and m["seq"] == x.state.seq)
    assert (value["winner"], value["moves"]) == (0, 1)


async def test_nothing_is_given_away_on_a_large_board_while_a_rated_game_runs(world, server):
    ada, bob = await world.client(server), await world.client(server)
    rated, _ = await matched(ada, bob, "ultimate")
    watcher = await world.raw(server)
    await watcher.ok("watch", game=rated.id)
    friendly = await raw_friends(
        await world.raw(server), await world.raw(server), variant="ultimate"
    )
    await watcher.ok("watch", game=friendly)
    await watcher.expect("estimate")
    assert {m["game"] for m in watcher.all("estimate") + watcher.all("value")} == {friendly}
