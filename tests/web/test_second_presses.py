"""A control never changes its meaning under the pointer or the focus."""

import pytest
from playwright.async_api import expect

from tests.web.duel import connect, duel
from tests.web.test_computer import READER, beat_reader

pytestmark = pytest.mark.asyncio(loop_scope="session")

ACTION_AT = """([x, y]) => document.elementFromPoint(x, y)
  .closest(':is(a, button):not([aria-disabled])')?.textContent ?? null"""
# A tap whose time is given, because a loaded machine cannot be relied on to tap quickly.
TAP = "Input.dispatchTouchEvent"


async def centre(control):
    await control.scroll_into_view_if_needed()
    await expect(control).to_be_enabled()
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def second_click(visitor, control):
    """The second half of a double click, as if `control` had come under the pointer."""
    await visitor.page.mouse.move(*await centre(control))
    await visitor.page.mouse.down(click_count=2)
    await visitor.page.mouse.up(click_count=2)


async def test_the_second_click_of_two_counts_only_on_the_same_control(visit):
    ada = await visit("/")
    await ada.follow("2 players")
    await ada.reads("X's turn.")
    await second_click(ada, ada.cell(0, 0))
    await ada.play((1, 1))
    await ada.reads("O's turn.")
    await ada.cell(1, 1).click()
    await second_click(ada, ada.cell(2, 2))
    await ada.sees(".../.X./..O")
    await ada.reads("X's turn.")
    await ada.button("Undo").dblclick()
    await ada.sees(".../.../...")

    await ada.open(READER)
    await beat_reader(ada)
    await ada.press("Reset")
    for answer in ("Yes, reset", "Cancel"):
        await second_click(ada, ada.button(answer))
    await ada.page.keyboard.press("u")
    await ada.press("Cancel")
    await ada.reads("You win!")
    await ada.scores(1, 0, 0, 1, 1)


async def test_a_double_tap_or_a_held_key_does_not_confirm(visit, world, common_server):
    ada, bob = await visit(has_touch=True), await connect(world, common_server, "Bob")
    game = await duel(ada, bob)
    touch = await ada.page.context.new_cdp_session(ada.page)
    now = await ada.page.evaluate("Date.now() / 1000")

    async def tap(control, at):
        x, y = await centre(control)
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            await touch.send(TAP, {"type": kind, "touchPoints": points, "timestamp": now + at})

    await tap(ada.button("Resign"), 0)
    await tap(ada.button("Yes, resign"), 0.2)
    await ada.press("Play on")
    await expect(ada.button("Resign")).to_be_focused()
    await ada.page.locator("#status").click()
    await ada.button("Resign").focus()
    for _ in range(3):
        await ada.page.keyboard.down("Enter")
    await ada.page.keyboard.up("Enter")
    await ada.play((0, 0))
    await bob.state(game, status="playing", turn=1)
    await expect(ada.button("Resign")).to_be_visible()


async def test_nothing_that_the_opponent_does_puts_another_action_under_the_pointer(
    visit, world, common_server
):
    ada = await visit(viewport={"width": 360, "height": 640})
    bob = await connect(world, common_server, "Bob")
    game = await duel(ada, bob)

    async def action_at(point):
        return await ada.page.evaluate(ACTION_AT, point)

    await ada.play((0, 0))
    await bob.state(game, turn=1)
    await ada.reads("Bob's turn.")
    await ada.press("Resign")
    await bob.play(game, 1, 1)
    await ada.reads("Your turn.")
    resign, play_on = await centre(ada.button("Yes, resign")), await centre(ada.button("Play on"))

    await bob.ok("resign", game=game)
    await bob.ok("rematch", game=game)
    await ada.reads("You win!", "Bob offers a rematch.")
    assert [await action_at(resign), await action_at(play_on)] == [None, None]
    await expect(ada.button("Resign")).to_be_focused()
    decline = await centre(ada.button("Decline"))
    await bob.ok("rematch", game=game, accept=False)
    await ada.reads("You win!", "Bob withdrew the offer of a rematch.")
    assert await action_at(decline) is None

    await bob.ok("rematch", game=game)
    await ada.button("Decline").dblclick()
    await ada.reads("You win!", "You declined the rematch.")
    await ada.is_at(f"/game/{game}")

    await ada.press("Rematch")
    withdraw = await centre(ada.button("Withdraw offer"))
    await bob.ok("rematch", game=game, accept=False)
    await ada.reads("You win!", "Bob declined the rematch.")
    assert await action_at(withdraw) is None
    await ada.press("Rematch")
    await expect(ada.button("Withdraw offer")).to_be_visible()
    await bob.ok("rematch", game=game)
    await ada.reads("Bob's turn.")
    assert await action_at(withdraw) is None
    await expect(ada.button("Rematch")).to_be_disabled()
