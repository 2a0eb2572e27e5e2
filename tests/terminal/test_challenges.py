"""Challenging, and being challenged."""

import asyncio

import pytest

from noughts.sdk import Refused, TimeControl
from tests.support.waiting import eventually
from tests.terminal.driver import terminal


async def asked(client):
    return (await eventually(lambda: client.challenges))[0]


async def test_challenges_are_answered_in_turn_on_any_screen_and_can_be_turned_off(world, shared):
    ada, bob = await world.client(shared, name="Ada"), await world.client(shared, name="Bob")
    async with terminal(shared) as t:
        me = t.client.player.id
        await t.press("j")
        first = asyncio.create_task(ada.challenge(me, "wild"))
        await t.sees("Ada challenges you: Wild, untimed", "^y Accept")
        second = asyncio.create_task(bob.challenge(me, rated=True, clock=TimeControl(initial=600)))
        await t.sees("Ada challenges you: Wild, untimed (+1)")
        assert (t.title, t.app.bell.call_count) == ("Ada challenges you · Noughts", 2)
        t.send_key("ctrl+n", 1)
        with pytest.raises(Refused, match="declined"):
            await first
        await t.sees("Bob challenges you: Classic, rated, 10:00 + 0 s")
        t.send_key("ctrl+n", 1.1)  # The second half of a double press.
        t.send_key("ctrl+y", 2)
        await t.sees("Classic · Rated", "Bob", without="challenges")
        third = asyncio.create_task(ada.challenge(me, "misere"))
        await t.sees("Ada challenges you: Misère")
        await t.press("ctrl+y")
        await t.sees("Play Ada now?", "Your clock keeps running")
        await t.press("y")
        await t.sees("Misère · Friendly")
        await (await third).resign()
        await (await second).resign()
        await t.sees("against Bob was called off")
        await t.press("ctrl+o")
        await t.sees("Classic · Rated")
        await t.sees("c Challenge")
        await t.press("c")
        await t.sees("Challenge Bob", "Send it")
        await t.press("enter")
        await t.sees("Waiting for Bob to accept.", "It lapses in", without="link")
        await t.press("escape")
        await t.sees("Challenge in Classic", "Sent to Bob.")
        await bob.decline_challenge(await asked(bob))
        await t.sees("Bob declined your challenge.", without="invite")
        await t.press("y")
        await t.click("Challenges: on")
        await t.sees("Challenges: off")
        with pytest.raises(Refused):
            await ada.challenge(me)


async def test_one_key_plays_a_bot_whose_reasons_are_shown(world, shared):
    bot = await world.client(shared, name="Tin", bot=True)
    await bot.set_challenges(True, ["misere", "wild"])
    async with terminal(shared) as t:
        await t.press("b")
        await t.sees("Tin Misère, Wild", "Enter starts Misère against Tin")
        await t.press("enter")
        await bot.decline_challenge(await asked(bot), "[b]Too busy")
        await t.sees("Tin declined your challenge. “[b]Too busy”", "c Challenge again")
        await t.press("c")
        await t.sees("Challenge Tin", "Wild", without="Classic")
        await t.press("down", "enter")
        game = await bot.accept_challenge(await asked(bot))
        await t.sees("Wild · Friendly", "Tin")
        await game.resign()
        await t.sees("a Rematch")
        await t.press("a")
        await game.until(lambda state: any(state.rematch))
        await game.decline_rematch("Tired")
        await t.sees("“Tired”")
