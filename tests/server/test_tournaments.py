"""Tournaments on running servers. tests/server/tournament has the pairing and the scoring."""

import asyncio
import csv
import io
import json
import time

from tests.support.entrants import autoplay, create, enter, event, table
from tests.support.playing import raw_friends


async def test_a_round_robin_on_two_servers_runs_to_its_podium_and_can_be_taken_away(world):
    redis, *servers = await world.two_servers()
    teacher = await world.raw(servers[0])
    id = await create(teacher, name=" Été  cup ", rated=True, engines=["HARD", "hard"])
    invite = (await teacher.expect("tournament"))["invite"]
    link = f"https://example.org/tournament/{invite.lower()}/projector?x"
    ada, bob = await enter(world, servers, link, "=1+1", "Bob")
    waiting = await event(ada, "entrant", waiting_for="start", total=3)
    assert (waiting["name"], waiting["rounds"]) == ("Été cup", 3)
    await bob.ok("rename", name="Zoë")
    await teacher.expect(lambda m: m["type"] == "tournament" and "Zoë" in table(m))
    [listed] = (await bob.ok("tournaments"))["open"]
    assert (listed["tournament"], listed["total"], listed["status"]) == (id, 3, "waiting")

    autoplay(world, ada, bob)
    assert await ada.code("start_tournament", tournament=id) == "forbidden"
    for _ in range(2):
        await teacher.ok("start_tournament", tournament=id)
    late = await (await world.raw(servers[1])).ask("join_tournament", tournament=id)
    assert late["code"] in ("forbidden", "game_over")

    over = await event(teacher, "tournament", status="over")
    assert table(over) == {"Hard": (4, 4, 0, 0), "=1+1": (1, 1, 0, 3), "Zoë": (1, 1, 0, 3)}
    assert [(row["rank"], row["tiebreak"]) for row in over["podium"]] == [(1, 4), (2, 1), (2, 1)]
    assert (over["ending"], over["games"], over["round"]) == ("finished", 6, 3)
    assert (await event(bob, "entrant", status="over"))["standing"]["rank"] == 2
    assert {(game["mode"], game["tournament"]) for game in ada.games.values()} == {("match", id)}
    assert await ada.code("rematch", game=next(iter(ada.games))) == "forbidden"
    [rating] = (await ada.ok("profile"))["ratings"]
    assert (rating["wins"], rating["losses"]) == (1, 3)

    lists = await bob.ok("tournaments")
    assert lists["open"] == []
    assert lists["own"] == lists["finished"]
    assert [player["name"] for player in lists["own"][0]["winners"]] == ["Hard"]
    cross = await bob.ok("crosstable", tournament=id)
    assert cross["points"] == [[None, 2, 2], [0, None, 1], [0, 1, None]]
    assert (await bob.ok("tournament_games", tournament=id, player="hard"))["total"] == 4
    standings = await bob.ok("export_tournament", tournament=id, what="standings")
    rows = list(csv.DictReader(io.StringIO(standings["text"].removeprefix("\ufeff"))))
    assert standings["filename"] == "été-cup-standings.csv"
    assert [(row["name"], row["points"]) for row in rows[:2]] == [("Hard", "4"), ("'=1+1", "1")]
    saved = await bob.ok("export_tournament", tournament=id, what="games")
    games = {game["game"]: game for game in map(json.loads, saved["text"].splitlines())}
    assert (len(games), saved["next"]) == (6, None)
    assert all(games[each]["history"] == game["history"] for each, game in ada.games.items())

    for key in await redis.keys():
        if id in key or key.startswith(("tournament", "entered", "organised", "finished-")):
            assert await redis.call("TTL", f"{{noughts}}:{key}") > 0, key
    assert not {"steps", "open-tournaments"} & set(await redis.keys())


async def test_nobody_waits_for_someone_who_is_absent_busy_or_never_moves(world):
    server = await world.server(tournament_wait=0.2, first_move_time=1)
    teacher = await world.raw(server)
    id = await create(teacher, "swiss", rounds=1, rated=True, engines=["hard", "easy", "tough"])
    await teacher.ok("remove_entrant", tournament=id, player="tough")
    await teacher.ok("remove_entrant", tournament=id, player="easy")
    idle, gone, busy = await enter(world, [server], id, "Idle", "Gone", "Busy")
    gone.cut()
    other_game = await raw_friends(busy, teacher)
    await teacher.ok("start_tournament", tournament=id)

    over = await event(teacher, "tournament", status="over")
    points = {name: row[0] for name, row in table(over).items()}
    assert points == {"Hard": 2, "Busy": 2, "Idle": 0, "Gone": 0}
    states = {row["player"]["name"]: row["state"] for row in over["standings"]}
    assert (states["Idle"], states["Gone"], states["Hard"]) == ("paused", "paused", "active")
    assert list(busy.games) == [other_game]
    [game] = idle.games.values()
    assert (game["outcome"]["reason"], game["outcome"]["winner"]) == ("timeout", 0)
    assert [seat["change"] for seat in game["seats"]] == [None, None]
    assert (await idle.ok("profile"))["ratings"] == []


