"""Finding a server from a link, behind a path prefix, and while it turns clients away."""

from http import HTTPStatus

import pytest
from hypothesis import given, strategies

from noughts.sdk import ConnectionLost, connect, server_url
from noughts.terminal import Link
from noughts.web import VIEWS
from tests.support.waiting import eventually

PAGES = [
    *("", "/", "/ws", "/ws/", "//", "/?x=/y#z", "/index.html", "/static/js/main.js", "/healthz"),
    *("/join/AB-12/", "/JOIN/x?from=chat", "/game/tv", "/player/engine%3Ahard", "/tournaments/new"),
    *("/tournament/X/projector", "/embed/game/x", "/embed/tv/", "/embed/tournament/x"),
    *("/api/players/x/games", *(f"/{view}" for view in VIEWS)),
]


@pytest.mark.parametrize("prefix", ["", "/games/noughts", "/~Ada/o%20x", "/watch/noughts"])
def test_every_page_gives_its_site(prefix):
    for start, url in (("https://A.example", "wss://a.example"), ("a:81", "ws://a:81")):
        found = {page: server_url(start + prefix + page) for page in PAGES}
        assert found == dict.fromkeys(PAGES, f"{url}{prefix}/ws")


@given(strategies.sampled_from(["", "a.example/", "https://a/game/"]), strategies.text())
def test_any_text_gives_a_url_that_gives_itself_or_a_clear_error(start, text):
    try:
        url = server_url(start + text)
    except ConnectionLost as error:
        assert "is not a server's address" in str(error)
    else:
        assert url.endswith("/ws") and server_url(url) == url


async def gate(world, server, answer):
    """A proxy that refuses a request if `answer` gives a status for its path."""
    proxy = await world.proxy(server)

    def refuse(wire, data):
        if data.startswith(b"GET ") and (status := answer(data.split()[1].decode())):
            wire._ends[0].write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status)
            return b""
        return data

    proxy.to_server = refuse
    return proxy


async def test_a_path_that_is_no_prefix_still_leads_to_the_root(shared):
    for path in ("/some/page", "/game/x/y"):
        async with connect(shared.url + path) as client:
            assert client.connected
    link = await Link.read(f"{shared.url}/game/x/y").located()
    assert (link.venue.site, link.view, link.code) == (shared.url, "game", "x")


async def test_a_prefix_that_looks_like_a_page_is_found(world):
    server = await world.server(public_url="http://127.0.0.1/game/noughts")
    proxy = await gate(world, server, lambda path: not path.startswith("/game/noughts/") and 404)
    site = f"http://{proxy.address}/game/noughts"
    async with connect(site) as client:
        assert client.connected
    link = await Link.read(site).located()
    assert (link.venue.site, link.view, link.code) == (site, "", "")
    with pytest.raises(ConnectionLost, match=r"/other/ws: Noughts is not there \(HTTP 404\)"):
        await connect(f"{proxy.address}/other").__aenter__()


async def test_a_503_means_try_the_next_or_try_again(world, shared):
    refusals = []
    proxy = await gate(world, shared, lambda path: refusals and refusals.pop())
    refusals += [HTTPStatus.SERVICE_UNAVAILABLE] * 2
    assert (await world.client(proxy, shared)).connected and len(refusals) == 1
    client = await world.client(proxy)
    assert not refusals

    refusals += [HTTPStatus.SERVICE_UNAVAILABLE] * 2
    proxy.cut()
    await eventually(lambda: not refusals and client.connected)

    refusals += [HTTPStatus.SERVICE_UNAVAILABLE] * 1000
    with pytest.raises(ConnectionLost, match="unavailable just now"):
        await world.client(proxy, patience=0.01)
