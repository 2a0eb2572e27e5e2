"""Every kind of board, at 80 by 24, from the `game` event alone."""

import re
from pathlib import Path

import noughts.terminal
from noughts.plugins import Registry
from noughts.terminal._motion import motion_between
from tests.support.waiting import eventually
from tests.terminal.driver import terminal


async def test_a_choice_of_marks_by_key_and_by_mouse(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Wild")
        await t.sees("Player 1's turn.", "Mark to play [X] O")
        await t.play("o7")
        await t.sees("Player 2's turn.", "Mark to play X [O]")
        await t.click_cell(2, 2, button=3)
        await t.shows("O..", "...", "..X")
        await t.click("m Mark")
        await t.play("1")
        await t.shows("O..", "...", "X.X")
        await t.play("2")
        await t.sees("Player 2 wins.", "Player 2 wins 1")


async def test_a_mark_falls_from_a_digit_an_arrow_or_a_click_anywhere_in_its_column(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Four in a row")
        await t.sees("X's turn.")
        await t.play(["1", "right", "enter"])
        await t.click_cell(0, 0)
        await t.play("2121")
        await t.shows(".......", ".......", "X......", "XO.....", "XO.....", "XO.....")
        await t.sees("X wins.")
        assert t.struck() == {(0, 2), (0, 3), (0, 4), (0, 5)}


async def test_digits_pick_a_small_board_and_then_its_cell_and_a_won_board_is_stamped(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Ultimate")
        await t.sees("X's turn.")
        await t.play("57")
        await t.sees("O's turn.")
        assert t.app.page.board.scene.open == {(x, y) for x in range(3) for y in range(3)}
        await t.click_cell(8, 8)
        await t.sees("You cannot play there now.", without="█")
        await t.play("5859")
        await t.sees("█")
        assert t.app.page.game.state.rows[3] == "...XXX..."


async def test_all_of_the_largest_built_in_board_is_in_view_and_in_reach(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Gomoku")
        await t.sees("X's turn.", "[X]", " ".join(map(str, range(1, 16))), "15 · ·")
        assert sum(line[:51].count("·") for line in t.lines[1:]) == 15 * 15 - 1
        await t.click_cell(14, 14)
        await t.play(["7", "up", "up", "left", "left", "left", "enter"])
        await t.shows("O" + "." * 14, *["." * 15] * 13, "." * 14 + "X")


async def test_a_board_larger_than_the_screen_follows_the_cursor(shared):
    async with terminal(shared) as t:
        await t.click("Two players")
        await t.scroll_to_the_plugins()
        await t.start("Vast")
        await t.sees("X's turn.")
        await t.play(["3", *["down", "right"] * 4])
        await t.click_cell(29, 29)
        await eventually(lambda: t.app.page.game.state.rows[29][29] == "X")


async def test_a_plugin_appears_by_itself_and_its_text_stays_text(shared):
    async with terminal(shared) as t:
        await t.click("Play the computer")
        await t.scroll_to_the_plugins()
        for phrase in ("[b]Odd", "[blink]First"):
            await t.click(phrase)
        await t.sees("[red]Stars[/red] and �[2J moons.", "Takes the [/first] cell.", "1st (★)")
        await t.press("enter")
        await t.sees("[b]Odd · vs computer", "月 [blink]First�]0;x�", "Your turn.")
        await t.click_cell(3, 1)
        await t.shows("月...", "...★")
        assert {strip.cell_length for strip in t.strips} == {80}
        await t.click_cell(2, 1)
        await t.sees("You win!")
        await t.press("?")
        await t.sees("[red]Stars[/red]")


def test_the_client_names_no_variant_and_no_engine():
    registry = Registry.load()
    names = {*registry.variants, *registry.engines} - {"random"}  # also a choice of seat
    for file in Path(noughts.terminal.__file__).parent.glob("*.py"):
        assert not names & set(re.findall(r'"([\w-]+)"', file.read_text().lower())), file


async def test_marks_that_are_digits_are_chosen_only_by_m_and_each_is_offered_once(shared):
    async with terminal(shared) as t:
        await t.click("Two players")
        await t.sees("Gomoku")
        await t.press("end", "enter")
        await t.sees("[1] 2 3 4 5 6 7 8 9")
        await t.play("mm7")
        await t.shows("3..", "...", "...")
        await t.sees("[1] 2 4 5 6 7 8 9")
        await t.play("5")
        await t.shows("3..", ".1.", "...")


async def test_the_oldest_mark_is_faint_and_its_going_is_animated_and_told(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Infinite")
        await t.sees("X's turn.")
        await t.play("789521")
        await t.sees("⣿", "Faint: top left.")
        board = t.app.page.board
        before = board.scene
        await t.play("6")
        await t.shows(".OX", ".OX", "OX.")
        await t.sees("O's turn.")
        assert "The X at top left vanished. Faint: top middle." in t.label("verdict")
        assert motion_between(before, board.scene).gone == {(0, 0): "X"}


async def test_a_mark_is_lifted_by_key_and_by_mouse_and_the_second_key_need_not_wait(shared):
    async with terminal(shared) as t:
        await t.start("Two players", "Morris")
        await t.sees("X's turn.")
        await t.play("789426")
        await t.sees("Pick a mark on the board.")
        await t.play("5")
        await t.sees("Pick a mark first.")
        await t.click_cell(1, 2)
        await t.sees("Put the lifted mark down.")
        assert t.app.page.board.scene.open == {(0, 2), (1, 1), (2, 2)}
        await t.click_cell(0, 2)
        await t.shows("XOX", "O.O", "X..")
        assert t.app.page.board.scene.slid == ((1, 2), (0, 2))
        await eventually(lambda: t.app.page.board.scene.cursor)
        t.send_key("8", time=10)
        t.send_key("5", time=20)
        await t.sees("O wins.", "O completed a line.")
        await t.press("v")
        await t.sees("Replay")
        await t.press("end")
        await t.sees("O slid the O from top middle")
