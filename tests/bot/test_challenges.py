"""`noughts bot` with challenges and invites, several at once."""

import asyncio

import pytest

from noughts.bot import Bot as Runner
from noughts.bot import Plan, Thinker, Thinkers, _playing
from noughts.plugins import Registry
from noughts.sdk import Refused
from tests.bot.test_bot import last_cell
from tests.support.playing import play_at_random
from tests.support.waiting import eventually

HESITANT = """
import time
from pathlib import Path

here = Path(__file__).parent

def play(board, ctx):
    ctx.memory["moves"] = moves = ctx.memory.get("moves", 0) + 1
    ctx.note(str(moves))
    while board.rows[1][1] == "X" and not (here / "gate").exists():
        (here / "thinking").touch()
        time.sleep(0.01)
    return board.moves[0]
"""


async def test_it_plays_two_at_once_and_says_why_it_declines_the_rest(world, server, bot, tmp_path):
    (tmp_path / "slow.py").write_text(HESITANT)
    flags = ("-v", "classic", "--no-seek", "--concurrency", "2", "--name", "Slow", "-n", "3")
    process = await bot(f"{tmp_path}/slow.py", server, *flags)
    await process.says("waiting for challenges in classic.")
    ada, bob, eve = [await world.client(server) for _ in range(3)]
    [listed] = [b for b in (await ada.bots()).bots if b.player.name == "Slow"]
    slow = listed.player.id
    with pytest.raises(Refused, match=r"I do not play wild\. I play classic\."):
        await eve.challenge(slow, "wild")

    held, quick = await asyncio.gather(*(c.challenge(slow, seat=0) for c in (ada, bob)))
    await held.move(1, 1)
    await eventually((tmp_path / "thinking").exists)
    with pytest.raises(Refused, match="busy"):
        await eve.challenge(slow)
    while not quick.state.outcome:
        await last_cell(quick)
    assert len(held.state.history) == 1

    again = await quick.rematch()
    (tmp_path / "gate").touch()
    await asyncio.gather(play_at_random(held), play_at_random(again))
    assert await process.ended() == 0
    for game in (held, quick, again):
        notes = [s.note.text for s in (await eve.analysis(game.id, verdicts=False)).steps if s.note]
        assert len(notes) > 1 and notes == [str(n + 1) for n in range(len(notes))]


async def test_it_joins_by_a_link_that_names_the_server(world, server, bot, engines):
    ada = await world.client(server)
    games = [await ada.create(variant) for variant in ("wild", "classic")]
    links = [f"Join me: {server.url}/join/{game.invite.lower()}." for game in games]
    plays, cannot = [
        await bot(f"{engines}:narrow", None, "--join", link, "--name", link[-10:]) for link in links
    ]
    await play_at_random(games[0])
    assert await plays.ended() == 0 and " wild against " in plays.log
    assert await cannot.ended() == 1
    assert "is played in classic, and this bot plays only wild" in cannot.log
    await games[1].finished()


async def test_untimed_games_that_were_left_do_not_keep_it_busy(world, server, monkeypatch):
    monkeypatch.setattr(_playing, "QUIET_TIME", 0.05)
    registry, [name] = Registry.for_command(["easy"])
    thinkers = Thinkers(lambda: Thinker(registry, registry.engine(name), seconds=20, memory_mb=512))
    world.stack.push_async_callback(thinkers.aclose)
    client, ada = await world.client(server, bot=True), await world.client(server)
    reports = Runner(client, thinkers, Plan(["classic"], seeks=False)).games()
    world.stack.push_async_callback(reports.aclose)
    first = asyncio.create_task(anext(reports))

    async def accepted():
        try:
            return await ada.challenge(client.player.id, seat=0)
        except Refused as refusal:
            assert "busy" in refusal.message

    games = [await eventually(accepted, every=0.1) for _ in range(5)]
    assert (await first).game.id == games[0].id, "the oldest is given up"
    assert [game.id for game in client.games] == [game.id for game in games[1:]]
