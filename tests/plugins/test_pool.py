import asyncio
import json
import logging
import subprocess
import sys

import psutil
import pytest
import uvloop

from noughts.ai import Value, analyse
from noughts.plugins import EngineFailed, Pool, Registry, VariantFailed
from noughts.rules import Move
from noughts.variants import Classic

# Each misbehaves only when it has the first move, so that it can be seen to play afterwards.
UNRULY = """
    import ctypes, itertools, os, signal, sys, time

    def unruly(deed):
        return lambda board, ctx: board.moves[0] if board.last else deed()

    def forever():
        while True:
            pass

    def shout():
        while True:
            print("x" * 1000)

    def hoard(kept=[]):
        while True:
            kept.append([0] * 1000)

    def recurse():
        return recurse()

    loops, floods, eats, recurses = map(unruly, (forever, shout, hoard, recurse))
    holds_the_gil = unruly(lambda: sum(itertools.repeat(1)))
    disarms = unruly(lambda: (signal.alarm(0), time.sleep(1000)))
    exits = unruly(lambda: sys.exit(3))
    vanishes = unruly(lambda: os._exit(4))
    crashes = unruly(lambda: ctypes.string_at(0))
    raises = unruly(lambda: 1 / 0)
    rings = unruly(lambda: (signal.setitimer(signal.ITIMER_REAL, 0.01), forever()))
    leaves_a_child = unruly(lambda: os._exit(5) if os.fork() else time.sleep(1000))
    reads = unruly(input)
    forgets = unruly(lambda: None)
    babbles = unruly(lambda: "x" * 10**6)
    cheats = unruly(lambda: Move(0, 0, "O"))
"""

# It reports its process, and then waits for the test to let it go.
GATED = """
    import json, os, pathlib, time

    here = pathlib.Path(__file__).parent

    def gated(board, ctx):
        (here / f"{os.getpid()}.started").touch()
        while not (here / "gate").exists():
            time.sleep(0.005)
        return board.moves[0]
"""
OPENED = [Move(1, 1, "X")]


def pool_for(*files, seconds=60.0, memory_mb=256, size=None):
    return Pool(Registry.load(files), seconds=seconds, memory_mb=memory_mb, size=size)


async def started(folder, count=1):
    """The processes in which a gated engine has begun, once there are `count`."""
    while len(found := list(folder.glob("*.started"))) < count:
        await asyncio.sleep(0.005)
    return [psutil.Process(int(path.stem)) for path in found]


async def gone(process):
    try:
        while process.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(0.005)
    except psutil.NoSuchProcess:
        pass


@pytest.mark.parametrize(
    ("engine", "seconds", "cause"),
    [
        ("loops", 0.01, r"did not answer within its 0.01 s"),
        ("holds_the_gil", 0.01, "did not answer"),
        ("floods", 0.01, "did not answer"),
        ("disarms", 0.01, "did not answer"),
        ("exits", 60, "raised SystemExit: 3"),
        ("vanishes", 60, "exited with status 4"),
        ("rings", 60, "was ended by signal 14"),
        ("leaves_a_child", 60, "exited with status 5"),
        ("crashes", 60, "was ended by signal 11"),
        ("eats", 60, "ran out of its 256 MB"),
        ("raises", 60, r"raised ZeroDivisionError: division by zero \(unruly.py, line \d+\)"),
        ("recurses", 60, "raised RecursionError"),
        ("reads", 60, "raised EOFError"),
        ("forgets", 60, "answered illegally: None is not a Move"),
        ("babbles", 60, "answered illegally"),
        ("cheats", 60, "must be X, not 'O'"),
    ],
)
async def test_an_unruly_engine_fails_its_own_move_only(install, caplog, engine, seconds, cause):
    if engine == "eats" and sys.platform != "linux":
        pytest.skip("Only Linux enforces the memory cap.")
    install("unruly", UNRULY, engines=[engine])
    async with pool_for(seconds=seconds) as pool:
        with pytest.raises(EngineFailed, match=f"^The engine '{engine}' .*{cause}") as failure:
            await pool.move(engine, "classic", [], 0)
        assert (await pool.move(engine, "classic", OPENED, 0)).move == Move(0, 0, "O")
    assert len(str(failure.value)) < 300 and "\n" not in str(failure.value)
    (logged,) = caplog.messages
    assert len(logged) < 15_000
    if engine in ("loops", "holds_the_gil", "crashes", "raises"):
        assert 'unruly.py", line' in logged


