"""Saved identities, renaming, and transfer codes."""

import json
import re

import pytest

from noughts.terminal._address import Venue
from noughts.terminal._identity import Identity, IdentityError
from noughts.terminal._session import Session
from tests.terminal.driver import terminal


async def test_a_new_name_is_checked_and_kept(shared):
    async with terminal(shared) as t:
        await t.click("Your name")
        await t.click("Change your name")
        await t.sees("Opponents and watchers")
        await t.press("ctrl+u")
        await t.paste("x" * 25)
        await t.sees("A name has at most 24 characters")
        await t.press("ctrl+u", *"q[i]", "enter")
        await t.sees("Change your name", "q[i]")
    async with terminal(shared) as t:
        await t.sees("q[i]", "Two players")


async def test_a_transfer_code_carries_an_identity_out_and_in(world, shared):
    phone = await world.client(shared, name="Phone")
    async with terminal(shared, name="Desk") as t:
        await t.click("Your name")
        await t.click("Get a transfer code")
        await t.sees("Your transfer code")
        code = re.search(r"\w{4}-\w{4}-\w{4}", t.text)[0]
        assert (await world.client(shared, code=code)).player == t.client.player
        await t.press("escape")
        await t.click("Enter a transfer code")
        await t.sees("no longer as Desk")
        await t.paste(code)
        await t.click("y Use the code")
        await t.sees("That code is unknown, used or expired.")
        await t.press("ctrl+u")
        await t.paste(code := (await phone.transfer()).code)
        await t.sees("Stop being Desk?", "0 rated games")
        await t.press("n")
        await t.click("From your other device")
        await t.sees("no longer as Desk")
        await t.paste(code)
        await t.click("y Use the code")
        await t.sees("You are now Phone.")
    async with terminal(shared) as t:
        assert t.client.player == phone.player


async def test_an_unknown_token_is_replaced_but_kept_and_an_older_one_is_tried(shared):
    identity = Identity(Venue.at(shared.url).key)
    identity.remember("from-another-server")
    async with terminal(shared) as t:
        await t.sees("This server did not know your saved identity")
        player, token = t.client.player, t.client.token
    assert identity.tokens() == [token, "from-another-server"]
    identity.remember("from-another-server")
    async with terminal(shared) as t:
        assert t.client.player == player


def test_version_1_is_read_from_where_it_was_written(home):
    file = home / "config/noughts/identities/example.org-443-8d80af34116f.json"
    file.parent.mkdir(parents=True)
    file.write_text('{"version": 1, "tokens": ["new", "old"], "later": true}')
    assert Identity(Venue.at("https://Example.org/game/x").key).tokens() == ["new", "old"]


def test_a_file_is_private_whole_and_for_one_server_and_bot():
    identity = Identity("ws://a:1/ws", "hard")
    identity.remember("secret")
    assert identity.path.stat().st_mode & 0o777 == 0o600
    assert list(identity.path.parent.iterdir()) == [identity.path]
    saved = {"version": 1, "server": "ws://a:1/ws", "bot": "hard", "tokens": ["secret"]}
    assert json.loads(identity.path.read_text()) == saved
    for other in (("ws://a:1/ws", None), ("ws://a:1/ws", "easy"), ("ws://a:2/ws", "hard")):
        assert Identity(*other).tokens() == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is damaged"),
        (b"\xff{", "is damaged"),
        (b"[1]", "is damaged"),
        (b'{"version": 1, "tokens": [""]}', "is damaged"),
        (b'{"version": 2}', "newer Noughts"),
    ],
)
async def test_a_file_that_cannot_be_understood_is_named_and_left_alone(shared, content, words):
    venue = Venue.at(shared.url)
    identity = Identity(venue.key)
    identity.path.parent.mkdir(parents=True)
    identity.path.write_bytes(content)
    with pytest.raises(IdentityError, match=words) as error:
        await Session.open(venue, identity)
    assert str(identity.path) in str(error.value)
    assert identity.path.read_bytes() == content
