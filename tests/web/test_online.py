"""Rated play, and the records that it leaves."""

import re

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.visitor import pair, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_rated_game_moves_ratings_and_shows_on_leaderboard_and_profile(visit):
    first, second = await pair(await visit(name="Ada"), await visit(name="Bob"))
    winner = await first.plate(0).get_by_role("link").inner_text()
    eve = await visit(f"/game/{await first.game()}")
    await expect(eve.page.locator("#value")).to_have_text("Hidden while a rated game is on")
    await expect(eve.page.get_by_role("timer")).to_have_text([re.compile(r"\d+:\d\d")] * 2)
    await take_turns(first, second, *X_WINS)
    await expect(first.plate(0)).to_contain_text(re.compile(r"1500\?\+\d+"))
    await expect(second.plate(1)).to_contain_text(re.compile(r"1500\?−\d+"))
    change = await first.plate(0).locator(".change").inner_text()

    await first.follow("Leaders")
    await expect(first.page.locator("tr.you td")).to_have_text(
        ["1", f"{1500 + int(change)}?", "1", "0", "0"]
    )
    await first.page.get_by_role("table").get_by_role("link", name=winner).click()
    await expect(first.page.get_by_role("heading", level=1)).to_contain_text(f"{winner} guest ")
    await expect(first.page.locator(".history li")).to_contain_text([f"Won{change}"])
    await first.page.locator(".history a").click()
    await expect(first.page.get_by_role("heading", level=1)).to_contain_text("Replay · Classic")

    await second.follow("New opponent")
    await expect(second.page.locator("#seeking")).to_have_text("Looking for an opponent…")
    await expect(second.page.get_by_label("Clock")).to_have_value("600+5")


async def test_a_search_shows_the_time_waited_and_ends_on_cancel_or_leaving(visit):
    ada, bob, eve = await visit("/online"), await visit(), await visit()
    await ada.page.get_by_role("checkbox", name="Classic").uncheck()
    await ada.press("Find an opponent")
    await expect(ada.page.locator("#seeking")).to_have_text("Choose at least one game.")
    await ada.page.get_by_role("checkbox", name="Notakto").check()
    await ada.select("Clock", "10 min + 5 s")
    await ada.press("Find an opponent")
    await expect(ada.page.get_by_role("timer")).not_to_have_text("0:00")
    await ada.press("Cancel")
    await expect(ada.page.get_by_role("timer")).to_have_text("0:00")

    await bob.seek("notakto")
    await expect(bob.page.get_by_role("timer")).not_to_have_text("0:00")
    await bob.follow("Leaders")
    # Had either ticket stayed, Eve would be paired with it at once, and not with the computer.
    await eve.seek("notakto")
    await eve.press("Play the computer instead")
    await expect(eve.page.locator(".plate .tag")).to_have_text("AI")
    await expect(eve.page.get_by_role("heading", level=1)).to_contain_text("Notakto · Rated")
    await expect(eve.button("Hint")).to_have_count(0)

    game = await eve.game()
    await eve.page.goto("/online?seek=classic")
    await eve.is_at(f"/game/{game}")


async def test_a_code_carries_a_player_to_another_device(visit):
    ada = await visit()
    await ada.rename("Zoë 雪")
    await ada.press("Get a code")
    code = await ada.page.locator("#transfer").inner_text()

    phone = await visit("/settings")
    field = phone.page.get_by_label("Code from your other device")
    await field.fill("wrong")
    await phone.press("Sign in")
    await expect(field).to_have_accessible_description(re.compile("code"))
    await field.fill(code.lower())
    await phone.press("Sign in")
    await expect(phone.page.get_by_role("heading", level=1)).to_contain_text("Zoë 雪 guest ")


async def test_a_name_that_is_too_long_is_refused_with_the_limit(visit):
    ada = await visit("/settings")
    await ada.page.get_by_label("Your name").fill("a" * 25)
    await ada.press("Save")
    await expect(ada.page.get_by_label("Your name")).to_have_accessible_description(
        re.compile("24")
    )


async def test_history_loads_older_games(visit):
    ada = await visit("/local")
    for played in range(1, 22):
        await ada.reads("X's turn.")
        await ada.page.keyboard.type("74859")
        await ada.scores(played, 0, 0, played)
        await ada.page.keyboard.press("n")
    await ada.follow("your profile")
    await expect(ada.page.locator(".history li")).to_have_count(20)
    await ada.press("Older games")
    await expect(ada.page.locator(".history li")).to_have_count(21)
    await expect(ada.button("Older games")).to_be_hidden()
