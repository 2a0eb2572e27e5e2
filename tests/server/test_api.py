"""The read-only HTTP API."""

import csv
import http.client
import json
import socket

import pytest

from noughts.protocol import Refused
from noughts.server.api.game_files import PART, GameFiles
from tests.support.fetching import exchange, fetch, request, responses
from tests.support.operator import PASSWORD, play_out
from tests.support.playing import DRAW, X_WINS, raw_friends
from tests.support.waiting import eventually


async def tournament_of(player, name, **fields):
    """A tournament of one player and `random`, in which the player resigns both games."""
    terms = {"format": "round-robin", "variant": "classic", "engines": ["random"], "rest": 0}
    made = await player.ok("create_tournament", name=name, **terms, **fields)
    id, games = made["tournament"], []
    await player.ok("join_tournament", tournament=id)
    await player.ok("start_tournament", tournament=id)
    for _ in range(2):
        begun = await player.expect(
            lambda m: m["type"] == "game" and m["tournament"] == id and m["game"] not in games
        )
        games.append(begun["game"])
        await player.ok("resign", game=begun["game"])
    await player.expect(
        lambda m: (m.get("tournament"), m.get("status"), m["type"]) == (id, "over", "entrant")
    )
    return id, made["invite"], games


async def test_what_is_public_can_be_read_and_what_is_private_cannot(world, server):
    zoe, bot = await world.raw(server), await world.raw(server, hello=False)
    await zoe.ok("register", name='Zoë "Z"', password=PASSWORD)
    await bot.hello(name="Chatty", bot=True)
    rated = await raw_friends(zoe, bot, rated=True, clock={"initial": 600, "increment": 0})
    sides = (zoe, bot) if zoe.games[rated]["seats"][0]["id"] == zoe.id else (bot, zoe)
    await play_out(rated, sides, X_WINS[:4], note={"text": "a secret"})
    live = await fetch(server, f"/api/games/{rated.upper()}")
    assert (live.json["outcome"], len(live.json["history"])) == (None, 4)
    assert b"secret" not in live.body
    await sides[0].ok("resign", game=rated)
    ended = await fetch(server, f"/api/games/{rated}/")
    assert (b"secret" in ended.body, ended.json["outcome"]["winner"]) == (True, 1)
    assert ended.headers["Access-Control-Allow-Origin"] == "*"

    hidden = await raw_friends(zoe, bot, private=True)
    await play_out(hidden, (zoe, bot), X_WINS)
    waiting = (await zoe.ok("create", variant="classic", opponent="friend"))["game"]
    cup, invite, played = await tournament_of(zoe, "Été cup", rated=True)
    closed, code, unseen = await tournament_of(zoe, "Closed", private=True)
    for what, absent in {
        "games/{}": (hidden, waiting, *unseen),
        "tournaments/{}": (closed, code),
        "tournaments/{}/games": (closed, code),
        "tournaments/{}/standings.csv": (closed, code),
    }.items():
        answers = [await fetch(server, f"/api/{what.format(id)}") for id in ("nothing", *absent)]
        assert {(each.status, each.body) for each in answers} == {(404, answers[0].body)}

    for name in (zoe.id.upper(), "%20ZO%C3%8B%20%22z%22"):
        file = await fetch(server, f"/api/players/{name}/games")
        assert [line["game"] for line in file.lines] == [*reversed(played), rated]
    assert (file.lines[-1], file.headers.get_filename()) == (ended.json, "zo_-z-games.jsonl")
    assert "UTF-8''zo%C3%AB-z-games.jsonl" in file.headers["Content-Disposition"]
    for name in ("Random", "engine%3Arandom"):
        assert len((await fetch(server, f"/api/players/{name}/games")).lines) == 2
    assert (await fetch(server, "/api/players/hard/games")).body == b""

    page = (await fetch(server, f"/api/tournaments/{invite}")).json
    assert (page["tournament"], page["status"], page["games"]) == (cup, "over", 2)
    assert (await fetch(server, f"/api/tournaments/{cup}?page=2")).json["standings"] == []
    file = await fetch(server, f"/api/tournaments/{cup.upper()}/games")
    assert [line["game"] for line in file.lines] == played
    table = (await fetch(server, f"/api/tournaments/{cup}/standings.csv")).body.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(table.splitlines())] == ["Random", 'Zoë "Z"']
    for query, kind in (("", "people"), ("?kind=AIs&page=1&_=9", "ais")):
        board = (await fetch(server, f"/api/leaderboard/Classic{query}")).json
        same = await zoe.ok("leaderboard", variant="classic", kind=kind)
        assert board["standings"] == same["standings"] != []

    for path, status, cause in [
        ("leaderboard/chess", 404, "classic"),
        ("leaderboard/classic?page=0", 400, "`page`"),
        ("leaderboard/classic?kind=cats", 400, "people"),
        (f"tournaments/{cup}?page=x", 400, "`page`"),
        ("players/nobody/games", 404, "no such player"),
        (f"games/{'a' * 300}", 400, "200 characters"),
        ("games", 404, "/api/games/ID"),
    ]:
        refused = await fetch(server, f"/api/{path}")
        assert (refused.status, cause in refused.json["message"]) == (status, True), refused.body
    assert (await fetch(server, f"/api/games/{rated}", "DELETE")).status == 405


