"""Values that the SDK does not know pass through, and what it cannot read does not end it."""

import asyncio
from contextlib import aclosing

import pytest

from noughts.protocol import JSON, MSGPACK, commands, events
from noughts.sdk import ConnectionLost, Refused, UnreadableReply
from tests.support.playing import X_WINS, friends, play
from tests.support.relay import NEW_VALUES, PAUSED, Relay
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture
async def relay(world, server):
    return await Relay.start(world, server)


def altering(message_type, change):
    """A `rewrite` that changes only the messages of one type."""
    return lambda message: [change(message) if message["type"] == message_type else message]


async def test_unknown_values_pass_through_in_events_and_replies(world, server, relay):
    relay.replace(NEW_VALUES | PAUSED)
    client = await world.client(relay)
    mine = await client.create()
    theirs = await (await world.client(server)).join(mine.invite)
    state = await mine.until(lambda state: state.status == "paused")
    assert (state.mode, state.seats[1].kind) == ("correspondence", "team")
    assert client.player.kind == (await client.profile()).player.kind == "team"

    await mine.move(1, 1)
    await theirs.until(lambda state: state.history)
    await theirs.move(0, 0)
    await mine.until(lambda state: len(state.history) == 2)
    with pytest.raises(Refused) as refusal:
        await mine.move(0, 0)
    assert (refusal.value.code, refusal.value.game) == ("house_rule", mine.id)
    async with aclosing(client.lobby()) as lobby:
        async for page in lobby:
            if listed := [game for game in page.games if game.game == mine.id]:
                break
    assert (listed[0].mode, listed[0].status) == ("correspondence", "paused")

    await theirs.resign()
    assert (await mine.finished()).reason == "agreed"
    assert (await client.history()).games[0].outcome.reason == "agreed"
    assert (await client.analysis(mine.id)).steps[1].verdict == "brilliant"
    assert len(relay.connections) == 1


async def test_a_turn_comes_when_play_resumes_from_an_unknown_status(world, server, relay):
    relay.replace(PAUSED)
    client = await world.client(relay)
    mine = await client.create()
    await (await world.client(server)).join(mine.invite)
    paused = await mine.until(lambda state: state.status == "paused")
    turn = asyncio.ensure_future(anext(mine.turns()))
    await client.request(commands.Ping())
    assert not turn.done()

    relay.rewrite = altering("game", lambda event: event | {"rev": event["rev"] + 1})
    await client.watch(mine.id)
    assert (await asyncio.wait_for(turn, PATIENCE)).seq == paused.seq


async def test_a_seek_returns_a_game_of_an_unknown_mode(world, server, relay):
    relay.replace(NEW_VALUES)
    ada, bob = await world.client(relay), await world.client(server)
    mine, theirs = await asyncio.gather(ada.seek(), bob.seek())
    assert (mine.id, mine.state.mode) == (theirs.id, "league")


@pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=lambda codec: codec.name)
async def test_frames_and_events_that_cannot_be_read_are_skipped(world, relay, codec, caplog):
    not_messages = [b"", b"\xc1", b"\x91" * 5000, b"[" * 5000, 7, None, [], {}, {"type": []}]
    bad_events = [{"type": "game"}, {"type": "watchers", "game": "secret", "count": "many"}]

    def with_noise(message):
        strays = [{"type": "fireworks", "id": message.get("id")}]
        if message.get("id") != 0:
            strays += [{"type": "ok", "id": []}, {"type": "error"}]
        if message["type"] == "game":
            strays += [message | {"turn": 2}, message | {"seats": []}]
        return [*not_messages, *bad_events, *strays, message]

    relay.rewrite = with_noise
    client = await world.client(relay, codec=codec)
    feed = client.events()
    game = await client.create(opponent="self")
    assert isinstance(await anext(feed), events.Game)
    await play([game], X_WINS)
    assert (await game.finished()).winner == 0
    assert len(relay.connections) == 1

    logged = "\n".join(record.message for record in caplog.records if record.name == "noughts.sdk")
    assert f"Skipped a frame of 1 bytes that is not a {codec.name} message" in logged
    assert "Skipped a game event that cannot be read: turn:" in logged
    assert "Skipped a watchers event that cannot be read: count:" in logged
    assert "secret" not in logged


async def test_a_reply_that_cannot_be_read_fails_only_its_own_call(world, relay):
    client = await world.client(relay)
    live, over = [await client.create(opponent="self") for _ in range(2)]
    await live.move(0, 0)
    await play([over], X_WINS)
    waiting = await client.create()

    relay.rewrite = altering("ok", lambda reply: {"type": "ok", "id": reply["id"]})
    calls = [
        client.catalog,
        client.transfer,
        client.scoreboard,
        client.leaderboard,
        client.profile,
        client.history,
        client.unseek,
        client.create,
        lambda: client.analysis(over.id),
        lambda: client.rename("Ada"),
        lambda: client.join(waiting.invite),
        lambda: client.watch(live.id),
        live.hint,
        live.undo,
        over.rematch,
    ]
    for call in calls:
        with pytest.raises(UnreadableReply, match="Field required"):
            await call()

    relay.rewrite = altering("error", lambda reply: reply | {"code": 404})
    with pytest.raises(UnreadableReply, match="code"):
        await client.watch("nothing")
    assert (await client.profile()).player.name == "Ada"
    assert len(relay.connections) == 1


async def test_a_call_fails_if_the_game_that_it_opens_cannot_be_read(world, server, relay):
    ada, bob = await world.client(relay), await world.client(server)
    relay.rewrite = altering("game", lambda event: event | {"rows": 3})
    with pytest.raises(UnreadableReply, match="state of the game"):
        await ada.create()
    failure, theirs = await asyncio.gather(ada.seek(), bob.seek(), return_exceptions=True)
    assert isinstance(failure, UnreadableReply) and theirs.id in str(failure)
    assert (await ada.request(commands.Ping()))["type"] == "ok"


async def test_a_server_whose_hello_cannot_be_read_counts_as_unreachable(world, server, relay):
    relay.rewrite = altering("ok", lambda reply: reply | {"player": None})
    with pytest.raises(ConnectionLost, match="does not answer as Noughts does"):
        await world.client(relay)
    assert (await world.client(relay, server)).connected


async def test_reconnecting_outlasts_a_hello_that_cannot_be_read(world, server, relay):
    mine, theirs = await friends(await world.client(relay), await world.client(server))
    relay.rewrite = altering("ok", lambda reply: reply | {"token": None})
    relay.connections[0].transport.abort()
    await eventually(lambda: len(relay.connections) >= 3)
    relay.rewrite = lambda message: [message]
    await play([mine, theirs], X_WINS)
    assert (await mine.finished()).winner == 0
