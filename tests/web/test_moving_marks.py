"""Marks that go, slide and are flipped: how they are drawn, moved and announced."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.moving import INFINITE_VANISHES, MORRIS_PLACED, MORRIS_REPEATS
from tests.web.test_analysis import played
from tests.web.test_board_input import hold_moves
from tests.web.test_every_view import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXAMPLES = Path(__file__).parents[2] / "examples" / "plugins"
ANIMATIONS = """() => {
  window.animations = [];
  addEventListener('animationstart', (event) => window.animations.push(event.animationName));
}"""


async def placed(visit, **options):
    """Morris on one screen, with X to lift a mark."""
    ada = await visit("/local?variant=morris", **options)
    await ada.play(*MORRIS_PLACED)
    await ada.reads("X's turn.", "Choose a mark to move.")
    return ada


async def centre_of(visitor, x, y):
    box = await visitor.cell(x, y).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def animates(visitor, name):
    await visitor.until(f"() => window.animations.includes('{name}')")
    assert name in await visitor.page.evaluate("window.animations")


async def test_the_oldest_mark_is_faint_and_then_is_seen_and_heard_to_go(visit):
    ada = await visit("/local?variant=infinite", reduced_motion="no-preference")
    await ada.page.evaluate(ANIMATIONS)
    await ada.play(*INFINITE_VANISHES[:6])
    await expect(ada.page.locator(".mark.faint")).to_have_attribute("data-cell", "0,0")
    await expect(ada.cell(0, 0)).to_have_accessible_name("top left: X, faint")
    await expect(ada.heard).to_contain_text("The mark at top left is faint.")
    await ada.play(INFINITE_VANISHES[6])
    await ada.sees(".OX/.OX/OX.")
    await expect(ada.heard).to_contain_text("X played middle right. X at top left vanished.")
    await animates(ada, "vanish")
    await expect(ada.page.locator(".fading")).to_have_count(0)
    await ada.page.keyboard.press("u")
    await ada.sees("XOX/.O./OX.")


async def test_a_mark_is_lifted_and_put_down_by_clicks_and_by_keys(visit):
    ada = await placed(visit, reduced_motion="no-preference")
    await ada.page.evaluate(ANIMATIONS)
    await ada.cell(1, 1).click()
    await expect(ada.detail).to_have_text("First choose one of the outlined marks.")
    await expect(ada.cell(1, 2)).to_have_accessible_name("bottom middle: X, can be lifted")
    await ada.cell(1, 2).dblclick()
    await ada.reads("X's turn.", "Now put the lifted mark down.")
    await expect(ada.heard).to_contain_text("X lifted X at bottom middle.")
    await expect(ada.cell(0, 2)).to_have_accessible_name(
        "bottom left: empty, the lifted mark can go here"
    )
    await ada.play((0, 2))
    await expect(ada.heard).to_contain_text("X moved from bottom middle to bottom left.")
    await animates(ada, "slide")
    for key in ("8", "ArrowUp", "ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    await ada.reads("O wins.", "O completed a line.")


async def test_a_mark_is_dragged_by_a_mouse_and_by_a_finger(visit):
    ada = await placed(visit, has_touch=True)
    await ada.cell(1, 2).drag_to(ada.cell(0, 2))
    await ada.sees("XOX/O.O/X..")
    await expect(ada.cell(1, 0)).to_have_class("playable draggable")
    finger = await ada.page.context.new_cdp_session(ada.page)
    for kind, cells in ("touchStart", [(1, 0)]), ("touchMove", [(1, 1)]), ("touchEnd", []):
        points = [await centre_of(ada, *cell) for cell in cells]
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await ada.reads("O wins.")


async def test_a_second_tap_need_not_wait_for_the_lift_and_undo_takes_back_both(visit):
    ada = await visit(has_touch=True)
    held = await hold_moves(ada)
    await ada.open("/computer?variant=morris&level=reader&side=1st")
    for cell in (1, 1), (2, 0), (1, 2):
        await ada.play(cell)
        (await held.get())()
    await ada.sees("OOX/OX./.X.")
    await ada.reads("Your turn.", "Choose a mark to move.")
    for cell in (1, 2), (0, 2):
        await ada.cell(*cell).tap()
    await expect(ada.page.locator(".mark.lifted")).to_have_attribute("data-cell", "1,2")
    await inspect(ada)
    for _ in range(2):
        (await held.get())()
    await ada.reads("You win!")
    await ada.press("Undo")
    await ada.sees("OOX/OX./.X.")
    await expect(ada.page.locator(".lifted")).to_have_count(0)


async def test_a_replay_names_each_mover_and_the_draw(visit, world, common_server):
    game, _ = await played(world, common_server, "morris", MORRIS_REPEATS)
    cy = await visit(f"/replay/{game.id}?move=7")
    await expect(cy.page.locator(".mark.lifted")).to_have_attribute("data-cell", "1,2")
    await cy.page.keyboard.press("ArrowRight")
    await expect(cy.page.locator("main")).to_contain_text("Ada moved from bottom middle to bottom")
    await cy.sees("XOX/O.O/X..")
    await cy.reads("Draw by repetition.", "The same position occurred for the third time.")


async def test_the_examples_flip_marks_and_take_one_over_with_no_client_code(visit, world):
    server = await world.server(*(f"--plugin={EXAMPLES / name}.py" for name in ("reversi", "pie")))
    ada = await visit("/local?variant=reversi", on=server)
    await ada.play((2, 1))
    await ada.sees("....../..X.../..XX../..XO../....../......")
    await expect(ada.heard).to_contain_text("O at row 3, column 3 became X.")
    await ada.open("/local?variant=pie")
    await ada.play((7, 7))
    await expect(ada.cell(7, 7)).to_have_accessible_name("row 8, column 8: X, can be chosen")
    await ada.play((7, 7))
    await ada.reads("X's turn.")
    await expect(ada.marks).to_have_attribute("data-mark", "O")
