"""Challenging a player, answering from any page, and playing a bot."""

import re

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually
from tests.web.crowd import SLOW, named, rated_game, same_player, tagged
from tests.web.duel import duel
from tests.web.tabs import hide, notes, observed
from tests.web.test_every_view import HOSTILE, PHONE, inspect
from tests.web.test_news import inspect_in_place, news

pytestmark = pytest.mark.asyncio(loop_scope="session")


def card(visitor):
    return visitor.page.locator(".invite")


async def challenge(raw, player, **terms):
    return (await raw.ok("create", variant="classic", player=player.id, **terms))["game"]


async def told(raw, status="open", start=0, **fields):
    """The first `challenge` event with these values."""
    wanted = {"type": "challenge", "status": status, **fields}
    return await raw.expect(lambda message: wanted.items() <= message.items(), start)


async def test_a_challenge_from_a_leaderboard_is_declined_withdrawn_and_then_accepted(
    visit, world, common_server
):
    ada, bob = await visit("/rules", name="Ada"), await named(world, common_server, "Challengee")
    herself, name = await same_player(world, common_server, ada), tagged("Challengee", bob)
    await rated_game(bob, herself, "misere")
    await ada.open("/leaderboard/misere")
    await expect(ada.button(tagged("Challenge Ada", herself))).to_have_count(0)
    await ada.press(f"Challenge {name}")
    await ada.choose("Rated")
    await ada.select("Clock", "10 min + 5 s")
    await ada.button("Send the challenge").dblclick()
    first = await told(bob)
    assert (first["variant"], first["rated"], first["initial"]) == ("misere", True, 600)
    await ada.reads("Waiting for Challengee.")
    await ada.page.reload()
    await expect(card(ada)).to_contain_text(re.compile(r"Challenge sent to Challengee.*\d+ s left"))
    assert "invite" not in (await ada.page.get_by_role("main").inner_text()).lower()
    await bob.ok("decline", game=first["game"])
    await expect(card(ada)).to_contain_text(f"{name} declined")

    async def again():
        start = len(bob.received)
        await ada.press("Challenge again")
        await ada.press("Send the challenge")
        await ada.reads("Waiting for Challengee.")
        await ada.follow("Noughts")
        return await told(bob, start=start, variant="misere", rated=True, initial=600)

    second = await again()
    await expect(ada.page.locator(".tile")).to_contain_text("Your challenge")
    await ada.press("Withdraw")
    await told(bob, "withdrawn", game=second["game"])
    await ada.page.go_back()
    await expect(card(ada)).to_contain_text("Challenge withdrawn")

    third = await again()
    await bob.ok("join", invite=third["invite"])
    await ada.is_at(f"/game/{third['game']}")
    await expect(ada.status).to_contain_text("turn.")
    await bob.ok("resign", game=third["game"])
    await ada.page.get_by_role("button", name="Challenge Challengee").click()
    await ada.is_at(rf"/challenge/{bob.id}\?.*")


async def test_challenges_are_answered_from_any_page_and_tab_but_not_by_a_stray_tap(
    visit, world, common_server
):
    ada = await observed(await visit(name="Ada", viewport=PHONE), "/rules")
    herself = await same_player(world, common_server, ada)
    bob, cy, di = [await named(world, common_server, name) for name in ("Bob", HOSTILE, "Di")]
    await ada.follow("Leaders")
    await hide(ada)
    games = [await challenge(raw, herself, clock=SLOW) for raw in (bob, cy, di)]
    await expect(ada.page).to_have_title(f"● Challenge from {tagged('Bob', bob)} · Noughts")
    await eventually(lambda: notes(ada))

    playing = await duel(ada, di, SLOW)
    await expect(news(ada)).to_contain_text(
        f"Challenge from {tagged('Bob', bob)} Classic · Unrated · 10 min + 5 s+2"
    )
    await expect(news(ada).get_by_role("link")).to_have_count(0)
    await ada.press("Accept")
    await expect(ada.page.get_by_role("alertdialog")).to_contain_text("against Di is on the clock")
    await ada.page.keyboard.press("Enter")
    await ada.button("Decline").dblclick()
    await told(bob, "declined")
    await ada.page.mouse.move(0, 300)
    await expect(news(ada)).to_contain_text(f"Challenge from {HOSTILE}")
    await inspect_in_place(ada)
    await ada.is_at(f"/game/{playing}")
    await di.ok("resign", game=playing)

    seeking = await visit("/online?seek=wild&clock=602+0", beside=ada)
    await expect(seeking.button("Cancel")).to_be_enabled()
    await ada.follow("Challenge from")
    await expect(ada.page.locator(".opponents li")).to_contain_text([HOSTILE, "Di"])
    await ada.press(tagged("Accept: Di", di))
    await ada.is_at(f"/game/{games[2]}")
    await expect(seeking.page.locator("#seeking")).to_contain_text("a challenge was accepted")
    await cy.ok("abort", game=games[1])
    await expect(news(ada)).not_to_contain_text("Challenge from")


