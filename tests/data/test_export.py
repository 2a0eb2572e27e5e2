"""`noughts export`, on a real Redis with no server."""

import asyncio
import json
import os
import signal
import subprocess
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, strategies
from msgspec.structs import replace

from loadtest.rig.server import NOUGHTS
from noughts.cli._mistake import Mistake
from noughts.cli._past_time import read_past
from noughts.plugins import Registry
from noughts.plugins._saved._reading import pick_losses, read_games
from noughts.server import AdminError, read_settings
from noughts.server.admin.backup import back_up
from noughts.server.admin.export import export, export_to_file
from noughts.server.admin.export_filters import Filters
from noughts.server.admin.restore import restore
from noughts.server.game.endings import call_off
from noughts.server.game.model import Seat
from noughts.server.store.direct import Direct
from noughts.server.store.records import pack, pack_entry
from noughts.server.tournament.entries import Created
from noughts.server.tournament.files import game_line
from tests.data.realms import before_each, load_sample, settings_for
from tests.support.games import ENGINE, new, played, waiting
from tests.support.playing import X_WINS
from tests.support.properties import for_all

ADA = Seat("aaaa000000", "Ada", "human", 1500, True, 162, registered=True)
NAMESAKE = Seat("bbbb000000", "Ada", "human")
ZOE = Seat("cccc000000", 'Zoë "\u2028', "bot", 1600, False, -12)


def won(id, started, mode="friend", seats=(ADA, ZOE), **fields):
    game = played(new(mode, (60_000, 1500), seats), X_WINS, now=250)
    return replace(game, id=id, started=started, **fields)


def created(id, invite, private):
    terms = "Cup", "arena", "classic", ADA, True, private, "anyone", 1, 0, 0, 1, None, 9, 0, None
    return pack_entry(Created(0, id, invite, *terms))


GAMES = [
    won("rated", 10, "match"),
    won("namesake", 20, seats=(NAMESAKE, ZOE), variant="wild-misere"),
    won("engine", 30, "engine", (NAMESAKE, ENGINE)),
    won("cup", 40, "match", tournament="0pen000000"),
    won("private", 50, private=True),
    won("private cup", 60, "match", tournament="shvt000000", private=True),
    replace(new(), id="playing"),
    replace(waiting(), id="waiting"),
    replace(call_off(new(), 1).game, id="aborted"),
]


@pytest.fixture
async def redis(world):
    redis = await world.redis("appendonly no")
    await redis.call("HSET", "{noughts}:realm", "format", 2)
    await store(redis, GAMES)
    for seat in ADA, NAMESAKE, ZOE:
        password = ("password", "hash") if seat.registered else ()
        await redis.call("HSET", f"{{noughts}}:player:{seat.id}", "name", seat.name, *password)
    for id, invite, private in ("0pen000000", "0pen1234", False), ("shvt000000", "shvt1234", True):
        await redis.call("RPUSH", f"{{noughts}}:log:{id}", created(id, invite, private))
        await redis.call("SET", f"{{noughts}}:tournament-invite:{invite}", id)
    return redis


async def store(redis, games):
    await redis.call(
        "MSET", *(x for game in games for x in (f"{{noughts}}:game:{game.id}", pack(game)))
    )


async def exported(redis, tell=pytest.fail, **filters):
    parts = []
    count = await export(settings_for(redis), Filters(**filters), parts.append, tell)
    ids = [json.loads(line)["game"] for line in b"".join(parts).splitlines()]
    assert count == len(ids)
    return ids


def test_a_line_says_when_and_how_its_game_was_played():
    ada = {"name": "Ada", "kind": "human", "id": ADA.id, "registered": True}
    zoe = {"name": ZOE.name, "kind": "bot", "id": ZOE.id, "registered": False}
    line = json.loads(game_line(GAMES[3]))
    assert line.pop("history") == [[x, y, "XO"[i % 2]] for i, (x, y) in enumerate(X_WINS)]
    assert line.pop("outcome")["winner"] == 0
    assert line == {
        "game": "cup",
        "variant": "classic",
        "seats": [
            ada | {"rating": 1500, "provisional": True, "change": 162},
            zoe | {"rating": 1600, "change": -12},
        ],
        "times": [0.25, 0, 0, 0, 0],
        "started": 40,
        "mode": "match",
        "rated": True,
        "clock": {"initial": 60, "increment": 1.5},
        "tournament": "0pen000000",
    }
    line = json.loads(game_line(replace(new(), invite="secret")))
    assert (line["outcome"], line["rated"], line["clock"]) == (None, False, None)
    assert "secret" not in str(line)


async def test_only_finished_public_games_come_and_filters_take_what_people_type(redis):
    for filters, ids in [
        ({}, "rated namesake engine cup"),
        ({"player": " ADA "}, "rated cup"),
        ({"player": "Ada #bbbb"}, "namesake engine"),
        ({"player": f"https://school.example/player/{ZOE.id}"}, "rated namesake cup"),
        ({"player": "Hard"}, "engine"),
        ({"player": "engine:hard"}, "engine"),
        ({"variant": "Wild Misère"}, "namesake"),
        ({"tournament": "OPEN-1234"}, "cup"),
        ({"tournament": "http://localhost/tournament/0pen000000"}, "cup"),
        ({"since": 20, "until": 40}, "namesake engine"),
        ({"rated": True}, "rated cup"),
        ({"rated": False, "player": "ada"}, ""),
    ]:
        assert await exported(redis, **filters) == ids.split(), filters
    for filters, words in [
        ({"player": "Nobody"}, "No player has"),
        ({"tournament": "shvt1234"}, "is private"),
        ({"tournament": "*"}, "no tournament"),
    ]:
        with pytest.raises(AdminError, match=words):
            await exported(redis, **filters)
    told = []
    assert await exported(redis, told.append, variant="chess") == []
    assert told == ["No game is of the variant 'chess'. There are games of classic, wild-misere."]


