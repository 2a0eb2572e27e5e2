"""Against the computer. The level Reader always takes the first free cell."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

READER = "/computer?level=reader"


async def beat_reader(ada):
    await ada.play((0, 2), (1, 2), (2, 2))
    await ada.reads("You win!")


async def test_one_click_from_the_front_page_gives_a_board_and_an_opponent(visit):
    ada = await visit("/")
    await expect(
        ada.page.get_by_role("navigation", name="Ways to play").locator("strong")
    ).to_have_text(["Play the computer", "2 players", "Invite a friend", "Play online", "Watch"])
    await ada.follow("Play the computer")
    await ada.reads("Your turn.", "Three in a row wins.")
    await ada.play((0, 0))
    await ada.sees("X../.O./...")
    await expect(ada.heard).to_contain_text("The computer played centre. Your turn.")
    await ada.cell(1, 1).click()
    await ada.reads("Your turn.", "That cell is taken.")


async def test_the_scoreboard_keeps_wins_draws_losses_and_runs_for_each_level(visit):
    ada = await visit(READER)
    await beat_reader(ada)
    await ada.sees("OO./.../XXX")
    await expect(ada.strikes).to_have_count(1)
    await ada.scores(1, 0, 0, 1, 1)

    await ada.press("Play again")
    await ada.sees(".../.../...")
    await ada.play((1, 0), (0, 1), (1, 1), (0, 2), (2, 2))
    await ada.sees("OXO/XXO/XOX")
    await ada.reads("It's a draw.")
    await ada.scores(1, 1, 0, 2, 2)

    await ada.page.keyboard.press("n")
    await ada.sees(".../.../...")
    await ada.play((0, 2), (1, 2), (0, 1))
    await ada.reads("The computer wins.")
    await ada.scores(1, 1, 1, 0, 2)

    await ada.select("Level", "Medium")
    await ada.scores(0, 0, 0, 0, 0)
    await ada.play((0, 0), (2, 2))
    await ada.reads("Your turn.")
    await expect(ada.marks).to_have_count(4)
    for marks in (6, 7):
        await ada.press("Hint")
        cell = await ada.page.locator(".board .hint").get_attribute("data-cell")
        await ada.play(map(int, cell.split(",")))
        await expect(ada.marks).to_have_count(marks)
    await ada.scores(1, 0, 0, 1, 1)
    await ada.press("Reset")
    await ada.press("Yes, reset")
    await ada.scores(0, 0, 0, 0, 0)
    await ada.select("Level", "Reader")
    await ada.scores(1, 1, 1, 0, 2)


async def test_each_change_of_set_up_starts_a_game_and_leaves_no_untouched_one_behind(visit):
    ada = await visit(READER)
    first = await ada.game()

    await ada.choose("2nd (O)")
    game = await ada.leaves(first)
    await ada.sees("X../.../...")
    await ada.reads("Your turn.")
    await ada.select("Level", "Hard")
    game = await ada.leaves(game)
    await expect(ada.plate(0)).to_contain_text("Hard")
    # Without waiting in between, as when arrow keys run through a menu.
    await ada.select("Game", "Misère")
    await ada.select("Game", "Notakto")
    await ada.choose("2 players")
    await ada.reads("Player 1's turn.", "Both place X. Whoever completes a line loses.")
    last = await ada.game()
    await ada.is_at(f"/game/{last}")

    await ada.open("/")
    await expect(ada.page.locator(".card")).to_have_count(1)
    await expect(ada.page.locator(".card")).to_have_attribute("href", f"/game/{last}")
    await ada.open(f"/game/{first}")
    await ada.reads("Game called off.")


async def test_a_hint_marks_the_best_move_and_gives_its_reason(visit):
    ada = await visit(READER)
    await ada.play((0, 2), (2, 1))
    await ada.sees("OO./..X/X..")
    await ada.page.keyboard.press("h")
    await expect(ada.page.locator(".board .hint")).to_have_attribute("data-cell", "2,0")
    await expect(ada.detail).to_contain_text("block", ignore_case=True)
    await expect(ada.heard).to_contain_text("Hint: X at top right.")
    await ada.play((2, 0))
    await expect(ada.page.locator(".board .hint")).to_have_count(0)


async def test_undo_takes_back_both_moves_and_a_game_is_counted_once(visit):
    ada = await visit(READER)
    await expect(ada.button("Undo")).to_be_disabled()
    await ada.play((1, 1))
    await ada.sees("O../.X./...")
    await ada.press("Undo")
    await ada.sees(".../.../...")

    await beat_reader(ada)
    await ada.scores(1, 0, 0, 1, 1)
    await ada.page.keyboard.press("u")
    await ada.sees("OO./.../XX.")
    await expect(ada.strikes).to_have_count(0)
    await ada.play((2, 2))
    await ada.reads("You win!")
    await ada.page.reload()
    await ada.reads("You win!")
    await ada.scores(1, 0, 0, 1, 1)


async def test_undo_works_while_the_computer_is_thinking(visit, own_server, gate):
    ada = await visit("/computer?level=patient", on=own_server)
    await ada.play((1, 1))
    await ada.reads("The computer's turn.")
    await ada.cell(0, 0).click()
    await expect(ada.detail).to_have_text("It is not your turn yet.")
    await ada.press("Undo")
    await ada.sees(".../.../...")
    gate.touch()
    await ada.play((0, 0))
    await ada.sees("XO./.../...")


async def test_a_game_survives_a_reload_and_a_closed_tab(visit):
    ada = await visit(READER)
    await ada.play((1, 1))
    await ada.sees("O../.X./...")
    await ada.page.reload()
    await ada.sees("O../.X./...")

    later = await visit("/", beside=ada)
    await ada.page.close()
    await later.follow("Play the computer")
    await later.play((2, 2))
    await later.sees("OO./.X./..X")
