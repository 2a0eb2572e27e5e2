"""Pages, health checks and metrics on the game's port."""

import asyncio
import gzip
import json
import re
import socket
from email.utils import parsedate_to_datetime

import pytest
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from noughts.protocol import JSON
from tests.support.fetching import exchange, fetch, request, responses
from tests.support.playing import X_WINS, matched, play
from tests.support.raw import Raw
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


async def test_one_connection_carries_many_requests_and_then_a_websocket(server):
    handshake = ClientProtocol(parse_uri("ws://x/ws")).connect().serialize()
    ping = Frame(Opcode.TEXT, b'{"type":"ping","id":7}').serialize(mask=True)
    asked = [
        request("/", method="HEAD"),
        request("/", "Accept-Encoding: br, gzip;q=0"),
        request("/nothing"),
        request("/", "Content-Length: 0", method="POST"),
        request("/healthz", "Connection: keep-alive", version="1.0"),
        request("http://x/readyz?a", "Connection: Upgrade", "Upgrade: h2c"),
        request("/ws"),
        *[request("/healthz")] * 2000,
    ]
    goodbye = Frame(Opcode.CLOSE, b"").serialize(mask=True)
    answer = await exchange(server, b"".join(asked) + handshake + ping + goodbye)
    before, _, after = answer.partition(b"HTTP/1.1 101")
    head, page, *others = responses(before, ["HEAD"])
    assert [each.status for each in others] == [404, 405, 200, 200, 426] + [200] * 2000
    assert int(head.headers["Content-Length"]) == len(page.body)
    assert page.body.startswith(b"<!doctype")
    assert all(parsedate_to_datetime(each.headers["Date"]) for each in (page, *others[:5]))
    assert after.endswith(b"\x88\x00"), "the frames that came with the handshake were read"

    last = request("/healthz")
    for data, status in [
        (request("/healthz", "Connection: Close"), 200),
        (request("/healthz", version="1.0"), 200),
        (request("/", "Content-Length: 300000", method="POST") + b"x" * 300_000, 405),
        (request("/", "Transfer-Encoding: chunked", method="PUT"), 405),
        (request("/healthz", f"Content-Length: {len(last)}"), 200),
        (b"\x16\x03\x01\x02\x00\r\n", 400),
        (request("/" + "a" * 20_000), 414),
    ]:
        [only] = responses(await exchange(server, data + last))
        assert (only.status, only.headers["Connection"]) == (status, "close")
    both = responses(await exchange(server, last * 2, half_close=True))
    assert [each.body for each in both] == [b"ok\n"] * 2


async def test_slow_idle_and_unread_connections_are_dropped(world):
    server = await world.server(hello_time=0.5, keepalive_time=0.5)

    async def trickle():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(request("/healthz") + b"GET /")
        await reader.readuntil(b"ok\n")
        while not (reader.at_eof() or reader.exception()):
            writer.write(b"a")
            await asyncio.sleep(0.05)
        writer.close()

    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(request("/static/css/index.html.css") * 500)
        idle, _ = await asyncio.gather(exchange(server, request("/healthz")), trickle())
        assert responses(idle)[0].headers["Connection"] == "keep-alive"
        await eventually(lambda: server.metric("noughts_drops_total", cause="unread"), every=0.2)
    assert await server.metric("noughts_drops_total", cause="unfinished") == 1


async def test_only_websockets_count_as_connections_and_a_stop_closes_the_rest(world):
    server = await world.server(no_rate_limits=None, max_connections_per_address=2, drain_time=600)
    await eventually(server.is_ready)
    browsers = []
    for number in range(8 * 2 + 16):
        if number == 12:
            await world.raw(server), await world.raw(server)
            with pytest.raises(InvalidStatus, match="429"):
                await world.raw(server)
            await eventually(server.is_ready)
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        world.stack.callback(writer.close)
        writer.write(request("/healthz"))
        await reader.readuntil(b"ok\n")
        browsers.append(reader)
    assert await exchange(server, b"") == b""
    assert await server.stop() == 0
    assert {await reader.read() for reader in browsers} == {b""}


async def test_the_site_under_a_prefix_and_in_frames(world):
    server = await world.server(public_url="https://school.example/games/noughts/")
    page = (await fetch(server, "/games/noughts")).body.decode()
    assert '<meta name="base-path" content="/games/noughts">' in page
    links = re.findall(r'(?:href|src)="([^"#]+)"', page)
    assert all(link.startswith("/games/noughts/") for link in links)
    asked = [request(path) for link in links for path in (link, link[len("/games/noughts") :])]
    answers = responses(await exchange(server, b"".join(asked), half_close=True))
    assert [each.status for each in answers] == [200] * len(asked)
    assert all("frame-ancestors 'none'" in a.headers["Content-Security-Policy"] for a in answers)
    for path in ("/games/noughts/embed/tv", "/embed/game/NOTHING/", "/embed/tournament"):
        framed = await fetch(server, path)
        assert framed.status == 200
        assert "frame-ancestors" not in framed.headers["Content-Security-Policy"]

    await world.raw(server, origin="https://school.example")
    for _ in range(3):
        with pytest.raises(InvalidStatus, match="403"):
            await world.raw(server, origin="null")
    assert server.log.count("from the origin 'null'") == 1
    url = f"ws://127.0.0.1:{server.port}/games/noughts/ws?embed"
    async with connect(url, origin="null", proxy=None) as socket:
        sandboxed = Raw(socket, JSON)
        assert await sandboxed.code("catalog") == "ok"
        assert await sandboxed.code("hello") == "forbidden"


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
