"""Backups and restores of a realm in which people play."""

import asyncio
import copy
import random
import time
from contextlib import AsyncExitStack

import pytest

from loadtest.chaos import checker, players
from loadtest.chaos.crowd import Crowd
from loadtest.chaos.ledger import Ledger, TournamentLog
from loadtest.chaos.tournaments import fetch
from noughts.sdk import TimeControl
from noughts.server.admin.backup import back_up
from noughts.server.admin.orders import end_game
from noughts.server.admin.realm import open_realm
from noughts.server.admin.restore import restore
from tests.data.realms import before_each, settings_for
from tests.support.playing import X_WINS, matched, play
from tests.support.waiting import eventually

FORGET_WHAT_WAS_PRESERVED = """
for _, name in ipairs(redis.call('KEYS', '{noughts}:backup:*:*')) do redis.call('DEL', name) end
local notes = '{noughts}:backup:' .. redis.call('HGET', '{noughts}:realm', 'backup')
for _, name in ipairs(redis.call('HKEYS', notes)) do
  if name:sub(1, 1) == '{' then redis.call('HDEL', notes, name) end
end
"""


async def test_a_backup_under_load_passes_the_chaos_check_and_a_plain_copy_does_not(
    world, tmp_path, monkeypatch
):
    monkeypatch.setattr(players, "_THINK", 0.03)
    redis, *servers = await world.two_servers(widen_time=0.1)
    # Keys that spread the realm over many of a backup's steps.
    await redis.call("MSET", *(item for i in range(1200) for item in (f"{{noughts}}:x:{i}", i)))
    ledger, rng, good, bad = Ledger(), random.Random(1), tmp_path / "good", tmp_path / "bad"

    async def a_rated_game_ends():
        def ended():
            return len(ledger.seen_over)

        before = ended()
        await eventually(lambda: ended() > before)

    async def forget():
        await a_rated_game_ends()
        await redis.call("EVAL", FORGET_WHAT_WAS_PRESERVED, 0)

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        addresses = [f"127.0.0.1:{server.port}" for server in servers]
        everyone = players.Players(addresses, rng, ledger, stack, group)
        crowd, entrants = Crowd(everyone, rng), [await everyone.arrive() for _ in range(8)]
        await crowd.seat(5)
        organiser = entrants[0]
        arena = await organiser.create_tournament(
            "Cup", "arena", "classic", clock=players.CLOCK, minutes=60, rated=True, rest=0
        )
        for entrant in entrants:
            await entrant.join_tournament(arena.invite)
        await arena.start()
        await organiser.create("classic")
        playing = group.create_task(crowd.run())
        await a_rated_game_ends()

        told, began = copy.deepcopy(ledger), time.monotonic()
        for path, between_steps in (good, a_rated_game_ends), (bad, forget):
            with monkeypatch.context() as patch:
                before_each(patch, "backup.read", between_steps)
                await back_up(settings_for(redis), path, pytest.fail)
        playing.cancel()
        await arena.end()
        await everyone.finish()

    for path in good, bad:
        await restore(settings_for(redis, path.name), path, False, pytest.fail)
    assert list(checker.in_ratings(told, await checker.read(redis, "bad")))
    restored = (await checker.read(redis, "good")).games.values()
    assert {game.status for game in restored} == {"waiting", "playing", "over"}

    # Nobody comes back, so each game that was in progress must end by itself.
    short = {"absence_time": 0.2, "idle_expiry": 0.2, "first_move_time": 0.2}
    await redis.call("ZUNIONSTORE", "{good}:due", 1, "{good}:due", "WEIGHTS", 0)
    server = await world.server(redis=redis, realm="good", **short)
    async with open_realm(settings_for(redis, "good")) as realm:
        for game in restored:
            if game.status == "waiting":  # An invite would wait for a day.
                await end_game(realm, game.id)
    client = await world.client(server, token=organiser.token)
    arena = await client.watch_tournament(arena.invite)
    await arena.end()
    joined = {entrant.player.id for entrant in entrants}
    told.tournaments.append(TournamentLog(await arena.finished(), joined, earliest_end=began))

    async def all_have_ended():
        return all(game.end for game in (await checker.read(redis, "good")).games.values())

    await eventually(all_have_ended, every=0.3)
    await fetch(client, told.tournaments[0], told)
    assert told.tournaments[0].results
    assert checker.violations(told, await checker.read(redis, "good")) == []


async def test_a_restore_under_running_servers_that_is_killed_and_run_again(
    world, tmp_path, monkeypatch
):
    redis, one, two = await world.two_servers()
    path, realm = tmp_path / "backup", settings_for(redis)
    await back_up(realm, path, pytest.fail)
    await restore(realm, path, False, pytest.fail)  # Fresh servers are no reason to refuse.
    await eventually(lambda: all("was restored" in server.log for server in (one, two)))

    ada, bob = await world.client(one), await world.client(two)
    sides = await matched(ada, bob, clock=TimeControl(initial=600))
    await play(sides, X_WINS[:3])
    await back_up(realm, path, pytest.fail)
    await play(sides, X_WINS[3:])
    latecomer = await world.raw(one)
    assert len((await ada.leaderboard()).standings) == 2

    async def die():
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        before_each(patch, "restore.finish", die)
        with pytest.raises(asyncio.CancelledError):
            await restore(realm, path, True, print)
    await eventually(lambda: all("has not finished" in server.log for server in (one, two)))
    assert not await one.is_ready()
    assert await latecomer.code("leaderboard", variant="classic") == "unavailable"
    with pytest.raises(Exception, match="run `noughts admin restore` again"):
        await world.server(redis=redis)

    await restore(realm, path, False, pytest.fail)
    assert await latecomer.closed() == 1012
    for side in sides:
        await eventually(lambda side=side: len(side.state.history) == 3)
    assert (await ada.leaderboard()).standings == ()
    await play(sides, X_WINS[3:])
    assert [row.rating for row in (await bob.leaderboard()).standings] == [1662, 1338]
