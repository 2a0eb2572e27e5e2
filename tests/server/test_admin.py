"""What an operator can do to a running realm."""

import asyncio

import pytest
from hypothesis import strategies as st
from msgspec import msgpack

from noughts.server.admin import actions, orders, players
from noughts.server.errors import AdminError
from noughts.server.store.orders import Rename
from tests.support.entrants import autoplay, create, event, table
from tests.support.operator import (
    PASSWORD,
    account,
    admin,
    everything_in,
    guest,
    order,
    play_out,
    rated,
)
from tests.support.playing import X_WINS, raw_friends
from tests.support.properties import for_all
from tests.support.waiting import eventually


async def leaders(raw):
    page = await raw.ok("leaderboard", variant="classic")
    return {row["player"]["id"]: row["rating"] for row in page["standings"]}


async def leave_traces(world, rude, other):
    """Put a name in every kind of record. Returns a tournament that it won, with a game of it."""
    await rated(rude, other)
    private = await raw_friends(rude, other, private=True)
    await play_out(private, (rude, other), X_WINS)
    declined = await other.ok("create", variant="classic", player=rude.id)
    await rude.ok("decline", game=declined["game"])
    for ending in ("abort", "resign"):
        made = await rude.ok("create", variant="classic", opponent="engine", engine="easy")
        await rude.ok(ending, game=made["game"])
    cup = await create(rude)
    for each in (rude, other):
        await each.ok("join_tournament", tournament=cup)
    await other.ok("watch_tournament", tournament=cup)
    await rude.ok("start_tournament", tournament=cup)
    for _ in range(2):
        start = len(rude.received)
        entrant = await rude.expect(lambda m: m.get("tournament") == cup and m.get("legal"), start)
        await other.ok("resign", game=entrant["game"])
    await event(other, "tournament", status="over")
    return cup, entrant["game"]


async def test_a_rename_shows_everywhere_and_can_be_locked(world):
    redis, one, two = await world.two_servers()
    rude, bob = await guest(world, one, "Stinker"), await guest(world, two, "Bob")
    cup, old = await leave_traces(world, rude, bob)
    await rude.ok("rename", name="Stinker II")
    live, watcher = await raw_friends(rude, bob), await world.raw(two, hello=False)
    await bob.ok("create", variant="wild", player=rude.id)
    await watcher.ok("watch", game=old)
    before = await leaders(bob)

    outcome = await order(one, orders.rename, " Pupil  7", True, about="stinker ii")
    assert (outcome.games, outcome.tournaments) == (9, 1)
    await eventually(
        lambda: "Pupil 7" in str(watcher.games[old]) and "Pupil" in str(bob.games[live])
    )
    await bob.expect(lambda m: m["type"] == "tournament" and m["winners"] and "Pupil 7" in str(m))
    assert "Stinker" not in await everything_in(redis)
    assert (await bob.ok("tournaments"))["finished"][0]["organiser"]["name"] == "Pupil 7"
    assert await leaders(bob) == before
    assert await redis.call("TTL", f"{{noughts}}:game:{old}") > 0
    await rude.play(live, 0, 0)

    assert await rude.code("rename", name="Stinker") == "forbidden"
    assert await rude.code("register", name="Stinker", password=PASSWORD) == "forbidden"
    assert (await rude.hello(token=rude.token, name="Stinker"))["player"]["name"] == "Pupil 7"
    await rude.ok("register", name="Pupil 7", password=PASSWORD)
    await account(world, two, "Ada")
    with pytest.raises(AdminError, match="the same as Ada"):
        await order(one, orders.rename, "ADA", None, about=rude.id)
    await order(one, orders.rename, "Sam", False, about=f"https://x.test/player/{rude.id}")
    await guest(world, two, "sam", password=PASSWORD)
    await rude.ok("rename", name="Samuel")

    assert not await order(one, orders.end_tournament, cup, "Nice Cup")
    await event(bob, "tournament", name="Nice Cup")


