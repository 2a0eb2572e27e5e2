"""What an engine is given and keeps between its moves, through a `Pool`."""

import asyncio
import math
from random import Random

import pytest

from noughts.plugins import EngineFailed, Pool, Registry
from noughts.plugins._running import _homes
from noughts.rules import Context, Move, Note
from tests.support.waiting import eventually

COUNTER = """
    import os, pathlib, time

    def play(board, ctx):
        seen = ctx.memory.setdefault("seen", [])
        seen.append(len(ctx.history))
        ctx.note(f"{os.getpid()} {seen}")
        if ctx.seconds == 13:
            raise ValueError("unlucky")
        if ctx.seconds == 14:
            ctx.memory["hoard"] = bytearray(150 << 20)
        if ctx.seconds == 15:
            pathlib.Path(__file__).with_name("thinking").touch()
            while ctx.time_left():
                time.sleep(0.01)
            time.sleep(1)  # Longer than a withdrawn job has in a worker of its own.
        return board.moves[0]
"""
MOVES = [Move(x % 3, x // 3, "XO"[x % 2]) for x in range(6)]


@pytest.fixture
def pool(write):
    def pool(size=2):
        return Pool(Registry.load([write(COUNTER)]), seconds=20, memory_mb=256, size=size)

    return pool


async def seen(pool, game, moves, **options):
    reply = await pool.move("plugin", "classic", MOVES[:moves], seed=moves, game=game, **options)
    assert reply == (MOVES[moves], reply.seconds), "a reply is still a pair"
    return reply.note.text.partition(" ")[2]


async def test_memory_is_for_one_seat_in_one_game_for_as_long_as_that_goes_forward(pool):
    async with pool() as pool:
        asked = [("a", 0), ("a", 1), ("b", 0), ("a", 2), ("a", 3), ("b", 2), (None, 0), (None, 2)]
        assert [await seen(pool, *question) for question in asked] == (
            ["[0]", "[1]", "[0]", "[0, 2]", "[1, 3]", "[0, 2]", "[0]", "[2]"]
        )
        assert await seen(pool, "a", 2) == "[2]", "after an undo"
        await seen(pool, "c", 0)
        assert await seen(pool, "c", 4) == "[4]", "after a turn that was played elsewhere"
        pool.forget("b")
        assert await seen(pool, "b", 4) == "[4]"

        await seen(pool, "d", 0)
        await seen(pool, "d", 2)
        with pytest.raises(EngineFailed, match="unlucky") as failure:
            await seen(pool, "d", 4, seconds=13)
        assert failure.value.ask.endswith(
            "plugin.py -v classic --moves '0,0,X 1,0,O 2,0,X 0,1,O' --seed 0,2,4 --engine-time 13"
            " --engine-memory 256"
        )
        assert await seen(pool, "d", 4) == "[4]", "after a crash"


async def test_games_are_spread_over_the_workers_and_the_oldest_is_evicted(pool, monkeypatch):
    monkeypatch.setattr(_homes, "MOST_GAMES", 4)
    async with pool(size=3) as pool:
        replies = [await pool.move("plugin", "classic", [], 0, game=game) for game in "abcde"]
        assert len({reply.note.text.split()[0] for reply in replies}) == 2
        assert await asyncio.gather(*(seen(pool, game, 2) for game in "bcde")) == ["[0, 2]"] * 4
        assert await seen(pool, "a", 2) == "[2]"


async def test_one_game_does_not_pay_for_another_in_the_same_worker(pool, tmp_path):
    async with pool() as pool:
        await seen(pool, "stays", 0)
        leaves = asyncio.create_task(seen(pool, "leaves", 0, seconds=15))
        await eventually((tmp_path / "thinking").exists)
        leaves.cancel()
        with pytest.raises(EngineFailed, match="unlucky"):
            await seen(pool, "fails", 0, seconds=13)
        assert await seen(pool, "stays", 2, seconds=14) == "[0, 2]"
        assert await seen(pool, "next", 0, seconds=14) == "[0]", "the memory limit is not shared"


@pytest.mark.parametrize(
    ("calls", "note"),
    [
        ([], None),
        ([("", None)], None),
        ([("depth 1", 0.25), ("depth 2", None)], Note("depth 2", 0.25)),
        ([(12, None), (None, 7)], Note("12", 1.0)),
        ([("a\r\n\x1b[0m\u202e b\ud800", math.nan)], Note("a [0m b", None)),
        ([("é" * 10**6, -math.inf)], Note("é" * 199 + "…", -1.0)),
    ],
)
def test_a_note_is_one_short_line_and_a_value_in_range(calls, note):
    ctx = Context(Random(0), 1.0)
    for text, value in calls:
        ctx.note(text, value=value)
    assert (ctx._note, ctx.history, ctx.memory) == (note, (), {})
