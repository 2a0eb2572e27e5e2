"""The lobby, TV, and moving between addresses."""

import re

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS, raw_friends
from tests.web.visitor import befriend, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_lobby_shows_a_game_as_it_moves_and_leads_to_it(visit, world):
    server = await world.server()
    eve = await visit("/watch", on=server)
    ada, bob = await visit(on=server, name="Ada"), await visit(on=server, name="Bob")
    await befriend(ada, bob)
    game = await ada.game()
    card = eve.page.locator(f"a[href='/game/{game}']")
    await expect(card).to_contain_text(re.compile("Ada.*Bob.*Classic"))
    await take_turns(ada, bob, *X_WINS[:2])
    await expect(card.locator(".mark")).to_have_count(2)

    await card.click()
    await eve.sees("X../O../...")
    await eve.page.go_back()
    await expect(card).to_be_visible()
    await take_turns(ada, bob, *X_WINS[2:])
    await eve.page.mouse.move(0, 0)
    await expect(card).to_have_count(0)


async def test_the_lobby_has_pages(visit, world):
    server = await world.server()
    host, guest = await world.raw(server), await world.raw(server)
    for _ in range(30):
        await raw_friends(host, guest)
    eve = await visit("/watch", on=server)
    cards = eve.page.locator(".card")
    await expect(eve.page.get_by_text("30 games under way")).to_be_visible()
    first_page = [await card.get_attribute("href") for card in await cards.all()]
    await eve.follow("Next page")
    await expect(eve.page.get_by_role("navigation", name="Pages")).to_contain_text("Page 2 of")
    assert await cards.first.get_attribute("href") not in first_page


async def test_tv_goes_from_game_to_game_and_the_engines_get_ranked(visit, world):
    server = await world.server(exhibition_pause=0.1, tv_linger=0.2, engine_time=2)
    eve = await visit("/tv", on=server)
    await expect(eve.page.locator(".plate .tag")).to_have_text(["AI", "AI"])
    game = await eve.game()
    await eve.leaves(game)
    await eve.is_at("/tv")

    await eve.open(f"/game/{game}")
    await expect(eve.status).to_have_text(re.compile(r"wins\.|draw\."))
    title, _ = (await eve.page.get_by_role("heading", level=1).inner_text()).split(" · ")
    engine = await eve.plate(0).get_by_role("link").inner_text()
    await eve.follow("Leaders")
    await eve.choose("AIs")
    await eve.settled()
    await eve.select("Game", title)
    await eve.settled()
    await eve.page.get_by_role("table").get_by_role("link", name=engine).click()
    await expect(eve.page.get_by_role("heading", level=1)).to_have_text(f"{engine} AI")


async def test_back_and_forward_retrace_the_views(visit):
    ada = await visit("/")
    heading = ada.page.get_by_role("heading", level=1)
    headings = [await heading.inner_text()]
    for link in ("Play the computer", "Rules", "Leaders", "your profile", "Settings"):
        await ada.follow(link)
        headings.append(await heading.inner_text())
    assert len(set(headings)) == 6
    for earlier in reversed(headings[:-1]):
        await ada.page.go_back()
        await expect(heading).to_have_text(earlier)
    await ada.page.go_forward()
    await ada.reads("Your turn.")


async def test_an_address_that_leads_nowhere_says_so(visit):
    ada = await visit()
    for address in ("/game/nope", "/join/nope", "/player/nope", "/rules/nope", "/leaderboard/%ff"):
        await ada.open(address)
        await expect(ada.page.get_by_role("heading", level=1)).to_have_text("Not found")
