"""The browser client, given values that it does not know and frames that it cannot read."""

import json

import pytest
from playwright.async_api import expect

from tests.support.relay import NEW_VALUES, PAUSED, replaced

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def rewrite_frames(visitor, rewrite):
    """`rewrite` turns each frame from the server into the list of frames to pass on."""

    def relay(socket):
        def pass_on(frame):
            for rewritten in rewrite(frame):
                socket.send(rewritten)

        socket.connect_to_server().on_message(pass_on)

    await visitor.page.route_web_socket("**/ws", relay)


async def assert_nothing_undefined(visitor):
    assert "undefined" not in await visitor.page.content()


async def test_a_game_with_unknown_values_is_played_replayed_and_listed(
    visit, world, common_server
):
    changes = NEW_VALUES | PAUSED
    theirs = await (await world.client(common_server, name="Ada")).create()
    visitor = await visit()
    await rewrite_frames(visitor, lambda frame: [json.dumps(replaced(json.loads(frame), changes))])
    await visitor.open(f"/join/{theirs.invite}")
    await visitor.reads("Status: paused.")
    await expect(visitor.plate(0)).to_contain_text("team")
    await expect(visitor.page.locator("main")).to_contain_text("Classic · Unrated")
    await assert_nothing_undefined(visitor)

    changes = NEW_VALUES
    await theirs.move(1, 1)
    await visitor.play((0, 0))
    await theirs.until(lambda state: len(state.history) == 2)
    await theirs.resign()
    await visitor.reads("You win!", "")
    await assert_nothing_undefined(visitor)

    await visitor.open(f"/replay/{theirs.id}")
    await expect(visitor.page.locator("[data-verdict=brilliant]").first).to_be_attached()
    await assert_nothing_undefined(visitor)
    await visitor.open(f"/player/{theirs.state.seats[1].id}")
    await expect(visitor.link("vs Ada")).to_contain_text("Classic · Unrated")
    await assert_nothing_undefined(visitor)


async def test_a_frame_that_is_not_a_message_is_skipped(visit, complaints):
    visitor = await visit()
    await rewrite_frames(visitor, lambda frame: ["{", "null", '{"type": "fireworks"}', frame])
    await visitor.open("/local")
    await visitor.play((1, 1), (0, 0))
    await visitor.sees("O../.X./...")
    await visitor.page.close()
    assert set(complaints) == {"Skipped a frame that is not a message."}
    complaints.clear()


async def test_an_event_that_the_page_cannot_use_is_skipped(visit, complaints):
    def with_strays(frame):
        message = json.loads(frame)
        if message["type"] != "game":
            return [frame]
        unreadable = [{"type": "game"}, message | {"seats": None}, message | {"rows": 3}]
        named_as_its_own = [{"type": name} for name in ("online", "offline", "player")]
        return [frame, *map(json.dumps, unreadable + named_as_its_own)]

    visitor = await visit()
    await rewrite_frames(visitor, with_strays)
    await visitor.open("/local")
    await visitor.play((1, 1), (0, 0))
    await visitor.sees("O../.X./...")
    await assert_nothing_undefined(visitor)
    await visitor.page.close()
    assert set(complaints) == {"Skipped a game event that cannot be read."}
    complaints.clear()