async def test_any_filter_gives_public_games_or_a_clear_refusal(redis):
    public = await exported(redis)

    async def check(example):
        name, typed = example
        with suppress(AdminError):
            assert set(await exported(redis, len, **{name: typed})) <= set(public)

    names = strategies.sampled_from(Filters._fields[:3])
    await for_all(strategies.tuples(names, strategies.text(strategies.characters())), check, 30)


async def test_each_game_comes_once_and_in_order_though_redis_repeats_itself(redis, monkeypatch):
    await store(redis, [replace(GAMES[0], id=str(i), started=100 + i) for i in range(700)])
    run, sizes = Direct.run, []

    async def repeating(self, file, op, argument):
        result = await run(self, file, op, argument)
        sizes.append(len(result[-1]))
        if len(sizes) == 2:
            result[1] = b"0"
        return result

    monkeypatch.setattr(Direct, "run", repeating)
    assert await exported(redis, since=100) == [str(i) for i in range(700)]
    assert max(sizes) < 300


async def test_old_records_replay_and_unreadable_ones_are_skipped(redis, tmp_path):
    sample, told, path = await load_sample(redis, "format-1.json"), [], tmp_path / "games.jsonl"
    await redis.call("SET", "{noughts}:game:damaged", b"\xc1")
    await redis.call("DEL", "{noughts}:game:namesake")
    for _ in range(2):
        await export_to_file(settings_for(redis), Filters(), path, told.append)
    assert ["'damaged', which cannot be read" in each for each in told] == [True, True]

    games, skipped = read_games(str(path))
    ids = ["rated", "engine", "cup", sample["games"]["rated"]["game"]]
    assert ([game.saved.game for game in games][:4], skipped) == (ids, [])
    assert sample["games"]["one screen"]["game"] not in path.read_text()
    classic = Registry.load().variants["classic"]
    assert all(game.steps(classic)[-1].outcome for game in games[:4])
    assert [game.names[0] for game in games[:2]] == ["Ada", "Ada #bbbb"]
    assert pick_losses(games[:3], "zoe") == ('Zoë " #cccc', [games[0], games[2]])


async def test_an_export_that_fails_leaves_no_file_and_replaces_no_other(
    redis, tmp_path, monkeypatch
):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "marks.csv").write_text("marks")
    with pytest.raises(AdminError, match="is not a game file"):
        await export_to_file(settings_for(redis), Filters(), folder / "marks.csv", pytest.fail)
    before_each(
        monkeypatch, "export.load", lambda: redis.call("HSET", "{noughts}:realm", "restored", "a")
    )
    with pytest.raises(AdminError, match="was restored during"):
        await export_to_file(settings_for(redis), Filters(), folder / "games.jsonl", pytest.fail)
    assert [each.read_text() for each in folder.iterdir()] == ["marks"]


async def test_the_commands_on_a_data_folder_with_no_server(redis, tmp_path):
    async def noughts(*words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        command = [NOUGHTS, *words, "--data-dir", folder]
        done = await asyncio.to_thread(subprocess.run, command, **options)
        return done.returncode, done.stdout, done.stderr

    folder, first, second = tmp_path / "new" / "data", tmp_path / "\udcff", tmp_path / "second"
    with pytest.raises(AdminError, match="There is no data in"):
        await back_up(read_settings(data_dir=folder), first, pytest.fail)
    assert not folder.exists()
    await back_up(settings_for(redis), first, pytest.fail)
    status, said, _ = await noughts("admin", "restore", first, "--json")
    assert (status, json.loads(said)["games"], json.loads(said)["players"]) == (0, 9, 3)

    await back_up(read_settings(data_dir=folder), second, pytest.fail)
    await restore(settings_for(redis), second, True, pytest.fail)
    assert len(await exported(redis)) == 4

    reader, writer = os.pipe()
    os.close(reader)
    assert await noughts("export", stdout=writer) == (128 + signal.SIGPIPE, None, "")
    os.close(writer)


NOW = datetime(2030, 5, 17, 14, 30)


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        (" Today ", "2030-05-17", "2030-05-18"),
        ("yesterday", "2030-05-16", "2030-05-17"),
        ("2030/5/1", "2030-05-01", "2030-05-02"),
        ("20300501", "2030-05-01", "2030-05-02"),
        ("2030-05-01 09:15", "2030-05-01 09:15", None),
        ("2030-05-01t09:15z", "2030-05-01 09:15+00:00", None),
        ("1900000000", "2030-03-17 17:46:40+00:00", None),
        ("2 hours ago", "2030-05-17 12:30", None),
        ("7d", "2030-05-10 14:30", None),
    ],
)
def test_a_day_is_all_of_it_and_a_time_is_an_instant(typed, start, end):
    times = tuple(datetime.fromisoformat(each).timestamp() for each in (start, end or start))
    assert read_past("--since", typed, NOW) == times


@given(strategies.text() | strategies.text("0123456789-/.:+ tzdw", max_size=20))
def test_any_text_is_a_time_or_a_clear_mistake(typed):
    with suppress(Mistake):
        start, end = read_past("--since", typed, NOW)
        assert start <= end
