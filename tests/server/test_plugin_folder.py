"""`noughts serve --plugin-dir`: files that are saved, broken and removed while games are played."""

import os
import sys

import psutil
import pytest

from tests.support.waiting import eventually

BOT = """
import helper

def play(board, ctx, word="plain"):
    ctx.note(f"{word} {helper.NAME} %s")
    return board.moves[0]
"""

RULES = """
from noughts.rules import Variant
from sizes import WIDTH

class Wide(Variant):
    width = WIDTH
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins/helper.py").write_text("NAME = 'a'")
    return tmp_path / "plugins"


async def offered(client, kind="engines"):
    return {item["name"]: item for item in (await client.ok("catalog"))[kind]}


async def after_change(clients, change):
    """Make a change, and wait until each client has been told of one."""
    starts = [len(client.received) for client in clients]
    change()
    for client, start in zip(clients, starts, strict=True):
        await client.expect("catalog_changed", start)


async def against(client, engine, variant="classic"):
    return (await client.ok("create", variant=variant, opponent="engine", engine=engine))["game"]


async def next_note(player, watcher, game):
    """Make a move, and return what the engine says of its reply."""
    await watcher.ok("watch", game=game)
    await player.ok("watch", game=game)
    seq = player.games[game]["seq"] + 2
    await player.play(game, *player.games[game]["legal"][-1][:2])
    await player.state(game, seq=seq)
    noted = await watcher.expect(
        lambda m: m["type"] == "noted" and (m["game"], m["seq"]) == (game, seq)
    )
    return noted["notes"][1]["text"]


async def on_each_worker(world, server):
    """A client of each of the server's two processes."""
    clients = {}

    async def has_both():
        client = await world.raw(server)
        port = client.socket.local_address[1]
        for worker in psutil.Process(server.pid).children():
            if any(c.raddr and c.raddr.port == port for c in worker.net_connections("tcp")):
                clients[worker.pid] = client
        return len(clients) == 2

    await eventually(has_both)
    return list(clients.values())


async def test_an_engine_is_followed_through_its_saves_by_every_worker(world, folder):
    server = await world.server("--plugin-dir", str(folder), "--workers", "2")
    ada, eve = clients = await on_each_worker(world, server)
    bot = folder / "My Böt.py"

    bot.write_text(BOT % "one")
    await eventually(lambda: "is offered as the engine 'my-bot'" in server.log)
    for client in clients:
        assert (await offered(client))["my-bot"]["title"] == "My Böt"
        await client.expect("catalog_changed")
    assert "helper" not in await offered(ada)
    first = await against(ada, "my bot", "ultimate")
    assert await next_note(ada, eve, first) == "plain a one"

    for broken, cause in (
        ("def play(board, ctx:", "SyntaxError"),
        ("def play(board, ctx): return 1 / 0", f"To repeat it: noughts ask '{bot}' -v classic"),
    ):
        bot.write_text(broken)
        await eventually(lambda cause=cause: cause in server.log)
    assert server.log.count("is broken, so its last good version stays") == 2
    assert await next_note(eve, ada, await against(eve, "my-bot")) == "plain a one"

    await server.stop()
    await server.start()
    ada, eve = clients = [await world.raw(server, token=client.token) for client in clients]
    assert await next_note(eve, ada, await against(eve, "my-bot")) == "plain a one"

    await after_change(clients, lambda: bot.write_text(BOT % "two"))
    await after_change(clients, lambda: (folder / "helper.py").write_text("NAME = 'b'"))
    assert await next_note(eve, ada, await against(eve, "my-bot")) == "plain b two"
    assert await next_note(ada, eve, first) == "plain a one"

    await after_change(clients, bot.unlink)
    assert "my-bot" not in await offered(eve)
    assert await eve.code("create", variant="classic", opponent="engine", engine="my-bot") != "ok"
    assert await next_note(ada, eve, first) == "plain a one"
    await ada.ok("resign", game=first)
    assert await ada.code("rematch", game=first) == "not_found"


