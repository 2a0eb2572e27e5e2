"""Against the computer and on one screen."""

from tests.support.waiting import eventually
from tests.terminal.driver import terminal

FIRST = "[blink]First"


async def test_a_game_against_the_computer_with_hint_undo_and_scoreboard(shared):
    async with terminal(shared) as t:
        await t.start("Play the computer", FIRST)
        await t.sees("Your turn.", "Your wins 0")
        await t.play("12")
        await t.shows("OO.", "...", "XX.")
        await t.press("u")
        await t.shows("O..", "...", "X..")
        await t.play("2h")
        await t.sees("Hint:")
        await t.press("enter")
        await t.shows("OO.", "...", "XXX")
        await t.sees("You win!", "Your wins 1", "Unbeaten run 1", without="Hint:")
        assert t.struck() == {(0, 2), (1, 2), (2, 2)}

        await t.press("u")
        await t.shows("OO.", "...", "XX.")
        await t.sees("Continued after the end")
        await t.play("5")
        await t.sees("The computer wins.", "Your wins 1", "Computer's wins 0")

        await t.click("Reset score")
        await t.sees("Reset the scoreboard?")
        await t.press("y")
        await t.sees("Your wins 0", "Best run 0")
        await t.click("Play again")
        await t.shows("...", "...", "...")


async def test_playing_second_and_changing_game_keeps_only_a_game_that_was_begun(shared):
    async with terminal(shared) as t:
        await t.start("Play the computer", FIRST, "2nd (O)")
        await t.sees("Your turn.")
        await t.play("5")
        await t.shows("XX.", ".O.", "...")
        await t.press("c")
        await t.click("Misère")
        await t.press("enter")
        await t.sees("Misère · vs computer", "Your turn.")
        await t.shows("X..", "...", "...")
        assert [game.state.variant for game in t.client.games] == ["classic", "misere"]
        await t.press("escape")
        await t.sees("r Resume Classic", "Two players", without="Resume Misère")
        assert len(t.client.games) == 1


async def test_two_on_one_screen_draw_by_numpad_arrows_and_mouse(shared):
    async with terminal(shared) as t:
        await t.sees("Two players")
        await t.press("t", "enter")
        await t.sees("X's turn.")
        await t.play("7")
        await t.sees("O's turn.")
        await t.press("7")
        await t.sees("That cell is taken.")
        await t.press("down", "right", "enter")
        await t.shows("X..", ".O.", "...")
        await t.click_cell(2, 2)
        await t.play("821964")
        await t.shows("XOX", "XOO", "OXX")
        await t.sees("It's a draw.", "Draws 1", "Games played 1", without="That cell is taken.")
        assert t.struck() == set()


async def test_an_unfinished_game_is_resumed_but_not_by_a_second_terminal(shared):
    async with terminal(shared) as t:
        await t.start("Two players")
        await t.sees("X's turn.")
        await t.play("5")
        await t.shows("...", ".X.", "...")
    async with terminal(shared) as t:
        await t.sees("O's turn.", "Hint")
        await t.shows("...", ".X.", "...")
        async with terminal(shared) as second:
            await second.sees("Resume Classic", "Two players")
            await second.start("Two players")
            await second.sees("X's turn.", "Hint")
            assert len(second.client.games) == 2


async def test_a_lost_connection_is_shown_and_the_move_made_meanwhile_is_played(world, shared):
    proxy = await world.proxy(shared)
    async with terminal(proxy) as t:
        await t.start("Play the computer", FIRST)
        await t.sees("Your turn.")
        proxy.refusing = True
        proxy.cut()
        await t.sees("Reconnecting…")
        await t.play("5")
        await eventually(lambda: t.app.page.board.scene.rows == ("...", ".X.", "..."))
        proxy.refusing = False
        await t.shows("O..", ".X.", "...")
        await t.sees("Your turn.", without="Reconnecting")


async def test_a_refused_move_is_taken_back_with_the_reason(world, shared):
    proxy = await world.proxy(shared)
    async with terminal(proxy) as t:
        await t.start("Two players")
        await t.sees("X's turn.")
        held = []
        proxy.to_client = lambda wire, data: held.append(data) or b""
        elsewhere = await world.client(shared, token=t.client.token)
        await elsewhere.games[0].move(0, 0)
        await t.play("5")
        await eventually(lambda: b"stale" in b"".join(held))
        proxy.cut()
        proxy.to_client = lambda wire, data: data
        await t.sees("The game has moved on")
        await t.shows("X..", "...", "...")


async def test_the_menus_follow_a_restart_with_another_plugin(world, tmp_path):
    (tmp_path / "late.py").write_text("def latecomer(board, ctx): return board.moves[0]")
    server = await world.server()
    async with terminal(server) as t:
        await t.sees("Play the computer")
        await server.stop()
        server.flags = ["--plugin", f"{tmp_path}/late.py:latecomer"]
        await server.start()
        await eventually(lambda: t.app.session.catalog.engines[-1].name == "latecomer")
        await t.start("Play the computer", "Latecomer")
        await t.sees("Your turn.", "Latecomer")