async def test_a_ban_closes_forfeits_and_unranks_until_it_is_lifted(world):
    _, one, two = await world.two_servers()
    cheat, bob = await account(world, one, "Cheat"), await guest(world, two, "Bob")
    await rated(cheat, bob)
    phone, game = await world.raw(two, token=cheat.token), await rated(cheat, bob, X_WINS[:2])
    invite = (await cheat.ok("create", variant="classic", opponent="friend"))["invite"]
    cup = await create(bob)
    await cheat.ok("join_tournament", tournament=cup)
    await phone.ok("seek", variants=["wild"])
    await event(bob, "tournament", total=1)
    start = len(bob.received)

    outcome = await order(two, orders.ban, "Two accounts", about="cheat")
    assert (outcome.games, outcome.tournaments) == (2, 1)
    for each in (cheat, phone):
        told = await each.expect("signed_out")
        assert (told["cause"], told["text"][-12:]) == ("banned", "Two accounts")
        assert await each.closed() == 1008
    over = await bob.state(game, status="over")
    assert over["seats"][over["outcome"]["winner"]]["id"] == bob.id
    assert over["seats"][over["outcome"]["winner"]]["change"] > 0
    assert list(await leaders(bob)) == [bob.id]
    await event(bob, "tournament", start, total=0)
    assert await bob.code("join", invite=invite) == "game_over"
    assert await bob.code("accept_seek", player=cheat.id, variant="wild") == "not_found"
    door = await world.raw(one, hello=False)
    await order(two, orders.ban, "", about="cheat")
    refusal = await door.ask("hello", token=cheat.token)
    assert (refusal["code"], refusal["message"][-12:]) == ("forbidden", "Two accounts")
    assert await door.code("hello", name="Cheat", password=PASSWORD) == "forbidden"
    assert await bob.code("register", name="Cheat", password=PASSWORD) == "name_taken"

    await order(one, orders.unban, about=cheat.id)
    await door.hello(token=cheat.token)
    [rating] = (await door.ok("profile"))["ratings"]
    assert (await leaders(bob))[cheat.id] == rating["rating"]

    password = await order(one, orders.reset_password, about="Cheat")
    assert (await door.expect("signed_out"))["cause"] == "revoked"
    again = await guest(world, two, "Cheat", password=password)
    with pytest.raises(AdminError, match="is a guest"):
        await order(one, orders.reset_password, about="Bob")

    game, before = await rated(again, bob, X_WINS[:2]), await leaders(bob)
    assert await order(one, orders.end_game, f"http://x.test/game/{game.upper()}") == (game, True)
    assert (await bob.state(game, status="over"))["outcome"]["reason"] == "aborted"
    assert await leaders(bob) == before
    logged = await order(one, actions.latest_actions, 10)
    assert [each.action for each in logged] == ["ban", "ban", "unban", "reset-password", "end-game"]
    assert f"ban {cheat.id} Two accounts" in one.log + two.log


