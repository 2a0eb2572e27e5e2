"""Two people by invite, and those who watch them."""

import re

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.visitor import befriend, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_friends_play_and_rematch_while_a_third_watches(visit):
    ada = await visit(name="Ada", permissions=["clipboard-read", "clipboard-write"])
    await ada.invite()
    await ada.reads("Waiting for a friend.")
    await ada.page.reload()
    await ada.press("Copy")
    await expect(ada.button("Copied")).to_be_visible()
    link = await ada.page.evaluate("navigator.clipboard.readText()")

    bob = await visit(link, name="Bob")
    await bob.reads("Ada's turn.")
    await bob.is_at(f"/game/{await ada.game()}")
    await expect(bob.button("Hint")).to_have_count(0)
    eve = await visit(link)
    await expect(eve.page.get_by_role("alert")).to_contain_text("so you are watching")
    await expect(eve.page.locator("#value")).to_have_text("A draw")
    await expect(ada.page.get_by_text("1 watching")).to_be_visible()

    await take_turns(ada, bob, *X_WINS[:2])
    await expect(eve.page.locator("#value")).to_have_text("Ada wins within 5 moves")
    await eve.cell(2, 2).click()
    await take_turns(ada, bob, *X_WINS[2:])
    for visitor, result in ((ada, "You win!"), (bob, "Ada wins."), (eve, "Ada wins.")):
        await visitor.reads(result)
        await visitor.sees("XXX/OO./...")
        await expect(visitor.strikes).to_have_count(1)

    await bob.press("Rematch")
    await expect(ada.detail).to_have_text("Bob offers a rematch.")
    await ada.press("Decline")
    await expect(bob.detail).to_have_text("Ada declined the rematch.")
    await bob.press("Rematch")
    await ada.press("Accept rematch")
    await bob.reads("Your turn.")
    await eve.follow("Watch the rematch")
    await bob.play((1, 1))
    await eve.sees(".../.X./...")

    await ada.reads("Your turn.")
    await ada.button("Resign").dblclick(position={"x": 20, "y": 20})
    await ada.press("Play on")
    await ada.press("Resign")
    await ada.press("Yes, resign")
    await bob.reads("You win!", "Ada resigned.")
    await ada.page.go_back()
    await ada.sees("XXX/OO./...")
    await expect(ada.link("Go to the rematch")).to_be_visible()


async def test_a_private_game_is_joined_by_a_typed_code_and_shown_to_no_one_else(visit):
    ada = await visit("/friend")
    await ada.choose("2nd (O)")
    await ada.choose("Nobody")
    await ada.press("Create the invite")
    code = await ada.page.locator(".invite code").first.inner_text()

    bob = await visit("/friend")
    field = bob.page.get_by_label("Got an invite?")
    await field.fill("no such invite")
    await bob.press("Join")
    await expect(field).to_have_accessible_description(re.compile("invite"))
    await field.fill(f" {code[:3].upper()} - {code[3:].lower()} ")
    await field.press("Enter")
    await bob.reads("Your turn.")

    eve = await visit(f"/game/{await ada.game()}")
    await expect(eve.page.get_by_role("main")).to_contain_text("This game is private.")


async def test_your_own_invite_takes_no_seat_and_can_be_cancelled(visit):
    ada = await visit()
    await ada.open(await ada.invite())
    await ada.reads("Waiting for a friend.")
    game = await ada.game()
    await ada.press("Cancel the invite")
    await ada.press("Yes, cancel it")
    await ada.is_at("/friend")
    await ada.open(f"/game/{game}")
    await ada.reads("Game called off.", "The invite was cancelled, or it expired unused.")


async def test_only_the_movers_clock_runs_and_an_absence_is_counted_down(visit):
    ada, bob = await visit(name="Ada"), await visit(name="Bob")
    await befriend(ada, bob, "?clock=600+0")
    await expect(bob.plate(0).get_by_role("timer")).to_have_text(re.compile(r"9:[0-5][0-8]"))
    await expect(bob.plate(1).get_by_role("timer")).to_have_text("10:00")

    game = await bob.game()
    await bob.page.goto("about:blank")
    await expect(ada.detail).to_have_text(re.compile(r"Bob has left, and has \d+ s to come back."))
    await expect(ada.detail).not_to_have_text(await ada.detail.inner_text())
    await bob.open("/")
    await expect(ada.detail).to_have_text("Three in a row wins.")
    await bob.follow("On the clock against Ada")
    await bob.is_at(f"/game/{game}")


async def test_a_flag_falls(visit):
    ada, bob = await visit(name="Ada"), await visit()
    await bob.open(await ada.invite("?clock=1+0"))
    await bob.reads("You win!", "Ada ran out of time.")
    await expect(ada.plate(0).get_by_role("timer")).to_have_text("0.0")


async def test_a_clock_that_the_server_would_refuse_is_left_out_of_the_choices(visit):
    ada = await visit()
    assert "/join/" in await ada.invite("?clock=0+0")
    await expect(ada.page.locator(".clock").first).to_be_hidden()
