"""Your games, and the others who are here: on the front page, and on `/online`."""

import re

import pytest
from playwright.async_api import expect

from tests.support.playing import raw_friends
from tests.web.crowd import named, same_player, seeker
from tests.web.test_every_view import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"width": 360, "height": 640}
PLACES = """() => [...document.querySelectorAll('.way, .on-tv, .variant')]
  .map((part) => part.getBoundingClientRect())
  .map(({x, y, width, height}) => [x, y, width, height].map(Math.round))"""


async def test_your_games_come_first_with_the_urgent_ahead_and_can_be_discarded(visit, world):
    server = await world.server()
    ada = await visit("/", on=server, name="Ada", viewport=PHONE)
    tiles, play = ada.page.locator(".tile"), ada.link("Play the computer")
    phone, bob = await same_player(world, server, ada), await named(world, server, "Bob")

    await play.hover()
    before = await play.bounding_box()
    await phone.ok("create", variant="wild", opponent="self")
    await expect(tiles).to_have_count(1)
    assert await play.bounding_box() == pytest.approx(before, abs=1)

    for _ in range(18):
        await phone.ok("create", variant="classic", opponent="self")
    contest = await raw_friends(phone, bob, seat=0)
    await seeker(world, server, "Cy")
    await ada.open("/")
    await expect(tiles).to_have_count(20)
    await expect(tiles.first).to_contain_text(re.compile("vs Bob.*Your turn."))
    await expect(tiles.first.get_by_role("button")).to_have_count(0)
    for part in (tiles.first, play, ada.link("Play online 1 waiting")):
        await expect(part).to_be_in_viewport(ratio=1)

    await ada.press("Show all 20")
    await ada.press("Discard Wild, 2 players")
    await ada.press("Keep it")
    await ada.press("Discard Wild, 2 players")
    await ada.press("Discard")
    await expect(tiles).to_have_count(19)
    await expect(ada.page.locator(".tile a:focus")).to_have_count(1)
    await phone.ok("resign", game=contest)
    await expect(tiles.first).to_contain_text("Bob wins.")
    await inspect(ada)
    await ada.open("/")
    await expect(tiles).to_have_count(18)


async def test_a_game_that_ended_during_an_outage_is_not_your_turn(visit, world):
    server = await world.server()
    proxy = await world.proxy(server)
    proxy.url = f"http://127.0.0.1:{proxy.port}"
    ada = await visit("/", on=proxy, name="Ada")
    phone, bob = await same_player(world, server, ada), await named(world, server, "Bob")
    game = await raw_friends(phone, bob, seat=0)
    await expect(ada.page.locator(".tile")).to_contain_text("Your turn.")
    for wire in proxy.wires:
        wire.stalled = True
    await phone.ok("resign", game=game)
    proxy.cut()
    await expect(ada.page.locator(".tile")).to_contain_text(re.compile("has ended|Bob wins"))


async def test_the_front_page_is_live_and_nothing_on_it_moves(visit, world):
    server = await world.server()
    eve = await visit("/", on=server, viewport=PHONE)
    counts, tv = eve.page.locator("#counts"), eve.page.locator(".on-tv")
    rows = eve.page.locator(".seekers li")
    await expect(counts).to_have_text("1 online · 0 playing")
    await expect(tv).to_contain_text("Nobody is playing")
    before = await eve.page.evaluate(PLACES)

    ada, bob = await named(world, server, "Ada"), await named(world, server, "Bob")
    game = await raw_friends(ada, bob, seat=0)
    await ada.play(game, 1, 1)
    await expect(tv).to_contain_text(re.compile("Classic.*Ada.*Bob"))
    await expect(tv.locator(".mark")).to_have_count(1)
    names = [f"{n:02}{'W' * 22}" for n in range(30)]
    crowd = [
        await seeker(world, server, name, "wild", "misere", initial=600 + n)
        for n, name in enumerate(names)
    ]
    await expect(counts).to_have_text("33 online · 2 playing")
    await expect(eve.link("See all 30")).to_be_visible()
    await expect(rows).to_contain_text(names[:3])
    await expect(rows.first).to_contain_text(re.compile(r"1500.*10 min \+ 5 s or (Wild|Misère)"))
    await expect(rows.first).to_be_in_viewport(ratio=1)
    assert await eve.page.evaluate(PLACES) == before

    # All three leave. Only the one who is neither pointed at nor focused is replaced.
    await rows.nth(1).get_by_role("button").focus()
    await rows.first.hover()
    for leaver in crowd[:3]:
        leaver.cut()
    await expect(rows).to_contain_text([names[0], names[1], names[3]])
    await expect(rows.first).to_contain_text("Gone")
    await expect(rows.first.get_by_role("button")).to_be_disabled()
    await inspect(eve)

    # Her own search is too far back to be listed, and is not counted among the others.
    await eve.seek("notakto")
    await expect(eve.page.get_by_role("timer")).not_to_have_text("0:00")
    await expect(eve.page.get_by_text("20 of 27")).to_be_visible()
    await eve.follow("Noughts")

    await eve.select("Game", "Misère")
    await rows.filter(has_text=names[4]).get_by_role("button").dblclick()
    await expect(eve.page.get_by_role("heading", level=1)).to_contain_text("Misère · Rated")
    assert (await crowd[4].expect("seek_ended"))["game"] == await eve.game()


async def test_a_search_survives_a_double_click_and_shows_who_else_waits(visit, world):
    server = await world.server()
    ada = await visit("/online?seek=WILD,nope, Misère", on=server, name="Ada")
    await ada.page.set_viewport_size({"width": 375, "height": 553})
    ticked = ada.page.locator("label:has(:checked)")
    await expect(ticked).to_have_text(["Misère", "Wild"])
    await expect(ada.button("Play the computer instead")).to_be_in_viewport(ratio=1)
    await ada.open("/online?seek=nope")
    await expect(ada.page.locator("#seeking")).to_contain_text("no such game")
    await expect(ticked).to_have_text(["Misère", "Wild"])

    await ada.button("Find an opponent").dblclick()
    await expect(ada.page.get_by_role("timer")).not_to_have_text("0:00")
    await expect(ada.page.locator(".nobody-waits")).to_contain_text("you are searching")
    for title in ("Wild misère", "Notakto", "Four in a row", "Ultimate", "Gomoku"):
        await ada.page.get_by_role("checkbox", name=title, exact=True).check()
    bob = await visit("/online", on=server, name="Bob")
    await expect(bob.page.locator(".seeker")).to_contain_text([re.compile("Ada.*any but Classic")])
    await bob.press("Find an opponent")
    await expect(ada.page.locator(".seeker")).to_contain_text(["Bob"])
    await inspect(ada)
    await ada.page.locator(".seeker").click()
    for visitor in (ada, bob):
        await expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(
            "Classic · Rated"
        )
    await ada.page.go_back()
    await ada.is_at("/online")