@pytest.mark.parametrize("by", ["operator", "themselves"])
async def test_erasing_leaves_nothing_of_a_player_and_all_of_their_opponents(world, by):
    redis, one, two = await world.two_servers()
    gone, bob = await account(world, one, "Forgetme", bot=True), await guest(world, two, "Bob")
    cup, _ = await leave_traces(world, gone, bob)
    live = await raw_friends(gone, bob)
    await gone.play(live, 0, 0, note={"text": "Forgetme thinks"})
    history, rating = (await bob.ok("history"))["games"], (await leaders(bob))[bob.id]

    if by == "operator":
        await order(one, orders.erase, about="Forgetme")
        assert (await gone.expect("signed_out"))["cause"] == "deleted"
    else:
        assert await gone.code("delete_account") == "bad_password"
        await gone.ok("delete_account", password=PASSWORD)
        assert await bob.code("profile", player=gone.id) == "not_found"
        one.kill()  # The other server finishes the work.

    async def is_done():
        return not await redis.call("EXISTS", "{noughts}:orders")

    await eventually(is_done, every=0.1)
    assert len(await order(two, actions.latest_actions, 9)) == (by == "operator")

    stored = await everything_in(redis)
    assert "forgetme" not in stored.lower() and "argon2" not in stored
    lasting = {key.partition(":")[0] for key in await redis.keys() if gone.id in key}
    assert lasting <= {"online"}
    forfeited, *kept = (await bob.ok("history"))["games"]
    assert (forfeited["game"], forfeited["outcome"]["winner"]) == (live, 1)
    assert str(kept) == str(history).replace(
        "'Forgetme', 'kind': 'bot', 'registered': True",
        "'Deleted player', 'kind': 'bot', 'registered': False",
    )
    assert sum(key.startswith("game:") for key in await redis.keys()) == len(history) + 2
    assert await leaders(bob) == {bob.id: rating}
    crossed = await bob.ok("crosstable", tournament=cup)
    assert [each["name"] for each in crossed["players"]] == ["Deleted player", "Bob"]
    assert await bob.code("profile", player=gone.id) == "not_found"
    await bob.ok("register", name="Forgetme", password=PASSWORD)
    assert await bob.code("hello", token=gone.token) == "bad_token"


async def test_a_rename_keeps_up_with_a_player_who_goes_on_playing(world):
    redis, one, two = await world.two_servers()
    rude, others = await guest(world, one, "Stinker"), [await world.raw(two) for _ in range(3)]
    cup = await create(others[0], "arena")
    autoplay(world, rude, *others)
    for each in (rude, *others):
        await each.ok("join_tournament", tournament=cup)
    await others[0].ok("start_tournament", tournament=cup)
    await eventually(lambda: len(rude.games) >= 4)
    await order(two, orders.rename, "Sam", True, about=rude.id)
    count = len(rude.games)
    await eventually(lambda: len(rude.games) >= count + 2)
    await others[0].ok("end_tournament", tournament=cup)
    assert "Stinker" not in await everything_in(redis)


async def test_a_ban_reaches_what_a_player_has_left_organised_or_queued(world, server):
    cheat, bob = await account(world, server, "Cheat"), await guest(world, server, "Bob")
    arena, waiting = await create(cheat, "arena"), await create(cheat)
    for each in (cheat, bob):
        await each.ok("join_tournament", tournament=arena)
    await cheat.ok("start_tournament", tournament=arena)
    await bob.ok("pause_tournament", tournament=(await bob.expect("game"))["tournament"])
    await bob.ok("resign", game=next(iter(bob.games)))
    await cheat.ok("leave_tournament", tournament=arena)

    # Each takes a hash, so the last command is still queued when the ban comes.
    slow = [{"type": "register", "name": "Cheat", "password": PASSWORD}] * 120
    cheat.send_together(*slow, {"type": "end_tournament", "tournament": arena})
    assert (await order(server, orders.ban, "", about=cheat.id)).tournaments == 2

    async def has_gone():
        return not (await bob.ok("profile", player=cheat.id))["online"]

    await eventually(has_gone)
    for id in (arena, waiting):
        await bob.ok("watch_tournament", tournament=id)
    page = await event(bob, "tournament", tournament=arena)
    assert (page["status"], list(table(page))) == ("playing", ["Bob"])
    await event(bob, "tournament", tournament=waiting, status="over")


