"""Accounts, guests' labels and what an operator does, as the terminal shows them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from noughts.protocol import events
from noughts.sdk import SignedOut
from noughts.server.admin import orders
from noughts.terminal import Identity, Session, Venue
from noughts.terminal._name_fitting import cut, labelled
from tests.support.operator import PASSWORD, order
from tests.support.playing import friends
from tests.support.waiting import eventually
from tests.terminal.driver import terminal


async def fill(t, heading, *lines):
    await t.sees(heading, "esc Cancel")
    for number, line in enumerate(lines, start=1):
        await eventually(lambda: t.app.focused)
        field = t.app.focused
        field.value = line
        await t.press("enter")
        if number < len(lines):
            await eventually(lambda field=field: t.app.focused is not field)


async def test_registering_being_signed_out_signing_in_and_deleting(world, shared):
    async with terminal(shared, name="Desk") as t:
        assert t.lines[0].endswith(f"Desk  guest {t.client.player.tag} ")
        await t.press("y", "r")
        await fill(t, "Password again", "Emmy", PASSWORD, "mistyped one")
        await t.sees("The two new passwords differ.", without="mistyped")
        await fill(t, "Password again", PASSWORD)
        await t.sees("You are registered as Emmy.", "Sign out")
        assert t.lines[0].endswith(" Emmy ")

        phone = await world.client(shared, name="Emmy", password=PASSWORD)
        await phone.sign_out_others()
        await t.sees("Not signed in", "This device was signed out of the account Emmy.")
        with pytest.raises(SignedOut):
            await t.app.session.need_player()
        await fill(t, "Sign in", PASSWORD)
        await t.sees("You are now Emmy.")

        await t.press("y", "x")
        await fill(t, "Delete the account Emmy?", PASSWORD)
        await t.sees("Emmy is deleted.", "Not signed in")
        assert t.app.session.identity.tokens() == []


async def test_a_watcher_is_nobody_until_they_play_and_sees_what_the_operator_does(world, shared):
    rude = await world.client(shared, name="名" * 24)
    mine, _ = await friends(rude, await world.client(shared))
    async with terminal(shared, f"/game/{mine.id}", watching=True, needs_player=False) as t:
        await t.sees("Not signed in", "名名名")
        assert any(f"guest {rude.player.tag}" in line for line in t.lines)
        await order(shared, orders.rename, "Pupil 7", True, about=rude.player.id)
        await t.sees("Pupil 7's turn.", without="名")

        await order(shared, orders.announce, f"[b]Lunch {'very ' * 40}soon.", 600)
        await t.sees("Announcement: [b]Lunch very", "^o Read", without="soon.")
        await t.press("ctrl+o")
        await t.sees("very soon.")
        await order(shared, orders.announce, "Back to work", 600)
        await t.sees("Announcement: Back to work")
        await order(shared, orders.announce, "", 600)
        await t.sees(without="Back to work")
        await mine.resign()

        await t.press("escape", "escape")
        assert t.app.session.identity.tokens() == []
        await t.press("t")
        await t.sees("Choose", "Game")
        await t.press("enter")
        await t.sees("X's turn.", without="Not signed in")
        assert t.app.session.identity.tokens() == [t.client.token]


async def test_a_banned_guest_is_not_replaced_and_comes_back_with_the_ban_lifted(shared):
    venue = Venue.at(shared.url)
    first = await Session.open(venue, Identity(venue.key))
    await first.close()
    await order(shared, orders.ban, "", about=first.me)
    with pytest.raises(SignedOut, match="banned"):
        await Session.open(venue, Identity(venue.key))
    await order(shared, orders.unban, about=first.me)
    second = await Session.open(venue, Identity(venue.key))
    await second.close()
    assert second.me == first.me


def test_only_an_identity_of_the_first_release_is_offered_behind_a_prefix():
    root, prefixed = (Identity(Venue.at(at).key, "hard") for at in ("a:1", "a:1/games"))
    root.path.parent.mkdir(parents=True)
    root.path.write_text(json.dumps({"version": 1, "tokens": ["old"]}))
    assert (prefixed.tokens(), prefixed.inherited()) == ([], ["old"])
    root.remember("new", events.Player(id="x", name="Hard", kind="bot"))
    assert prefixed.inherited() == []


@given(st.text("aW名é #", min_size=1, max_size=24), st.integers(8, 60))
def test_a_label_is_never_what_is_cut_off(name, room):
    guest = events.Player(id="k3v9zz", name=name, kind="human")
    alone, sentence = labelled(guest, room=room), cut(Text(f"{name} #k3v9 wins."), room)
    assert alone.plain.endswith(("  guest k3v9", " #k3v9")) and " #k3v9" in sentence.plain
    assert max(alone.cell_len, sentence.cell_len) <= room
