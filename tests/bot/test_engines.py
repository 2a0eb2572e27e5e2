"""What `noughts bot` does for every kind of engine: identity, memory, notes and readiness."""

import signal
import sys

from noughts.cli._bot_identity import identity_key
from noughts.plugins import Registry
from tests.bot.test_bot import CLASSIC, SLOW, last_cell, meet
from tests.support.waiting import eventually

GATED = """
import time
from pathlib import Path

here = Path(__file__).parent
with (here / "imports").open("a") as imports:
    number = imports.tell()
    imports.write(".")
while number and not (here / f"gate-{number}").exists():  # The first import is the inspection.
    time.sleep(0.01)

def play(board, ctx, word="?"):
    ctx.memory["moves"] = moves = ctx.memory.get("moves", 0) + 1
    if moves == 3:
        raise ValueError(f"\\x1b[2J{word} after {len(ctx.memory)} key")
    ctx.note(f"{word} {moves}", value=0.5)
    return board.moves[0]
"""
WIDE = """
from noughts.rules import Variant

class Wide(Variant):
    width, run = 9, 5
"""
CODINGAME = """
while True:
    input()
    print([input() for _ in range(int(input()))][0], flush=True)
"""


def test_each_engine_has_one_key_and_those_of_the_first_release_are_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text("def play(board, ctx, a=1, b=2):\n    return board.moves[0]\n")
    (tmp_path / "deep.toml").write_text('engine = "bot.py"\n[options]\na = 9\n')
    file = tmp_path.resolve() / "bot.py"
    keys = {
        "Hard": "hard",
        "./bot.py:play": f"{file}:play",
        "bot.py": f"{file}:play",
        "bot.py:b=4,a=3": f"{file}:play:a=3,b=4",
        "bot.py:play:a=3, b=4": f"{file}:play:a=3,b=4",
        "deep.toml": f"{file}:play:a=9",
        "exec:cat  -u": f"exec:{file.parent} cat -u",
        "exec:cat ./bot.py": f"exec:cat {file}",
        f"exec:cat {file}": f"exec:cat {file}",
    }
    registry, names = Registry.for_command(list(keys))
    assert [identity_key(registry.engine(name), None) for name in names] == list(keys.values())
    assert identity_key(registry.engine("hard"), " Ada ") == "name:Ada"


async def test_a_bot_seeks_only_when_ready_and_remembers_and_notes_and_follows_the_catalogue(
    world, bot, tmp_path
):
    (tmp_path / "gated.py").write_text(GATED)
    imports, variant = tmp_path / "imports", tmp_path / "live/wide.py"
    variant.parent.mkdir()
    variant.write_text(WIDE)
    server = await world.server(computer_wait=60, widen_time=0.1, plugin_dir=variant.parent)
    ada = await world.client(server, name="Ada", bot=True)
    process = await bot(f"{tmp_path}/gated.py:word=hm", server, "-v", str(variant), "--clock=600+5")

    async def nobody_seeks():
        return not await server.metric("noughts_seekers")

    for number in (1, 2):  # The second worker replaces the one whose engine has raised.
        await eventually(lambda n=number: imports.exists() and len(imports.read_text()) > n)
        await eventually(nobody_seeks)
        (tmp_path / f"gate-{number}").touch()
        await eventually(lambda: server.metric("noughts_seekers"))
        game = await ada.seek("wide", clock=SLOW)
        async for state in game.turns():
            await game.move(*state.legal[-1])
        steps = (await ada.analysis(game.id, verdicts=False)).steps
        notes = [(step.note.text, step.note.value) for step in steps if step.note]
        assert notes == [("hm 1", 0.5), ("hm 2", 0.5)]
    await process.says("hm after 1 key")
    await process.says(f"To repeat it: noughts ask {tmp_path}/gated.py:word=hm -v ")
    assert "\x1b" not in process.log

    (tmp_path / "gate-3").touch()
    await eventually(lambda: server.metric("noughts_seekers"))
    variant.unlink()
    await process.says("Seeking nothing until")
    variant.write_text(WIDE)
    await process.says("The server's variants have changed. Seeking wide.")
    assert (await ada.seek("wide", clock=SLOW)).state.status == "playing"


async def test_a_game_that_an_engine_cannot_resume_is_given_up_and_is_no_failure(
    world, bot, tmp_path
):
    (tmp_path / "contest.py").write_text(CODINGAME)
    server = await world.server(computer_wait=60, widen_time=0.1)
    engine = f"codingame:{sys.executable} {tmp_path}/contest.py"
    process = await bot(engine, server, *CLASSIC)
    game = await meet(world, server)
    await last_cell(game)
    process.signal(signal.SIGKILL)
    await eventually(lambda: not process.running)

    process = await bot(engine, server, *CLASSIC, "--games", "1")
    await last_cell(game)
    assert game.state.outcome.reason == "resigned"
    assert await process.ended() == 0
    assert "Resigned. The engine 'contest' cannot take up a game" in process.log
