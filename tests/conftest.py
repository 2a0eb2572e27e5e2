import gc
import os

import pytest

from tests.support.world import World


def pytest_collection_finish():
    """Spare the garbage collector from walking every imported module, again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
async def world(tmp_path):
    """Starts Redis, servers, proxies and clients, and fails the test if a server logs a fault."""
    world = World(tmp_path)
    async with world.stack:
        yield world
        logs = [server.log for server in world.servers]
    print(*logs, sep="\n")
    assert world.expects_tracebacks or not any(
        "Traceback" in log or " ERROR " in log for log in logs
    )


@pytest.fixture
async def server(world):
    """One server, on its private Redis."""
    return await world.server()


@pytest.fixture(autouse=True, scope="session")
def _own_settings():
    """Keep the developer's own settings out of every command that a test runs."""
    for name in [name for name in os.environ if name.startswith("NOUGHTS_")]:
        del os.environ[name]
    os.environ["NOUGHTS_SOLVE_AT_START"] = "false"  # It costs each server seconds of a core.
