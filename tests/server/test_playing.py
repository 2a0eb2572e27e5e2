"""Games from start to end, through real sockets."""

import asyncio

import pytest

from noughts.protocol import JSON, MSGPACK, events
from noughts.sdk import Refused
from tests.support.playing import DRAW, X_WINS, friends, play, play_at_random, raw_friends
from tests.support.waiting import eventually


async def test_friends_on_two_servers_and_two_codecs_play_and_swap_seats(world):
    _, one, two = await world.two_servers()
    ada = await world.client(one, name="Ada", codec=MSGPACK)
    bob = await world.client(two, name="Bob", codec=JSON)
    sides = await friends(ada, bob)
    await play(sides, X_WINS)

    assert sides[0].state == sides[1].state
    assert sides[1].state.rows == ("XXX", "OO.", "...")
    assert sides[1].state.legal == ()
    line = ((0, 0), (1, 0), (2, 0))
    assert sides[1].state.outcome == events.Outcome(winner=0, lines=(line,), reason="rules")

    again = await asyncio.gather(*(side.rematch() for side in sides))
    assert [seat.name for seat in again[0].state.seats] == ["Bob", "Ada"]
    await play(again, DRAW)
    assert again[0].state.outcome == events.Outcome(winner=None, lines=(), reason="rules")


async def test_every_engine_finishes_every_small_variant_from_either_seat(world, server):
    client = await world.client(server)
    catalog = await client.catalog()
    small = [variant.name for variant in catalog.variants if variant.width == 3]
    assert {"classic", "misere", "wild", "wild-misere"} <= set(small)
    for variant in small:
        for engine in catalog.engines:
            for seat in (0, 1):
                game = await client.create(variant, engine=engine.name, seat=seat)
                assert game.state.seats[1 - seat].id == f"engine:{engine.name}"
                assert (await play_at_random(game)).reason == "rules"


async def test_the_large_variants_are_played_from_the_event_alone(world, server):
    client = await world.client(server)
    for variant, regions in (("four-in-a-row", 0), ("ultimate", 9), ("gomoku", 0)):
        game = await client.create(variant, engine="medium")
        assert len(game.state.regions) == regions
        assert (await play_at_random(game)).reason == "rules"


async def test_the_raw_event_has_exactly_the_fields_of_its_type(world, server):
    raw = await world.raw(server, subprotocols=None)
    clock = {"initial": 600, "increment": 1}
    game = (await raw.ok("create", variant="ultimate", opponent="self", clock=clock))["game"]
    await raw.play(game, 4, 4)
    await raw.ok("resign", game=game)
    for event in raw.all("game"):
        assert events.Game.model_validate(event).model_dump(mode="json") == event


async def test_a_refusal_has_its_code_and_changes_nothing(world, server):
    x, o, stranger = [await world.raw(server) for _ in range(3)]
    game = await raw_friends(x, o)
    await x.play(game, 1, 1)
    before = await o.state(game, seq=2)
    move = {"game": game, "seq": 2, "x": 0, "y": 0}

    for client, command, fields, code, words in [
        (o, "move", move | {"x": 1, "y": 1}, "illegal_move", "already taken"),
        (o, "move", move | {"x": 3}, "illegal_move", "off the 3 by 3 board"),
        (o, "move", move | {"y": -1}, "illegal_move", "off the 3 by 3 board"),
        (o, "move", move | {"mark": "X"}, "illegal_move", "must be O"),
        (o, "move", move | {"seq": 1}, "stale", "moved on"),
        (o, "move", move | {"seq": 3}, "stale", "moved on"),
        (o, "move", move | {"x": "0"}, "bad_message", "`x`"),
        (o, "move", move | {"x": True}, "bad_message", "`x`"),
        (o, "move", {"game": game}, "bad_message", "`seq` is missing"),
        (o, "move", move | {"game": "nothing"}, "not_found", "no such game"),
        (x, "move", move, "not_your_turn", "not your turn"),
        (stranger, "move", move, "forbidden", "not playing"),
        (stranger, "resign", {"game": game}, "forbidden", "not playing"),
        (x, "abort", {"game": game}, "forbidden", "Resign instead"),
        (x, "rematch", {"game": game}, "forbidden", "Finish this game"),
        (x, "undo", {"game": game, "seq": 2}, "forbidden", "against the computer"),
        (o, "hint", {"game": game}, "forbidden", "against the computer"),
        (o, "analysis", {"game": game}, "forbidden", "once it is over"),
        (o, "join", {"invite": "AAAA-BBBB"}, "not_found", "invite"),
        (o, "create", {"variant": "chess", "opponent": "self"}, "not_found", "classic, misere"),
        (o, "create", {"variant": "wild", "opponent": "engine"}, "bad_message", "random, easy"),
        (o, "create", {"variant": "wild", "opponent": "self", "seat": 2}, "bad_message", "`seat`"),
        (o, "dance", {}, "bad_message", "hello, ping"),
    ]:
        reply = await client.ask(command, **fields)
        assert (reply.get("code"), words in reply.get("message", "")) == (code, True), reply

    await stranger.ok("watch", game=game)
    assert stranger.games[game] == before
    await o.ok("resign", game=game)
    assert await o.code("move", **move | {"seq": 3}) == "game_over"
    assert await x.code("resign", game=game) == "game_over"
    assert await o.code("resign", game=game) == "ok"