async def test_printing_is_logged_and_disturbs_nothing(write, caplog):
    code = """
        def chatty(board, ctx):
            print('{"result": [[9, 9, "X"], 0]}')
            return board.moves[0]
    """
    caplog.set_level(logging.INFO)
    async with pool_for(f"{write(code)}:chatty") as pool:
        assert (await pool.move("chatty", "classic", [], 0)).move == Move(0, 0, "X")
    assert "[9, 9" in caplog.text


async def test_importing_and_solving_are_off_the_clock(write):
    code = """
        import time
        from noughts.ai import hard

        class Slow(Variant):
            width, height, run = 2, 1, 2

            def outcome(self, board):
                time.sleep(0.6 if board.rows == ("XO",) else 0)

        def late(board, ctx):
            return hard(board, ctx)
    """
    sleepy = write("import time; time.sleep(0.6); play = lambda b, c: b.moves[0]", "sleepy.py")
    async with pool_for(
        f"{write(code)}:late", f"{write(code)}:Slow", f"{sleepy}:play", seconds=0.05
    ) as pool:
        replies = await asyncio.gather(*(pool.move(e, "slow", [], 0) for e in ("late", "play")))
    assert [reply.move.mark for reply in replies] == ["X", "X"]


async def test_a_hook_that_raises_is_the_variants_fault_whoever_calls_it(write):
    code = """
        class Brittle(Variant):
            def outcome(self, board):
                if board.last:
                    raise KeyError("oops")
    """
    async with pool_for(f"{write(code)}:Brittle") as pool:
        for request in (pool.move("medium", "brittle", [], 0), pool.value("brittle", [])):
            with pytest.raises(VariantFailed, match="'brittle' raised KeyError: 'oops'"):
                await request


async def test_a_legal_move_that_fills_no_empty_cell_is_the_variants_fault(write):
    file = write("class Endless(Variant): moves = lambda self, board: [Move(0, 0, 'X')]")
    async with pool_for(f"{file}:Endless") as pool:
        with pytest.raises(VariantFailed, match="not on an empty cell"):
            await pool.move("hard", "endless", [], 0)


async def test_a_slow_engine_leaves_a_worker_for_the_others(write, tmp_path):
    async with pool_for(f"{write(GATED)}:gated", size=3) as pool:
        slow = asyncio.gather(*(pool.move("gated", "classic", [], n) for n in range(10)))
        await started(tmp_path, 2)
        assert (await pool.move("medium", "classic", [], 0)).move == Move(1, 1, "X")
        assert not slow.done()
        (tmp_path / "gate").touch()
        assert len(await slow) == 10
        workers = await started(tmp_path)
        assert len(workers) == 2
    assert not any(worker.is_running() for worker in workers)


async def test_cancelled_requests_cost_neither_a_worker_nor_a_place(write, tmp_path):
    async with pool_for(f"{write(GATED)}:gated", size=1) as pool:
        requests = [asyncio.create_task(pool.move("gated", "classic", [], 0)) for _ in range(3)]
        workers = await started(tmp_path)
        for request in requests:
            request.cancel()
        (tmp_path / "gate").touch()
        assert (await pool.move("gated", "classic", OPENED, 0)).move == Move(0, 0, "O")
        assert await started(tmp_path) == workers


async def test_closing_ends_running_and_waiting_requests(write, tmp_path):
    async with pool_for(f"{write(GATED)}:gated", size=1) as pool:
        requests = [asyncio.create_task(pool.move("gated", "classic", [], 0)) for _ in range(3)]
        (worker,) = await started(tmp_path)
    await asyncio.wait(requests)
    assert all(request.cancelled() for request in requests)
    assert not worker.is_running()


async def test_a_worker_that_died_while_idle_costs_no_game(write, tmp_path):
    (tmp_path / "gate").touch()
    async with pool_for(f"{write(GATED)}:gated") as pool:
        await pool.move("gated", "classic", [], 0)
        (worker,) = await started(tmp_path)
        worker.kill()
        await gone(worker)
        assert (await pool.move("gated", "classic", [], 0)).move == Move(0, 0, "X")