async def test_a_game_keeps_the_rules_that_it_began_with(world, folder):
    (folder / "wide.py").write_text(RULES)
    (folder / "sizes.py").write_text("WIDTH = 4")
    server = await world.server("--plugin-dir", str(folder))
    ada = await world.raw(server)
    game = await against(ada, "easy", "wide")

    await after_change([ada], lambda: (folder / "sizes.py").write_text("WIDTH = 2"))
    assert (await offered(ada, "variants"))["wide"]["width"] == 2
    (folder / "wide.py").write_text(RULES + "    def moves(self, board): return 7")
    await eventually(lambda: "moves() must return a list" in server.log)

    await ada.play(game, 3, 0)
    assert len((await ada.state(game, seq=2))["rows"][0]) == 4
    await ada.ok("resign", game=game)
    steps = (await ada.ok("analysis", game=game, verdicts=False))["steps"]
    assert steps[1]["rows"] == ["...X", "....", "...."]
    rematch = (await ada.ok("rematch", game=game))["game"]
    assert ada.games[rematch]["rows"] == ["..", "..", ".."]
    fork = (await ada.ok("undo", game=game, seq=ada.games[game]["seq"]))["game"]
    assert ada.games[fork]["rows"] == ["....", "....", "...."]


PROGRAM = """
import json, os, sys
for line in sys.stdin:
    move = json.loads(line)["legal"][0]
    print(json.dumps({"move": move, "note": f"%s {os.getpid()}"}), flush=True)
"""
CODINGAME = """
while input():
    print([input() for _ in range(int(input()))][0], flush=True)
"""


async def test_toml_files_name_options_and_programs(world, folder):
    (folder / "bot.py").write_text(BOT % "one")
    (folder / "loud.toml").write_text('engine = "bot.py"\n[options]\nword = "LOUD"')
    (folder / "script.py").write_text(PROGRAM % "old")
    (folder / "prog.toml").write_text(f'engine = "exec:{sys.executable} script.py"')
    (folder / "_cg.py").write_text(CODINGAME)
    (folder / "cg.toml").write_text(f'engine = "codingame:{sys.executable} _cg.py"')
    (folder / "hard.py").write_text(BOT % "rival")
    server = await world.server("--plugin-dir", str(folder))
    ada, eve = await world.raw(server), await world.raw(server)
    assert list(await offered(ada))[6:] == ["bot", "cg", "loud", "prog"]
    assert "its name is already used by noughts" in server.log
    assert await next_note(ada, eve, await against(ada, "loud")) == "LOUD a one"

    (folder / "script.py").write_text("half a fi")
    await eventually(lambda: "prog.toml is broken" in server.log)
    game = await against(ada, "prog")
    version, pid = (await next_note(ada, eve, game)).split()
    assert version == "old"
    await ada.ok("resign", game=game)
    await eventually(lambda: not psutil.pid_exists(int(pid)))

    game = await against(ada, "cg", "ultimate")
    await ada.play(game, 4, 4)
    legal = (await ada.state(game, seq=2))["legal"]
    refusal = await ada.ask("undo", game=game, seq=2)
    assert (refusal["code"], refusal["message"]) == ("forbidden", "Cg cannot take moves back.")
    await server.stop()
    await server.start()
    ada = await world.raw(server, token=ada.token)
    await ada.ok("move", game=game, seq=2, x=legal[0][0], y=legal[0][1])
    assert (await ada.state(game, status="over"))["outcome"]["reason"] == "aborted"


async def test_a_folder_that_is_not_there_stops_the_start_with_one_line(world, tmp_path):
    with pytest.raises(Exception, match=r"No such file or directory\. Make it, or give another"):
        await world.server("--plugin-dir", os.fspath(tmp_path / "missing"))
    assert "Traceback" not in world.servers[0].log