async def test_commands_need_hello_and_may_follow_it_without_waiting(world, server):
    raw = await world.raw(server, hello=False)
    assert await raw.code("create", variant="classic", opponent="self") == "not_signed_in"
    assert await raw.code("hello", token="made up") == "bad_token"
    assert await raw.code("catalog") == "ok"
    await raw.send("hello")
    await raw.send("create", variant="classic", opponent="self", from_the_future=[1])
    game = (await raw.expect("game"))["game"]
    for seq, (x, y) in enumerate(X_WINS):
        await raw.send("move", game=game, seq=seq, x=x, y=y)
    assert (await raw.state(game, status="over"))["outcome"]["winner"] == 0
    assert len(raw.all("ok")) == 1


async def test_wild_needs_a_mark_however_it_is_typed(world, server):
    game = await (await world.client(server)).create(" Wild Misère ", "self")
    with pytest.raises(Refused, match="X or O"):
        await game.move(0, 0)
    await game.move(0, 0, "o")
    await game.move(1, 0, "0")
    await game.move(1, 1, " x")
    assert (game.state.variant, game.state.rows) == ("wild-misere", ("OO.", ".X.", "..."))


async def test_an_invite_is_read_however_it_is_pasted_and_never_seats_its_owner(world, server):
    host, guest = await world.client(server), await world.client(server)
    for paste in (
        str.lower,
        lambda code: f"  {code.replace('-', ' ')}\n",
        lambda code: code.replace("0", "O").replace("1", "l"),
        lambda code: f"Play me! <{server.url}/join/{code}?from=chat#top>",
        lambda code: f"{server.url}/JOIN/{code}/",
    ):
        game = await host.create(seat=1)
        assert (await host.join(game.invite)).state.status == "waiting"
        joined = await guest.join(paste(game.invite))
        assert (joined.id, joined.seat, joined.state.status) == (game.id, 0, "playing")
        assert await guest.join(game.invite) is joined


async def test_only_its_creator_learns_an_invite_and_can_withdraw_it(world, server):
    host, other = await world.raw(server), await world.raw(server)
    created = await host.ok("create", variant="classic", opponent="friend")
    game, invite = created["game"], created["invite"]
    assert (await host.ok("watch", game=game))["invite"] == invite
    assert (await other.ok("watch", game=game))["invite"] is None
    assert invite.replace("-", "").lower() not in str(other.received)
    assert await host.code("move", game=game, seq=0, x=0, y=0) == "not_your_turn"
    await host.ok("abort", game=game)
    assert await other.code("join", invite=invite) == "game_over"


async def test_a_rematch_can_be_declined_and_against_the_computer_starts_at_once(world, server):
    ada, bob = await world.client(server), await world.client(server)
    mine, theirs = await friends(ada, bob)
    await mine.resign()
    asking = asyncio.create_task(mine.rematch())
    await theirs.until(lambda state: state.rematch == (True, False))
    assert theirs.state.seq == 2
    await theirs.decline_rematch()
    with pytest.raises(Refused, match="declined"):
        await asking

    game = await ada.create(engine="easy", seat=1)
    await game.abort()
    await ada.rename("Ada L.")
    again = await game.rematch()
    assert [seat.name for seat in again.state.seats] == ["Easy", "Ada L."]


async def test_the_computer_waits_for_its_pause(world):
    server = await world.server("--engine-pause", "60")
    client = await world.client(server)
    game = await client.create(engine="random")
    await game.move(1, 1)
    await eventually(lambda: server.metric("noughts_engine_seconds_count"))
    assert len((await client.watch(game.id)).state.history) == 1