async def test_a_worker_that_is_killed_while_it_thinks_costs_no_game(write, tmp_path):
    async with pool_for(f"{write(GATED)}:gated") as pool:
        request = asyncio.create_task(pool.move("gated", "classic", [], 0))
        (worker,) = await started(tmp_path)
        worker.kill()
        await gone(worker)
        (tmp_path / "gate").touch()
        assert (await request).move == Move(0, 0, "X")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux pins a process to a core.")
@pytest.mark.parametrize("engine", ["starved", "threaded"])
async def test_time_spent_waiting_for_a_core_is_not_the_engines(write, engine):
    code = """
        import os, subprocess, time
        from concurrent.futures import ThreadPoolExecutor

        def threaded(board, ctx):
            return ThreadPoolExecutor().submit(starved, board, ctx).result()

        def starved(board, ctx):
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
            subprocess.Popen(["sh", "-c", "while :; do :; done"])
            os.nice(12)
            began = time.monotonic()
            while time.monotonic() < began + 1.5:
                pass
            return board.moves[0]
    """
    async with pool_for(f"{write(code)}:{engine}", seconds=0.1) as pool:
        assert (await pool.move(engine, "classic", [], 0)).move == Move(0, 0, "X")


async def test_a_cancelled_request_has_no_time_left_and_keeps_its_worker(write, tmp_path):
    code = GATED.replace('not (here / "gate").exists()', "ctx.time_left() and not board.last")
    async with pool_for(f"{write(code)}:gated", size=1, seconds=600) as pool:
        request = asyncio.create_task(pool.move("gated", "classic", [], 0))
        workers = await started(tmp_path)
        request.cancel()
        assert (await pool.move("gated", "classic", OPENED, 0)).move == Move(0, 0, "O")
        assert await started(tmp_path) == workers


async def test_a_tight_memory_limit_does_not_stop_the_levels_on_a_large_board(write):
    borrower = write("from noughts.ai import hard as borrowed")
    async with pool_for(f"{borrower}:borrowed", seconds=0.05, memory_mb=128) as pool:
        for engine in ("hard", "borrowed"):
            assert (await pool.move(engine, "gomoku", [], 0)).move.mark == "X"


async def test_workers_are_given_no_settings_or_credentials(write, tmp_path, monkeypatch):
    secrets = {"NOUGHTS_ANY": "s3", "REDISCLI_AUTH": "s3", "CACHE": "rediss://:s3@localhost"}
    for name, value in (secrets | {"MODEL_PATH": "kept"}).items():
        monkeypatch.setenv(name, value)
    code = f"""
        import json, os, pathlib
        def spy(board, ctx):
            pathlib.Path({str(tmp_path / "seen")!r}).write_text(json.dumps(dict(os.environ)))
            return board.moves[0]
    """
    async with pool_for(f"{write(code)}:spy") as pool:
        await pool.move("spy", "classic", [], 0)
    seen = json.loads((tmp_path / "seen").read_text())
    assert seen["MODEL_PATH"] == "kept" and not secrets.keys() & seen.keys()


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it dies at its deadline.")
async def test_a_worker_spinning_in_c_dies_with_a_killed_server(write, tmp_path):
    spin = GATED.replace("time.sleep(0.005)", "sum(range(10**12))")
    program = f"""if True:
        import asyncio
        from noughts.plugins import Pool, Registry
        pool = Pool(Registry.load(["{write(spin)}:gated"]), seconds=600, memory_mb=256)
        asyncio.run(pool.move("gated", "classic", [], 0))
    """
    with subprocess.Popen([sys.executable, "-c", program]) as server:
        try:
            (worker,) = await started(tmp_path)
        finally:
            server.kill()
    await gone(worker)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_moves_hints_values_and_analyses_arrive_whole_under_uvloop():
    history = [Move(0, 0, "X"), Move(1, 0, "O"), Move(1, 1, "X")]

    async def ask():
        async with pool_for() as pool:
            assert (await pool.hint("classic", history))[:2] == (Move(2, 2, "O"), "block")
            assert await pool.value("classic", history) == Value(0, 4)
            assert await pool.analyse("classic", history) == analyse(Classic(), history)
            assert await pool.value("gomoku", []) is None
            assert await pool.analyse("gomoku", []) is None
            moves = [(await pool.move("random", "gomoku", [], seed)).move for seed in (1, 2, 1)]
            assert moves[0] == moves[2] != moves[1]

    uvloop.run(ask())