async def test_the_rate_limit_is_for_each_client_behind_a_proxy(world):
    limits = {"no_rate_limits": None, "api_requests_per_minute": 2}
    server = await world.server(trusted_proxies="127.0.0.1", **limits)

    async def ask(client, method="GET"):
        return await fetch(server, "/api/leaderboard/classic", method, X_Forwarded_For=client)

    assert [(await ask(f"192.0.2.1:{port}")).status for port in (1, 2, 3)] == [200, 200, 429]
    refused, preflight = await ask("192.0.2.1"), await ask("192.0.2.1", "OPTIONS")
    assert (refused.headers["Retry-After"], refused.json["code"]) == ("60", "rate_limited")
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert (await ask("192.0.2.2")).status == 200


COPY = """
local record = redis.call('GET', '{noughts}:game:' .. ARGV[1])
for number = 1, tonumber(ARGV[3]) do
  local id = string.format('%010d', number)
  redis.call('SET', '{noughts}:game:' .. id, (record:gsub(ARGV[1], id)))
  redis.call('ZADD', '{noughts}:history:' .. ARGV[2], number + 1000, id)
end
"""


async def test_a_long_file_is_read_as_it_is_taken_and_never_looks_whole_when_it_is_not(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    server = await world.server(redis=proxy.address)
    bots = [await world.raw(server, hello=False) for _ in range(2)]
    for bot in bots:
        await bot.hello(bot=True)
    game = await raw_friends(*bots)
    await play_out(game, bots, DRAW, note={"text": "\N{GRINNING FACE}" * 80})
    await redis.call("EVAL", COPY, 0, game, bots[0].id, 2500)
    path, parts, reads, fail_at = f"/api/players/{bots[0].id}/games", 2500 // PART + 1, 0, None

    def count_reads(wire, data):
        nonlocal reads
        reads += data.count(b"\xa7history")
        if reads == fail_at and b"\xa7history" in data:
            wire.cut()
        return data

    proxy.to_server = count_reads
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stuck.connect(("127.0.0.1", server.port))
        stuck.sendall(request(path))
        asked = request(path, method="HEAD") + request(path) + request("/healthz")
        head, whole, after = responses(await exchange(server, asked, half_close=True), ["HEAD"])
        assert (head.status, after.body) == (200, b"ok\n")
        assert len({line["game"] for line in whole.lines}) == len(whole.lines) == 2501
        assert reads < 2 * parts, "the client that does not read has not been sent it all"
    before = reads
    [old] = responses(await exchange(server, request(path, version="1.0")))
    assert old.body == whole.body
    assert reads - before <= parts + 1, "nothing more was read for the client that left"

    fail_at = reads + 3
    with pytest.raises(http.client.IncompleteRead) as cut:
        await fetch(server, path)
    assert "not complete" in json.loads(cut.value.partial.splitlines()[-1])["message"]
    await eventually(server.is_ready)
    fail_at = reads + 3
    with pytest.raises(ConnectionResetError):
        await exchange(server, request(path, version="1.0"))

    redis.kill()
    for route in (path, f"/api/games/{game}", "/api/tournaments/a", "/api/leaderboard/wild"):
        down = await fetch(server, route)
        assert (down.status, down.json["code"]) == (503, "unavailable")


async def test_downloads_at_once_are_limited_and_give_their_places_back():
    files = GameFiles()

    async def begin(address):
        async def parts():
            yield []

        return await files.download("name", parts(), address)

    begun = [await begin(address) for address in "abcd" for _ in range(32)]
    for address, cause in (("a", "32 files at once"), ("e", "128 files")):
        with pytest.raises(Refused, match=cause):
            await begin(address)
    for response in begun:
        await response.rest.aclose()
    await (await begin("a")).rest.aclose()
