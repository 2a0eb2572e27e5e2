"""A move's note on its way out, and the events about notes and the catalogue."""

import math

import pytest

from noughts.protocol import MSGPACK, commands, events
from noughts.rules import Note
from noughts.sdk import Refused
from noughts.sdk._notes import move_note
from tests.support.relay import Relay


@pytest.mark.parametrize(
    ("note", "sent"),
    [
        (None, None),
        (" \n", None),
        (Note("", math.nan), None),
        ("two\nlines\x1b", {"text": "two lines"}),
        (Note(value=7), {"text": "", "value": 1}),
        (Note("x" * 500, -0.25), {"text": "x" * 199 + "…", "value": -0.25}),
    ],
)
def test_a_note_is_cut_to_fit_and_an_empty_one_is_not_sent(note, sent):
    move = commands.Move(game="g", seq=0, x=0, y=0, note=move_note(note))
    assert move.model_dump(exclude_none=True).get("note") == sent


def test_a_note_of_the_wrong_type_is_a_value_error():
    for note in (3, Note("", "much")):
        with pytest.raises(ValueError, match="A note is a text or a Note"):
            move_note(note)


async def test_a_move_is_played_without_its_note_on_a_server_that_knows_none(world, shared):
    client = await world.client(shared, bot=True)
    game, request = await client.create(opponent="self"), client.request

    async def as_the_first_release(command):
        if command.note:
            raise Refused("bad_message", "note: Extra inputs are not permitted")
        return await request(command)

    client.request = as_the_first_release
    await game.move(1, 1, note="centre")
    assert game.state.history == ((1, 1, "X"),)


async def test_the_new_events_are_passed_on_and_an_undo_clears_the_notes(world, shared):
    relay = await Relay.start(world, shared)
    client = await world.client(relay)
    game, feed = await client.create(opponent="self"), client.events()
    await game.move(1, 1)
    noted = events.Noted(game=game.id, seq=game.state.seq, notes=(events.Note(text="hm"), None))
    for event in (noted, events.CatalogChanged()):
        await relay.connections[0].send(MSGPACK.encode(event.model_dump()))
        while await anext(feed) != event:
            pass
    assert game.noted == noted
    await game.undo()
    await game.until(lambda state: not state.history)
    assert game.noted is None
