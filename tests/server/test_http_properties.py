"""Seeded property tests: whatever is sent to any route, the answer is HTTP, and names a cause."""

from urllib.parse import quote

from hypothesis import strategies as st

from tests.support.fetching import exchange, request, responses
from tests.support.properties import for_all

ROUTES = [
    *("/{}", "/ws?{}", "/static/{}", "/embed/game/{}", "/join/{}", "/metrics?{}", "/readyz{}"),
    *("/api/{}", "/api/games/{}", "/api/players/{}/games", "/api/leaderboard/{}"),
    *("/api/tournaments/{}", "/api/tournaments/{}/games", "/api/tournaments/{}/standings.csv"),
    *("/api/leaderboard/wild?page={}", "/api/leaderboard/wild?kind={}", "/api/tournaments/a?{}"),
]
WORDS = ["", "..", "%", "%00", "%ff", "%ed%a0%80", "%0d%0aA:b", "engine:", "hard", "9" * 5000, "-1"]
HEADERS = (
    "Accept-Encoding Connection Content-Length Expect Host If-None-Match Origin Range "
    "Sec-WebSocket-Key Sec-WebSocket-Protocol Sec-WebSocket-Version Transfer-Encoding Upgrade "
    "X-Forwarded-For"
)
VALUES = [
    "",
    "0",
    "13",
    "chunked",
    "upgrade",
    "websocket",
    "[::1%é]:1",
    "gzip;q=",
    "http://[",
    "null",
]
UPGRADE = [
    *("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"),
    f"Sec-WebSocket-Key: {'A' * 22}==",
]

words = st.sampled_from(WORDS) | st.text(max_size=12).map(lambda text: quote(text, safe=""))
paths = st.builds(
    lambda prefix, route, word: prefix + route.format(word),
    *(st.sampled_from(["", "/site"]), st.sampled_from(ROUTES), words),
)
values = st.sampled_from(VALUES) | st.text(
    st.characters(min_codepoint=32, codec="utf-8"), max_size=9
)
headers = st.lists(st.builds("{}: {}".format, st.sampled_from(HEADERS.split()), values), max_size=3)
methods = st.sampled_from(["GET", "OPTIONS", "POST", "CONNECT", "PRI", "get"])
requests = st.one_of(
    st.builds(
        lambda path, lines, method: request(path, *lines, method=method), paths, headers, methods
    ),
    st.builds(lambda lines: request("/ws", *UPGRADE, *lines), headers),
)


async def test_any_request_is_answered_or_closed_and_harms_nothing(world):
    server = await world.server(public_url="http://a.test/site", trusted_proxies="127.0.0.1")
    seen = set()

    async def check_path(path):
        [answer] = responses(await exchange(server, request(path), half_close=True))
        assert answer.status in (200, 400, 404, 426)
        if answer.status != 200 and "/api/" in path:
            assert answer.json["message"].endswith((".", "?"))
        seen.add(answer.status)

    async def check_bytes(data):
        answer = await exchange(server, data, half_close=True)
        if not answer.startswith(b"HTTP/1.1 101"):
            assert all(each.status < 500 or each.status == 505 for each in responses(answer))

    async def check_request(data):
        assert (await exchange(server, data, half_close=True)).startswith(
            (b"HTTP/1.1 1", b"HTTP/1.1 2", b"HTTP/1.1 3", b"HTTP/1.1 4")
        )

    damaged = st.builds(
        lambda data, at, junk: data[:at] + junk + data[at:],
        *(requests, st.integers(0, 200), st.binary(min_size=1, max_size=6)),
    )
    await for_all(paths, check_path, 250)
    await for_all(requests, check_request, 150)
    await for_all(damaged, check_bytes, 150)
    assert seen == {200, 400, 404, 426}
    assert await server.is_ready()