async def test_in_an_arena_people_come_late_pause_leave_and_are_removed(world):
    server = await world.server()
    teacher = await world.raw(server)
    id = await create(teacher, "arena", minutes=60, starts=time.time())
    assert (await event(teacher, "tournament", status="playing"))["seconds"] > 3000
    ada, bob = await enter(world, [server], id, "Ada", "Bob")
    first = (await ada.expect("game"))["game"]
    assert (await event(teacher, "tournament_boards", total=1))["games"][0]["game"] == first

    before = len(teacher.received)
    await ada.ok("pause_tournament", tournament=id)
    await bob.ok("leave_tournament", tournament=id)
    assert (await bob.state(first, status="over"))["outcome"]["reason"] == "resigned"
    await event(ada, "entrant", state="paused", points=2, game=None)
    await event(teacher, "tournament_boards", before, total=0, displaced=[])
    boards = [
        g for each in teacher.all("tournament_boards") for g in each["games"] + each["displaced"]
    ]
    assert boards[-1]["outcome"]["reason"] == "resigned"
    [cy] = await enter(world, [server], id, "Cy")
    practice = (await cy.ok("create", variant="classic", opponent="self"))["game"]
    phone = await world.raw(server, token=ada.token)
    await event(phone, "entrant", state="paused", rank=1)
    assert list(ada.games) == [first]

    await phone.ok("join_tournament", tournament=id)
    second = (await cy.expect(lambda m: m["type"] == "game" and m["game"] != practice))["game"]
    await teacher.ok("remove_entrant", tournament=id, player=cy.id)
    await ada.state(second, status="over")
    await event(cy, "entrant", state="removed")
    assert await cy.code("join_tournament", tournament=id) == "forbidden"

    await bob.ok("join_tournament", tournament=id)
    unfinished = (await bob.expect(lambda m: m["type"] == "game" and m["game"] != first))["game"]
    await teacher.ok("end_tournament", tournament=id)
    await bob.ok("resign", game=unfinished)
    await bob.ok("watch_tournament", tournament=id)
    over = bob.all("tournament")[-1]
    assert table(over) == {"Ada": (4, 2, 0, 0), "Bob": (0, 0, 0, 1)}
    assert (over["ending"], bob.all("entrant")[-1]["status"]) == ("organiser", "over")
    assert await bob.code("join_tournament", tournament=id) == "game_over"


async def test_two_tournaments_never_seat_one_player_twice(world):
    _, *servers = await world.two_servers()
    teacher = await world.raw(servers[0])
    ids = [await create(teacher), await create(teacher)]
    players = await enter(world, servers, ids[0], *"ABCD")
    for player in players:
        await player.ok("join_tournament", tournament=ids[1])
    autoplay(world, *players)
    await asyncio.gather(*(teacher.ok("start_tournament", tournament=id) for id in ids))
    for id in ids:
        over = await event(teacher, "tournament", tournament=id, status="over")
        assert set(table(over).values()) == {(3, 3, 0, 3)}
    for player in players:
        playing = set()
        for game in player.all("game"):
            (playing.discard if game["outcome"] else playing.add)(game["game"])
            assert len(playing) <= 1
        assert len(player.games) == 12


async def test_a_swiss_goes_on_after_its_server_and_redis_are_killed_and_a_game_is_lost(world):
    redis = await world.redis()
    server = await world.server(redis=redis, node_timeout=2, tournament_wait=600)
    teacher = await world.raw(server)
    id = await create(teacher, "swiss", rounds=9)
    players = await enter(world, [server], id, *"ABCD")
    await teacher.ok("start_tournament", tournament=id)
    lost, *_ = [(await player.expect("game"))["game"] for player in players]
    await redis.call("DEL", f"{{noughts}}:game:{lost}")
    server.kill()
    redis.kill()
    await redis.start()
    await server.start()

    teacher, *players = [await world.raw(server, token=each.token) for each in (teacher, *players)]
    await teacher.ok("watch_tournament", tournament=id)
    autoplay(world, *players)
    over = await event(teacher, "tournament", status="over")
    assert (over["ending"], over["round"], over["games"]) == ("no_pairings", 3, 12)
    assert sum(row["points"] for row in over["standings"]) == 11
    games = (await teacher.ok("tournament_games", tournament=id))["games"]
    assert [game["game"] for game in games if game["result"] == "void"] == [lost]
    assert len({tuple(player["id"] for player in game["players"]) for game in games}) == 12


