"""The board on one screen: pointers, keys and speech, in every kind of variant."""

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_players_share_a_screen_and_x_starts_every_game(visit):
    ada = await visit("/")
    await ada.follow("2 players")
    await ada.reads("X's turn.")
    await ada.play(X_WINS[0])
    await ada.reads("O's turn.")
    await ada.play(*X_WINS[1:])
    await ada.reads("X wins.", "X completed a line.")
    await ada.scores(1, 0, 0, 1)

    await ada.press("Play again")
    await ada.reads("X's turn.")
    await ada.play((0, 0), (1, 1))
    await ada.press("Undo")
    await ada.sees("X../.../...")
    await ada.play((0, 1), (1, 0), (1, 1), (2, 2), (2, 1))
    await ada.reads("O wins.")
    await ada.scores(1, 0, 1, 2)
    await ada.press("Reset")
    await ada.press("Yes, reset")
    await ada.scores(0, 0, 0, 0)


async def test_digits_are_a_numpad_and_a_stroke_crosses_each_line(visit):
    ada = await visit("/local")
    await ada.page.keyboard.press("7")
    await ada.sees("X../.../...")
    # Typed at full speed, ahead of the server's answers.
    await ada.page.keyboard.type("89436125")
    await ada.sees("XOX/OXO/XOX")
    await expect(ada.strikes).to_have_count(2)
    red, green, blue = await ada.strikes.first.evaluate(
        "(line) => getComputedStyle(line).stroke.match(/\\d+/g).map(Number)"
    )
    assert min(red, green) > 180 > 80 > blue


async def test_tab_arrows_and_enter_play_and_each_move_is_spoken(visit):
    ada = await visit("/local")
    await ada.page.locator("#settings").focus()
    await ada.page.keyboard.press("Tab")
    await expect(ada.cell(1, 1)).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        await ada.page.keyboard.press(key)
    await expect(ada.heard).to_contain_text("X played top left. O's turn.")
    await expect(ada.cell(0, 0)).to_be_focused()
    await expect(ada.cell(0, 0)).to_have_accessible_name("top left: X")
    await ada.page.keyboard.press("Tab")
    await expect(ada.button("Hint")).to_be_focused()
    await ada.page.keyboard.type("4859")
    await expect(ada.heard).to_contain_text("X played top right. X wins.")


async def test_where_a_line_loses_the_words_say_who_made_it(visit):
    ada = await visit("/local?variant=misere")
    await ada.play(*X_WINS)
    await ada.reads("O wins.", "X completed a line, which loses.")


async def test_in_wild_the_mark_is_chosen_by_touch_mouse_or_key(visit):
    ada = await visit("/local?variant=wild", has_touch=True)
    await expect(ada.page.locator(".chooser label")).to_have_text(["X", "O"])
    await ada.page.get_by_role("radio", name="O", exact=True).tap()
    await ada.cell(0, 0).tap()
    await ada.sees("O../.../...")
    await ada.choose("X")
    await ada.play((2, 2))
    await ada.sees("O../.../..X")
    await ada.page.keyboard.type("o89")
    await ada.sees("OOO/.../..X")
    await ada.reads("Player 2 wins.")


async def test_where_marks_fall_anywhere_in_a_column_will_do(visit):
    ada = await visit("/local?variant=four-in-a-row")
    await ada.play((3, 0), (3, 5), (0, 2))
    await ada.page.keyboard.press("7")
    await ada.sees("......./......./......./......./...O.../X..X..O")


async def test_in_ultimate_the_open_board_and_the_won_boards_are_shown(visit):
    ada = await visit("/local?variant=ultimate")
    lit = ada.page.locator(".board .open")
    await expect(lit).to_have_count(9)
    await ada.page.keyboard.type("78")  # The top left board, then its top middle cell.
    await expect(ada.cell(1, 0)).to_have_accessible_name("row 1, column 2: X")
    await expect(lit).to_have_count(1)
    corner, inside = await lit.bounding_box(), await ada.cell(3, 0).bounding_box()
    assert 0 <= corner["x"] - inside["x"] < 10 > corner["y"] - inside["y"] >= 0
    await ada.cell(8, 8).click()
    await expect(ada.detail).to_have_text("Play in a highlighted area.")

    await ada.play((3, 0), (1, 1), (3, 3), (1, 2))
    await expect(ada.page.locator(".board .stamp")).to_have_attribute("data-mark", "X")
    await expect(ada.cell(0, 0)).to_have_accessible_name(
        "row 1, column 1: empty, not playable, area marked X"
    )


async def test_on_a_phone_a_tiny_cell_takes_a_second_tap(visit):
    ada = await visit(
        "/local?variant=gomoku", has_touch=True, viewport={"width": 360, "height": 740}
    )
    await ada.cell(6, 7).tap()
    await ada.cell(7, 7).tap()
    await ada.reads("X's turn.", "Tap again to play there.")
    await ada.cell(7, 7).tap()
    await ada.reads("O's turn.")
    await expect(ada.marks).to_have_attribute("data-cell", "7,7")


async def test_an_installed_third_party_variant_appears_and_plays(visit):
    ada = await visit("/rules/orchard")
    await expect(ada.page.get_by_role("article")).to_contain_text("Each tree touches the rock")
    await ada.follow("Noughts")
    await ada.follow("Orchard Plant <b>beside</b> what is there.")
    await expect(ada.page.get_by_role("radio", name="2nd (B)")).to_be_attached()
    game = await ada.game()
    await ada.select("Level", "Reader")
    await ada.leaves(game)
    await expect(ada.page.locator(".board .dot")).to_have_count(4)
    await ada.cell(0, 3).click()
    await expect(ada.detail).to_have_text("Play on a cell with a dot.")
    await ada.play((2, 2), (1, 2), (3, 2))
    await ada.sees(".BB../..#../.AAA./.....")
    await ada.reads("You win!")
    await expect(ada.strikes).to_have_count(1)
