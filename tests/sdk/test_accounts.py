"""Accounts, clients with no player, and what an operator can do to a client."""

import asyncio
from contextlib import aclosing

import pytest

from noughts.sdk import ConnectionLost, Refused, SignedOut, connect
from noughts.server.admin import orders
from tests.sdk.test_client import cut_next
from tests.support.operator import PASSWORD, order
from tests.support.playing import X_WINS, friends, play
from tests.support.relay import Relay
from tests.support.waiting import eventually


async def refusal(call):
    with pytest.raises(Refused) as raised:
        await call
    return raised.value


async def test_an_account_is_registered_used_elsewhere_and_deleted(world, shared):
    desk, proxy = await world.client(shared), await world.proxy(shared)
    game, guest = await desk.create(), desk.player
    await desk.register("Grace H", PASSWORD)
    assert (desk.player.id, desk.player.name, desk.player.tag) == (guest.id, "Grace H", None)
    wrong = await refusal(world.client(shared, name="Grace H", password="not this one"))
    assert wrong.code == "bad_password"

    phone = await world.client(proxy, name="grace_h", password=PASSWORD)
    assert (phone.player, [g.id for g in phone.games]) == (desk.player, [game.id])
    token, sent = phone.token, []
    proxy.to_server = lambda wire, data: sent.append(data) or data
    proxy.cut()
    await eventually(lambda: sent and phone.connected)
    assert phone.token == token != desk.token, "it signed in by its password again"

    waiting = phone.games[0].finished()
    await desk.change_password(PASSWORD, "a new password")
    ended = await refusal(waiting)
    assert (type(ended), ended.cause, ended.code) == (SignedOut, "revoked", "bad_token")
    assert await refusal(phone.catalog()) is ended

    await desk.sign_out()
    assert (desk.signed_in, desk.games) == (False, [])
    assert (await refusal(game.finished())).code == "not_signed_in"
    await desk.sign_in(name="Grace H", password="a new password")
    assert [g.id for g in desk.games] == [game.id]

    other = await world.client(shared, token=desk.token)
    await asyncio.gather(*(desk.delete_account("a new password") for _ in range(2)))
    await eventually(lambda: not other.connected)
    assert (await refusal(other.create())).cause == "deleted"
    assert (await refusal(desk.sign_in(token=other.token))).code == "bad_token"


@pytest.mark.parametrize("delivered", [False, True])
async def test_a_command_that_a_break_cuts_off_runs_once_or_says_so(world, shared, delivered):
    proxy, name = await world.proxy(shared), f"Cut {delivered}"
    client = await world.client(proxy)
    cut_next(proxy, delivered=delivered)
    await client.register(name, PASSWORD)
    assert client.player.registered

    cut_next(proxy, delivered=delivered)
    with pytest.raises(ConnectionLost, match="during change_password"):
        await client.change_password(PASSWORD, "the second one")
    password = "the second one" if delivered else PASSWORD

    for leave in (client.sign_out, lambda: client.delete_account(password)):
        await eventually(lambda: client.connected)
        if not client.signed_in:
            await client.sign_in(name=name, password=password)
        token = client.token
        await client.catalog()
        cut_next(proxy, delivered=delivered)
        await leave()
        assert not client.signed_in and await client.catalog()
        assert (await refusal(world.client(shared, token=token))).code == "bad_token"


async def test_a_client_with_no_player_watches_over_a_break_and_signs_in_later(world, shared):
    proxy = await world.proxy(shared)
    eve = await world.client(proxy, anonymous=True)
    sides = await friends(await world.client(shared), await world.client(shared))
    watched = await eve.watch(sides[0].id)
    proxy.cut()
    await play(sides, X_WINS[:2])
    await watched.until(lambda state: len(state.history) == 2)
    assert (eve.signed_in, watched.seat) == (False, None)
    assert (await refusal(eve.create())).code == "not_signed_in"

    async with aclosing(eve.activity()) as activity:
        await anext(activity)
        await eve.sign_in(name="Eve")
        await eve.delete_account()
        await play(sides, X_WINS[2:])
        assert (await watched.finished()).winner == 0
        await world.client(shared)
        await anext(activity)


@pytest.mark.parametrize(
    "options",
    [
        {"password": PASSWORD},
        {"name": "Ada", "password": PASSWORD, "token": "t"},
        {"anonymous": True, "name": "Ada"},
    ],
)
async def test_options_that_contradict_each_other_are_refused(shared, options):
    with pytest.raises(ValueError, match=r"goes with a name|anonymous client has no"):
        await connect(shared.url, **options).__aenter__()


async def test_a_server_that_ignores_a_password_does_not_pass_a_guest_off_as_the_account(
    world, shared
):
    await (await world.client(shared)).register("Old Server", PASSWORD)
    relay = await Relay.start(world, shared, {("registered", True): False})
    refused = await refusal(world.client(relay, name="Old Server", password=PASSWORD))
    assert "too old" in refused.message


async def test_a_ban_ends_a_client_whether_or_not_it_was_connected(world, shared):
    proxy = await world.proxy(shared)
    here = await world.client(shared)
    away = await world.client(proxy, token=here.token)
    proxy.refusing = True
    proxy.cut()
    await order(shared, orders.ban, "Spam", about=here.player.id)
    proxy.refusing = False
    await eventually(lambda: not here.connected)
    for call in (here.catalog(), away.catalog(), world.client(shared, token=here.token)):
        banned = await refusal(call)
        assert (type(banned), banned.cause, banned.code) == (SignedOut, "banned", "forbidden")


async def test_an_announcement_stands_until_it_is_withdrawn_or_over(world, shared):
    proxy = await world.proxy(shared)
    early = await world.client(proxy)
    await order(shared, orders.announce, "Lunch", 600)
    await eventually(lambda: early.announcement)
    late = await world.client(shared, anonymous=True)
    assert early.announcement.text == late.announcement.text == "Lunch"

    proxy.refusing = True
    proxy.cut()
    await order(shared, orders.announce, "", 600)
    proxy.refusing = False
    await eventually(lambda: not early.announcement and not late.announcement)

    feed = late.events()
    await order(shared, orders.announce, "Soon gone", 1)
    await anext(event async for event in feed if event.type == "announcement")
    await eventually(lambda: not late.announcement)
