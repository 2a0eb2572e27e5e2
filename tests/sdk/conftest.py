import asyncio

import pytest

from loadtest.rig import Server
from tests.support.world import CALM


@pytest.fixture(scope="package")
def shared(tmp_path_factory):
    """One server for the tests that leave nothing on it that another could meet."""
    server = Server(tmp_path_factory.mktemp("sdk"), **CALM | {"exhibition_pause": 60})
    try:
        yield asyncio.run(server.start())
    finally:
        server.kill()
    assert "Traceback" not in server.log
