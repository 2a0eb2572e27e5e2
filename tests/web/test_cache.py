"""What a real browser asks for on its first visit, and on its second."""

import re

import pytest

from tests.support.fetching import fetch

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_first_visit_shares_connections_and_a_second_asks_only_for_the_page(
    visit, world, common_server
):
    proxy, asked = await world.proxy(common_server), []

    def note(wire, data):
        asked.extend((wire, path) for path in re.findall(r"GET (\S+) HTTP", data.decode("latin-1")))
        return data

    proxy.to_server = note
    first = await visit(f"http://{proxy.address}/rules")
    wires, paths = zip(*asked, strict=True)
    print(f"First visit: {len(paths)} requests on {len(set(wires))} connections")
    assert len(set(wires)) <= 7, "Chromium's six, and the WebSocket"
    assert sum(path.endswith(".css") for path in paths) == 1
    page = (await fetch(common_server, "/")).body.decode()
    scripts = sorted(path for path in paths if path.endswith(".js"))
    assert scripts == sorted(re.findall(r'"([^"]+\.js)"', page)), "the page names every module"

    await first.page.close()
    asked.clear()
    await visit(f"http://{proxy.address}/leaderboard", beside=first)
    assert [path for _, path in asked] == ["/leaderboard", "/ws"]
