"""Choosing what to watch."""

import re

import pytest
from playwright.async_api import expect

from tests.support.playing import raw_friends
from tests.web.crowd import matched, named
from tests.web.test_every_view import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

HREFS = "(cards) => cards.map((card) => card.getAttribute('href').split('/').pop())"


async def test_the_lobby_is_filtered_by_its_address(visit, world):
    server = await world.server()
    ada, bob = await world.raw(server), await world.raw(server)
    for variant in ("classic", "misere"):
        await raw_friends(ada, bob, variant=variant)
    eve = await visit("/watch?variant=MISERE", on=server)
    cards = eve.page.locator(".card")
    await expect(cards).to_contain_text(["Misère"])
    await expect(cards).to_have_count(1)
    await eve.choose("AIs")
    await eve.is_at(r"/watch\?variant=misere&kind=ais")
    await expect(eve.page.get_by_text("No game like this is under way.")).to_be_visible()
    await inspect(eve)
    await eve.choose("People")
    await eve.settled()
    await eve.select("Game", "All games")
    await eve.is_at(r"/watch\?kind=people")
    await expect(cards).to_have_count(2)


async def test_a_card_stays_put_while_its_game_is_live_or_it_is_aimed_at(visit, world):
    server = await world.server()
    ada, bob, cy, dee = [await named(world, server, name) for name in ("Ada", "Bob", "Cy", "Dee")]
    for _ in range(12):
        await raw_friends(ada, bob)
    eve = await visit("/watch?kind=people", on=server)
    cards = eve.page.locator(".card")
    await expect(cards).to_have_count(12)
    before = await cards.evaluate_all(HREFS)

    # A better game pushes one of those off the server's first page.
    better = await matched(cy, dee)
    await expect(cards).to_have_count(13)
    assert await cards.evaluate_all(HREFS) == [*before, better]
    await expect(eve.page.get_by_text("No longer live")).to_have_count(0)

    await cards.nth(1).focus()
    await cards.first.hover()
    for game in before[:3]:
        await ada.ok("resign", game=game)
    await expect(cards.nth(2)).to_have_class(re.compile("free"))
    newer = await matched(ada, bob)
    await expect(cards.nth(2)).to_have_attribute("href", f"/game/{newer}")
    assert await cards.evaluate_all(HREFS) == [*before[:2], newer, *before[3:], better]
    await expect(cards.first).to_contain_text("No longer live")


async def test_tv_has_a_next_game_and_a_choice_of_variant(visit, world):
    server = await world.server()
    ada, bob = await world.raw(server), await world.raw(server)
    games = [await raw_friends(ada, bob, variant=name, seat=0) for name in ("classic", "misere")]
    for game in games:
        await ada.play(game, 1, 1)
    eve = await visit("/tv", on=server)
    first = await eve.game()
    await eve.press("Next")
    assert {first, await eve.leaves(first)} == set(games)

    await eve.select("Game", "Misère")
    await eve.is_at(r"/tv\?variant=misere")
    await eve.settled()
    await expect(eve.page.locator(".table")).to_have_attribute("data-game", games[1])
    await eve.press("Next")
    await expect(eve.page.locator("#tv-answer")).to_contain_text("There is no other Misère game")
    await inspect(eve)