async def test_who_may_enter_and_see_it_and_the_limits(world):
    server = await world.server(
        no_rate_limits=False, max_tournaments=2, max_tournaments_per_address=3, max_entered=2
    )
    teacher, ada, bot = [await world.raw(server, hello=False) for _ in range(3)]
    await teacher.hello(), await ada.hello(), await bot.hello(bot=True)
    id = await create(teacher, "swiss", private=True, allow="people", max_entrants=3)
    invite = (await teacher.expect("tournament"))["invite"]
    assert (await ada.ok("tournaments"))["open"] == []
    for command in ("join_tournament", "watch_tournament", "crosstable"):
        assert await ada.code(command, tournament=id) == "forbidden"
    assert await ada.code("join_tournament", tournament="0000 0000") == "not_found"
    assert "for people only" in (await bot.ask("join_tournament", tournament=invite))["message"]
    assert await ada.code("pause_tournament", tournament=invite) == "forbidden"
    await ada.ok("join_tournament", tournament=f" {invite.replace('-', ' ')}\n")
    assert "takes 2 entrants" in (await teacher.ask("start_tournament", tournament=id))["message"]
    crowd = [await world.raw(server) for _ in range(8)]
    codes = await asyncio.gather(*(c.code("join_tournament", tournament=invite) for c in crowd))
    assert sorted(codes) == ["forbidden"] * 6 + ["ok"] * 2

    usual = {"name": "Cup", "format": "arena", "variant": "classic"}
    for fields, cause in [
        ({"name": " "}, "visible character"),
        ({"name": "x" * 61}, "at most 60"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"format": "swiss", "minutes": 3}, "Only an arena"),
        ({"format": "round-robin", "max_entrants": 101}, "100 entrants at most"),
        ({"engines": ["nobody"]}, "no engine 'nobody'"),
        ({"engines": ["easy", "hard", "tough"], "max_entrants": 2}, "do not fit"),
        ({"starts": 5}, "in the past"),
        ({"starts": time.time() * 1000}, "30 days ahead"),
        ({"clock": {"initial": 3601}}, "at most 3600 seconds"),
    ]:
        assert cause in (await teacher.ask("create_tournament", **usual | fields))["message"]

    second, third = await create(teacher), await create(ada)
    assert "You organise 2" in (await teacher.ask("create_tournament", **usual))["message"]
    assert "Your address" in (await ada.ask("create_tournament", **usual))["message"]
    await ada.ok("join_tournament", tournament=second)
    assert "entered 2" in (await ada.ask("join_tournament", tournament=third))["message"]
    await teacher.ok("end_tournament", tournament=second)
    await ada.ok("join_tournament", tournament=third)
    await teacher.ok("create_tournament", **usual)

    await teacher.ok("start_tournament", tournament=id)
    [game] = (await event(teacher, "tournament_boards", tournament=id, total=1))["games"]
    await teacher.ok("watch", game=game["game"])
    await bot.ok("watch_lobby", kind="people")
    assert (await bot.expect("lobby"))["games"] == []


async def test_an_earlier_offer_begins_no_second_game_and_a_removal_costs_no_rating(world):
    server = await world.server(challenge_time=600)
    teacher = await world.raw(server)
    id = await create(teacher, "arena", rated=True)
    ada, bob = await enter(world, [server], id, "Ada", "Bob")
    offer = await ada.ok("create", variant="classic", player=teacher.id, rated=True)
    await teacher.ok("start_tournament", tournament=id)
    game = (await bob.expect("game"))["game"]
    assert "Ada is playing" in (await teacher.ask("join", invite=offer["invite"]))["message"]

    for seq, player in enumerate((ada, bob)):
        await player.ok("move", game=game, seq=seq, x=seq, y=0)
    await teacher.ok("remove_entrant", tournament=id, player=bob.id)
    await event(ada, "entrant", points=2)
    assert (await ada.ok("profile"))["ratings"] == (await bob.ok("profile"))["ratings"] == []
    await teacher.ok("join", invite=offer["invite"])