async def test_a_profile_follows_the_setting_and_an_engine_answers_at_once(
    visit, world, common_server
):
    ada, bob = await visit("/settings", name="Ada"), await named(world, common_server, "Bob")
    herself = await same_player(world, common_server, ada)
    setting = ada.page.get_by_role("radiogroup", name="Challenges")
    await expect(setting.get_by_label("On")).to_be_checked()
    await setting.get_by_label("Off").check()

    async def is_off():
        return not (await herself.ok("profile"))["challenges"]

    await eventually(is_off)
    await ada.page.reload()
    await expect(setting.get_by_label("Off")).to_be_checked()

    await ada.open(f"/player/{bob.id}")
    await expect(ada.page.locator("#presence")).to_have_text("Online")
    await ada.press("Challenge")
    await expect(ada.button("Send the challenge")).to_be_enabled()
    await bob.ok("set_challenges", accept=False)
    refusal = await herself.ask("create", variant="classic", player=bob.id)
    await ada.press("Send the challenge")
    await expect(ada.page.locator(".problem")).to_have_text(refusal["message"])
    await ada.page.go_back()
    await expect(ada.button("Challenge")).to_be_disabled()

    await ada.open("/player/reader")
    await ada.press("Challenge")
    await ada.choose("Rated")
    await ada.press("Play")
    await ada.reads("Your turn.")
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Rated")


async def test_an_entrant_gets_no_notice_of_a_result_and_is_warned_before_accepting(
    visit, world, common_server
):
    ada, bob = await visit("/rules", name="Ada"), await named(world, common_server, "Bob")
    herself = await same_player(world, common_server, ada)
    terms = {"name": "Cup", "format": "swiss", "variant": "classic", "rest": 600, "private": True}
    cup = (await bob.ok("create_tournament", **terms))["invite"]
    for raw in (herself, bob):
        await raw.ok("join_tournament", tournament=cup)
    await bob.ok("start_tournament", tournament=cup)
    game = (await bob.expect("game"))["game"]
    await ada.is_at(f"/game/{game}")
    await ada.follow("Rules")
    await bob.ok("resign", game=game)
    await challenge(bob, herself)
    await expect(news(ada)).to_have_text(re.compile(r"Challenge from Bob.*No\sclockAcceptDecline"))
    await ada.press("Accept")
    await expect(ada.page.get_by_role("alertdialog")).to_contain_text("You are playing in Cup")
    await ada.press("Accept anyway")
    await told(bob, "accepted")
    await ada.reads("Bob's turn.")
    await bob.ok("end_tournament", tournament=cup)


async def test_a_bot_is_played_in_one_click_and_its_reasons_are_shown(visit, world):
    server = await world.server()
    ada = await visit("/", on=server)
    await ada.follow("Or play a bot")
    await expect(ada.page.get_by_text("No bot is online")).to_be_visible()
    await expect(ada.page.locator(".command")).to_contain_text(f"--server {server.url}")
    bot = await named(world, server, "Robo", bot=True)
    await bot.ok("set_challenges", accept=True, variants=["wild", "misere"])
    await rated_game(bot, await named(world, server, "Rival", bot=True), "wild")
    await ada.page.reload()
    await expect(ada.page.locator(".plays li")).to_have_text(["Misère", re.compile(r"Wild \d+\?")])
    await ada.select("Game", "Wild")
    await inspect(ada)
    await ada.button(tagged("Play Wild with Robo", bot)).dblclick()
    first = await told(bot, variant="wild")
    await ada.reads("Waiting for Robo.")
    await ada.page.go_back()
    await bot.ok("decline", game=first["game"], reason="<b>Busy</b> just now.")
    await expect(news(ada)).to_have_text(f"{tagged('Robo', bot)} declined <b>Busy</b> just now.")

    start = len(bot.received)
    await ada.press(tagged("Play Wild with Robo", bot))
    second = await told(bot, start=start)
    await bot.ok("join", invite=second["invite"])
    await expect(ada.status).to_contain_text("turn.")
    await expect(news(ada)).to_be_empty()
    await bot.ok("resign", game=second["game"])
    await ada.press("Rematch")
    await expect(ada.detail).to_contain_text("Rematch offered.")
    await bot.ok("rematch", game=second["game"], accept=False, reason="That was my last game.")
    await expect(ada.detail).to_have_text("Robo declined the rematch: That was my last game.")