async def test_an_order_whose_server_died_is_not_carried_out_after_a_later_one(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    ada = await guest(world, server, "Ada")
    earlier = msgpack.encode(Rename("someone", ada.id, "Tpyo", None))
    await redis.call("HSET", "{noughts}:order:a", "order", earlier, "subject", ada.id)
    await redis.call("RPUSH", f"{{noughts}}:orders:{ada.id}", "a")
    await redis.call("ZADD", "{noughts}:orders", 2**50, "a")
    later = asyncio.create_task(order(server, orders.rename, "Typo", None, about=ada.id))

    async def has_been_seen():
        return await redis.call("ZCOUNT", "{noughts}:orders", 1, 2**49)

    await eventually(has_been_seen)
    await redis.call("ZADD", "{noughts}:orders", 1, "a")  # Its lease runs out.
    await order(server, orders.announce, "This wakes the server", 6)
    await later
    assert [each["player"]["name"] for each in ada.all("renamed")][:1] == ["Tpyo"]
    assert (await ada.ok("profile"))["player"]["name"] == "Typo"

    await guest(world, server, f"Poo /game/{ada.id}")
    with pytest.raises(players.Ambiguous):
        await order(server, orders.ban, "", about=f"Poo /game/{ada.id}")


async def test_an_announcement_reaches_everyone_while_it_lasts(world):
    redis, one, two = await world.two_servers()
    ada, visitor = await world.raw(one), await world.raw(two, hello=False)
    await visitor.ok("watch_lobby")
    await order(one, orders.announce, "Lunch <b>now</b>\r\n", 600)
    told = [await each.expect("announcement") for each in (ada, visitor)]
    assert {each["text"] for each in told} == {"Lunch <b>now</b>"}

    late = await world.raw(await world.server(redis=redis))
    assert (await late.expect("announcement"))["announcement"] == told[0]["announcement"]
    assert late.received[0]["type"] == "ok"
    with pytest.raises(AdminError, match="at most 300 characters"):
        await order(one, orders.announce, "x" * 301, 600)
    await order(one, orders.announce, "", 600)
    await event(visitor, "announcement", text="")
    await order(one, orders.announce, "Until a flush", 600)
    start = visitor.received.index(await event(visitor, "announcement", text="Until a flush"))
    await redis.call("FLUSHALL")
    await event(visitor, "announcement", start, text="")


async def test_any_text_in_an_order_is_carried_out_or_refused_clearly(world, server):
    ada = await guest(world, server, "Ada")
    tries = {
        "rename": lambda text: order(server, orders.rename, text, None, about=ada.id),
        "ban": lambda text: order(server, orders.ban, text, about=ada.id),
        "unban": lambda text: order(server, orders.unban, about=text),
        "find": lambda text: order(server, players.search, text, False, 5),
        "end-game": lambda text: order(server, orders.end_game, text),
        "end-tournament": lambda text: order(server, orders.end_tournament, text, text),
        "announce": lambda text: order(server, orders.announce, text, 6),
    }

    async def is_answered(example):
        try:
            await tries[example[0]](example[1])
        except AdminError as error:
            assert "fault is logged" not in str(error) and "Redis" not in str(error)

    odd = st.sampled_from(["*", "[", "\udc80", "x" * 3000, "engine:hard", "#", ada.id, "\x1b[2J"])
    await for_all(st.tuples(st.sampled_from(list(tries)), st.text() | odd), is_answered, 120)


async def test_the_command_prints_tables_and_json_and_never_guesses_whom_it_means(world, server):
    first, second = await guest(world, server, "[b]Zoë"), await guest(world, server, "[B]zoe")
    game = await raw_friends(first, second)
    (_, shown, _), (_, found, _), (status, _, refusal) = await asyncio.gather(
        admin(server, "who"), admin(server, "find", "ZOE", "--json"), admin(server, "ban", "[b]zoe")
    )
    assert [first.id, "[b]Zoë", "guest", "online", game] in map(str.split, shown.splitlines())
    assert {each["id"]: each["games"] for each in found} == {first.id: [game], second.id: [game]}
    assert status == 1 and first.id in refusal and "2 players could be" in refusal

    _, done, _ = await admin(server, "ban", f"[b]zoe #{second.id[:4].upper()}", "--json")
    assert (done["player"]["id"], done["player"]["banned"], done["games"]) == (second.id, True, 1)
    assert f"{second.id} [B]zoe" in (await admin(server, "log"))[1]
    assert (await admin(server, "rename", first.id, "--lock", "--json"))[1]["player"]["locked"]
    await server.stop()
    assert "No server is running on the data folder" in (await admin(server, "who"))[2]
