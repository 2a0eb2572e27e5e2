"""Pages, health checks and metrics on the game's port."""

import asyncio
import gzip
import json
import re

from tests.support.playing import X_WINS, matched, play
from tests.support.waiting import eventually


async def test_pages_come_from_a_fixed_set_under_a_strict_policy(server):
    status, head, page = await server.http("/")
    assert (status, "default-src 'none'" in head, page[:9].lower()) == (200, True, b"<!doctype")
    assert (await server.http("/join/ABCD?from=chat"))[2] == page
    assert gzip.decompress((await server.http("/", "Accept-Encoding: gzip, br"))[2]) == page
    assert (await server.http("/", method="HEAD"))[::2] == (200, b"")
    tag = re.search(r"ETag: (.*)\r", head)[1]
    assert (await server.http("/", f"If-None-Match: {tag}"))[::2] == (304, b"")

    for path in ("/nothing", "/static/", "/static/../__init__.py", "/static/%2e%2e/py.typed"):
        assert (await server.http(path))[0] == 404
    assert (await server.http("/", method="DELETE"))[0] == 405
    assert (await server.http("/ws"))[0] == 426


async def test_what_is_not_http_is_closed_quietly(server):
    request = b"GET / HTTP/1.1\r\nHost: x\r\n"
    for junk in (
        b"\x16\x03\x01\x02\x00\r\n",
        request + b"Content-Length: 4\r\n\r\nbody",
        request + b"\r\n" + request + b"\r\n",
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n",
    ):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(junk)
        await reader.read()
        writer.close()
    assert await server.is_ready()


async def test_metrics_and_json_logs_tell_of_a_game_without_its_players_text(world):
    server = await world.server(log_format="JSON")
    ada, bob = await world.client(server, name='a"}\\ 1'), await world.raw(server)
    await bob.code("create", variant='b"} 1', opponent="self")
    await play(await matched(ada, await world.client(server)), X_WINS)

    for name, labels, value in [
        ("moves_total", {}, 5),
        ("move_seconds_count", {}, 5),
        ("games_ended_total", {"reason": "rules"}, 1),
        ("queue_wait_seconds_count", {}, 2),
        ("refusals_total", {"code": "not_found"}, 1),
        ("ready", {}, 1),
    ]:
        assert await server.metric(f"noughts_{name}", **labels) == value, name
    for name in ("connections", "commit_batch_size_count", "loop_lag_seconds_count"):
        await eventually(lambda name=name: server.metric(f"noughts_{name}"))
    assert not re.search(rb'[ab]\\?"}', (await server.http("/metrics"))[2].replace(b'lua"}', b""))
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


async def test_a_client_that_closes_its_half_at_once_is_still_answered(server):
    for _ in range(20):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        writer.write_eof()
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
        writer.close()
