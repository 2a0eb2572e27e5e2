"""Keys, the choice of a mark, labels, and a move that waits for the server."""

import asyncio
import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.test_analysis import IGNORED_COLUMN, played
from tests.web.test_every_view import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"width": 360, "height": 640}
PLUGINS = [
    f"--plugin={Path(__file__).with_name('fifteen.py')}:{name}"
    for name in ("Fifteen", "Parity", "Field")
]
PLACES = "(all) => all.map((one) => one.getBoundingClientRect().x)"


async def hold_moves(visitor):
    """Gives a queue of functions, each of which lets one move go on to the server."""
    held = asyncio.Queue()

    def route(page):
        server = page.connect_to_server()

        def sent(text):
            if json.loads(text)["type"] == "move":
                held.put_nowait(lambda: server.send(text))
            else:
                server.send(text)

        page.on_message(sent)

    await visitor.page.route_web_socket("**/ws", route)
    return held


async def offers(visitor, marks, selected):
    chooser = visitor.page.locator(".chooser")
    await expect(chooser.locator("input:enabled + span")).to_have_text(list(marks))
    await expect(chooser.locator("input:checked")).to_have_value(selected)


async def test_without_num_lock_each_numpad_key_plays_its_cell(visit):
    ada = await visit("/local")
    await ada.cell(1, 1).focus()
    # Playwright's numpad has Num Lock off: these arrive as Home, ArrowUp and so on.
    for digit in "789436125":
        await ada.page.keyboard.press(f"Numpad{digit}")
    await ada.sees("XOX/OXO/XOX")
    await expect(ada.cell(1, 1)).to_be_focused()

    await ada.open("/local?variant=gomoku")  # Digits name no cell here, so they are arrows.
    await ada.cell(7, 7).focus()
    await ada.page.keyboard.press("Numpad4")
    await expect(ada.cell(6, 7)).to_be_focused()


async def test_a_double_click_or_a_held_key_drops_one_mark(visit):
    ada = await visit("/local?variant=four-in-a-row")
    await ada.cell(0, 0).dblclick()
    await ada.page.keyboard.press("ArrowRight")
    for _ in range(3):
        await ada.page.keyboard.down("Enter")
    await ada.page.keyboard.up("Enter")
    await ada.page.keyboard.press("7")
    await ada.sees("......./......./......./......./......./XO....X")


async def test_a_replay_has_labels_and_steps_after_a_click_on_its_board(
    visit, world, common_server
):
    game, _ = await played(world, common_server, "four-in-a-row", IGNORED_COLUMN)
    ada = await visit(f"/replay/{game.id}?move=2")
    await ada.cell(3, 3).focus()
    await ada.page.keyboard.press("ArrowLeft")
    await expect(ada.cell(2, 3)).to_be_focused()
    await ada.cell(3, 3).click()
    await ada.page.keyboard.press("ArrowRight")
    await expect(ada.page.locator("#comment")).to_contain_text("Move 3 of 8. Ada played column 1.")
    await expect(ada.page.locator(".labels .pointed")).to_have_text(["1", "5"])
    await ada.open(f"/player/{game.state.seats[0].id}")
    await expect(ada.page.locator(".thumb")).to_have_count(1)
    await expect(ada.page.locator(".labels")).to_have_count(0)


async def test_labels_line_up_with_the_cells_and_take_no_room_from_them(visit):
    ada = await visit("/local", viewport=PHONE)
    await expect(ada.page.locator(".labels span")).to_have_count(0)
    plain = await ada.page.locator(".board").bounding_box()
    await ada.open("/local?variant=gomoku")
    assert (await ada.page.locator(".board").bounding_box())["width"] > plain["width"] - 1
    await expect(ada.cell(11, 2)).to_have_accessible_name("row 3, column 12: empty")
    cell = await ada.cell(11, 2).bounding_box()
    for strip, number, axis in ((".columns", "12", "x"), (".rows", "3", "y")):
        await expect(ada.page.locator(f".labels {strip} span:visible")).to_have_count(15)
        label = ada.page.locator(f".labels {strip}").get_by_text(number, exact=True)
        assert (await label.bounding_box())[axis] == pytest.approx(cell[axis], abs=1)


async def test_a_slow_move_is_drawn_as_pending_until_it_is_confirmed(visit):
    ada = await visit()
    held = await hold_moves(ada)
    await ada.open("/local")
    await ada.play(X_WINS[0])
    await expect(ada.cell(0, 0)).to_have_accessible_name("top left: X, not confirmed")
    await expect(ada.marks).to_have_css("opacity", "0.4")
    (await held.get())()
    await expect(ada.cell(0, 0)).to_have_accessible_name("top left: X")
    await expect(ada.marks).to_have_css("opacity", "1")


async def test_a_move_that_the_end_overtook_does_not_hide_the_result(visit, world, common_server):
    theirs = await (await world.client(common_server, name="Bob")).create(seat=1)
    ada = await visit()
    held = await hold_moves(ada)
    await ada.open(f"/join/{theirs.invite}")
    await ada.play(X_WINS[0])
    await theirs.resign()
    await ada.sees(".../.../...")
    (await held.get())()
    # The phrase's answer follows the move's.
    await ada.press("Say something")
    await ada.press("Good game")
    await expect(ada.heard).to_contain_text("said: Good game")
    await ada.reads("You win!", "Bob resigned.")


async def test_only_the_selected_mark_is_placed_and_used_marks_are_switched_off(visit, world):
    server = await world.server(*PLUGINS)
    ada = await visit(on=server, viewport=PHONE)
    held = await hold_moves(ada)
    await ada.open("/local?variant=fifteen")
    labels = ada.page.locator(".chooser label")
    places = await labels.evaluate_all(PLACES)
    await ada.choose("3")
    await ada.cell(1, 1).click()
    await expect(ada.detail).to_have_text("3 cannot go there, but 5 can.")

    # The second click comes while 3 still shows as selected.
    await ada.cell(0, 0).click()
    await ada.cell(1, 0).click()
    (await held.get())()
    await expect(ada.detail).to_have_text("3 cannot be played now, so 1 is selected.")
    await offers(ada, "12456789", "1")
    assert await labels.evaluate_all(PLACES) == places
    await ada.page.keyboard.type("mm9")  # Digits stay cells.
    (await held.get())()
    await ada.sees("3.4/.../...")
    await offers(ada, "1256789", "1")
    await ada.page.keyboard.press("Shift+M")
    await offers(ada, "1256789", "9")
    await inspect(ada)

    # Against someone else, only your own marks are on show, between your turns too.
    theirs = await (await world.client(server)).create("parity", seat=1)
    bob = await visit(f"/join/{theirs.invite}", on=server, viewport=PHONE)
    await offers(bob, "13579", "1")
    await bob.play((0, 0))
    await offers(bob, "3579", "3")
    await bob.choose("7")
    await theirs.until(lambda state: len(state.history) == 1)
    await theirs.move(1, 0, "2")
    await bob.play((2, 0))
    await bob.sees("127/.../...")

    await bob.open("/local?variant=field")
    shown = bob.page.locator(".labels .columns span:visible")
    await expect(shown).to_have_text([str(n) for n in range(2, 27, 2)])
    await bob.page.set_viewport_size({"width": 1280, "height": 800})
    await expect(shown).to_have_count(26)
