"""Programs and the children of engines, in real workers."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from noughts.plugins import EngineFailed, Pool, Registry
from noughts.plugins._own_time import OwnTime
from noughts.rules import Move
from tests.support.waiting import eventually

# It spins in a child, in a child with a session of its own, and in an orphan with one. What it does
# on a move depends on the opponent's first.
FAMILY = f"""
    echo $$ >> pids
    spin='echo $$ >> pids; while :; do :; done'
    leave='{sys.executable} -ISc "import os, sys; os.setsid(); os.execvp(\\"sh\\", sys.argv[1:])"'
    before=$(wc -l < pids)
    nice sh -c "$spin" &
    eval "nice $leave" sh -c '"$spin"' &
    (eval "nice $leave" sh -c '"$spin"' &)
    until [ $(wc -l < pids) -ge $((before + 3)) ]; do sleep 0.02; done
    env > environment
    while read -r line; do
        case $line in
            *'"history":[[0,0,"X"]]'*) echo '{{"move": [1, 1]}}' ;;
            *'"history":[[0,0,'*) echo '{{"move": [2, 2]}}' ;;
            *) echo > thinking; wait ;;
        esac
    done
"""
OPENED = [Move(0, 0, "X")]
LATER = [*OPENED, Move(1, 1, "O"), Move(1, 0, "X")]


def processes():
    return [psutil.Process(int(pid)) for pid in Path("pids").read_text().split()]


def have_ended(family):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, family))


def pool_for(spec, seconds=30.0, memory_mb=1024):
    registry, (name,) = Registry.for_command([spec])
    return Pool(registry, seconds=seconds, memory_mb=memory_mb, size=1), name


async def test_a_program_is_paused_between_moves_and_its_failure_harms_one_game(
    script, monkeypatch
):
    monkeypatch.setenv("NOUGHTS_REDIS_URL", "redis://:hunter2@127.0.0.1:1")
    monkeypatch.setenv("PYTHONPATH", "mine")
    script("bot", FAMILY)
    pool, name = pool_for("exec:bot")
    async with pool:
        await pool.move(name, "classic", OPENED, 0, game="kept")
        family = processes()
        await eventually(lambda: {p.status() for p in family} == {psutil.STATUS_STOPPED})
        environment = Path("environment").read_text()
        assert "hunter2" not in environment and "PYTHONPATH=mine\n" in environment
        Path("pids").unlink()

        withdrawn = asyncio.create_task(pool.move(name, "classic", [], 0, game="withdrawn"))
        await eventually(Path("thinking").exists)
        others = processes()
        withdrawn.cancel()
        await eventually(lambda: not any(p.is_running() for p in others))

        script("bot", "read -r line; sleep 1000")
        with pytest.raises(EngineFailed, match=r"did not answer within its 0\.01 s"):
            await pool.move(name, "classic", [], 0, seconds=0.01, game="late")

        assert (await pool.move(name, "classic", LATER, 0, game="kept")).move == (2, 2, "O")
        worker = family[0].parent()
        pool.forget("kept")
        await eventually(lambda: not worker.children())  # and so no zombies
        assert len(family) == 4 and not any(p.is_running() for p in family)


async def test_a_program_that_is_killed_is_replaced_and_one_whose_worker_is_killed_dies(script):
    script("bot", FAMILY)
    pool, name = pool_for("exec:bot")
    async with pool:
        await pool.move(name, "classic", OPENED, 0, game="game")
        first = processes()
        Path("pids").unlink()
        first[0].kill()
        assert (await pool.move(name, "classic", LATER, 0, game="game")).move == (2, 2, "O")
        assert have_ended(first)
        second = processes()
        second[0].parent().kill()
        await eventually(lambda: have_ended(second))


OWNER = """
import asyncio, sys
from noughts.plugins import Pool, Registry

async def main():
    registry, names = Registry.for_command(["exec:bot", "parallel.py"])
    async with Pool(registry, seconds=60, memory_mb=1024) as pool:
        await asyncio.gather(*(pool.move(name, "classic", [], 0, game="game") for name in names))

asyncio.run(main())
"""
PARALLEL = """
    import multiprocessing, os, time

    def wait(_):
        open(f"{os.getpid()}.child", "w").close()
        time.sleep(1000)

    def play(board, ctx):
        multiprocessing.get_context("fork").Pool(2).map(wait, [0, 1], chunksize=1)
"""


async def test_programs_and_the_children_of_python_engines_die_with_a_server_that_is_killed(script):
    script("bot", FAMILY)
    script("parallel.py", PARALLEL)
    with subprocess.Popen([sys.executable, "-c", OWNER]) as owner:
        try:
            await eventually(lambda: Path("thinking").exists() and [*Path().glob("*.child")][1:])
            worker = processes()[0].parent()
            await eventually(lambda: len(worker.children()) == 4)  # the orphan, and two guards
            everyone = psutil.Process(owner.pid).children(recursive=True)
        finally:
            owner.kill()
    await eventually(lambda: have_ended(everyone))


@pytest.mark.parametrize(
    "code",
    [
        "python -ISc 'bytearray(300 << 20)'",
        "for n in 1 2 3; do python -ISc 'import time; a = b\"x\" * (40 << 20); time.sleep(99)' &"
        " done; wait",
    ],
    ids=["one process", "their sum"],
)
async def test_a_program_has_a_cap_on_its_memory(script, code):
    script("bot", "read -r line; " + code.replace("python", sys.executable))
    pool, name = pool_for("exec:bot", memory_mb=100)
    async with pool:
        with pytest.raises(EngineFailed, match="ran out of its 100 MB"):
            await pool.move(name, "classic", [], 0)


async def test_waiting_for_a_child_that_gets_no_time_is_not_an_engines_own_time():
    with subprocess.Popen(["sh", "-c", "sleep 1000; :"], start_new_session=True) as parent:
        try:
            (child,) = await eventually(psutil.Process(parent.pid).children)
            await eventually(lambda: child.name() == "sleep")
            time = OwnTime(parent.pid)
            await eventually(lambda: time.update() or time.is_asleep)
            child.suspend()
            await eventually(lambda: time.update() or not time.is_asleep)
            used, watched = time.used, time.watched
            await eventually(lambda: time.update() or time.watched > watched + 0.2)
            assert time.used == used
            child.resume()
            await eventually(lambda: time.update() or time.used > used + 0.1)
        finally:
            os.killpg(parent.pid, signal.SIGKILL)
