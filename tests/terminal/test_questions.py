"""Nothing that was begun is lost without a question, and no press is taken for another."""

import asyncio

from noughts.sdk import TimeControl
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually
from tests.terminal.driver import terminal

LONG = TimeControl(initial=600)


async def test_practice_games_are_kept_and_the_limit_asks_before_ending_the_oldest(world):
    server = await world.server(no_rate_limits=None, max_games=2)
    async with terminal(server) as t:
        await t.start("Two players")
        await t.sees("X's turn.")
        for key in "73":
            await t.play(key)
            await t.sees("O's turn.")
            await t.press("n")
            await t.sees("kept on the menu" if key == "7" else "to make room?")
        await t.sees("Classic for two players, after 1")
        await t.press("n")
        await t.sees("O's turn.", "2 unfinished games")
        await t.press("n")
        await t.click("y Call it off")
        await t.sees("X's turn.")
        assert [game.state.history for game in t.client.games] == [((2, 2, "X"),), ()]
        await t.press("escape")
        await t.sees("1 to resume")
        await t.press("g")
        await t.click("x Call off")
        await t.click("y Call it off")
        await eventually(lambda: not t.client.games)


async def test_a_double_enter_or_click_does_one_thing_but_quick_undos_all_count(shared):
    async with terminal(shared) as t:
        await t.sees("Two players")
        x, y = t.find("Two players")
        t.send_click(x, y, time=0)
        await t.sees("Gomoku")
        t.send_click(x, y, time=0.2)
        t.send_key("enter", time=1)
        await t.sees("X's turn.")
        t.send_key("enter", time=1.2)
        await t.pilot.pause()
        await t.play("789")
        await t.shows("XOX", "...", "...")
        assert t.app.page.game.state.variant == "classic"
        await t.play("1")
        for _ in range(3):
            t.send_key("u")
        await t.shows("X..", "...", "...")


async def test_a_question_outlasts_the_opponents_move_and_the_end_of_the_game(world, shared):
    theirs = await (await world.client(shared, name="Ada")).create(clock=LONG)
    async with terminal(shared, theirs.invite) as t:
        await t.sees("Ada's turn.", "You play O.")
        await t.press("q", "q")
        await t.sees("Quit now?", "You are in a timed game.")
        await t.press("n", "r")
        await theirs.until(lambda _: theirs.my_turn)
        await theirs.move(0, 0)
        await t.sees("Resign this game?", "y Resign", "Your turn against Ada")
        await theirs.resign()
        await t.sees("The game has ended. You win!", without="y Resign")
        await t.press("y")
        await t.sees("Ada resigned.", "Rematch")


async def test_a_second_click_on_decline_does_nothing_and_leaving_withdraws(world, shared):
    ada = await world.client(shared, name="Ada")
    async with terminal(shared) as t:
        mine, theirs = await friends(t.client, ada)
        await play([mine, theirs], X_WINS)
        offer = asyncio.create_task(theirs.rematch())
        await t.sees("Ada wants a rematch in Classic.", "Rematch in Classic?")
        await t.press("ctrl+o")
        await t.sees("d Decline")
        place = t.find("Decline")
        t.send_click(*place, time=0)
        await t.sees("You declined the rematch.")
        assert "declined" in str((await asyncio.gather(offer, return_exceptions=True))[0])
        t.send_click(*place, time=0.2)
        await t.pilot.pause()
        await t.press("a")
        await t.sees("Rematch offered…")
        await t.press("escape")
        await theirs.until(lambda s: s.offer_ended and s.offer_ended.reason == "withdrawn")
