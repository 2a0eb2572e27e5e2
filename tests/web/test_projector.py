"""A full class on one screen, and more entrants than one page of standings holds."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.crowd import SLOW, named, same_player

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCREENS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
OUT_OF_PLACE = """() => {
  const parts = [...document.querySelectorAll(
    '.projector :is(h1, .stage, .button, li, .qr, .site, code, .seat, .thumb)'
  )].filter((part) => part.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const off = ({left, top, right, bottom}) =>
    left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const {scrollWidth, scrollHeight} = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) return ['the page scrolls'];
  return parts.filter((part) => off(box(part))
    || parts.some((other) => other !== part && overlap(box(part), box(other)))
  ).map((part) => part.outerHTML);
}"""


async def fits(visitor, *parts):
    page = visitor.page
    await expect(page.locator("#field li")).to_have_count(40)
    for screen in SCREENS:
        await page.set_viewport_size(screen)
        for part in parts:
            await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert await page.evaluate(OUT_OF_PLACE) == [], screen
    size = "(name) => parseFloat(getComputedStyle(name).fontSize)"
    assert await page.locator("#field .name").last.evaluate(size) >= 28


async def test_the_projector_fits_forty_entrants_the_code_and_the_top_game(visit, world):
    server = await world.server(tournament_wait=600, public_url="http://192.0.2.7:8000")
    teacher = await visit("/", on=server, name="Teacher")
    desk = await same_player(world, server, teacher)
    terms = {"format": "arena", "variant": "gomoku", "clock": SLOW, "rest": 600}
    made = await desk.ok("create_tournament", name="W" * 60, **terms)
    pupils = await asyncio.gather(*(named(world, server, f"{n:02}{'W' * 22}") for n in range(40)))
    for pupil in pupils:
        await pupil.ok("join_tournament", tournament=made["invite"])

    await teacher.open(f"/tournament/{made['invite']}/projector")
    await expect(teacher.page.locator("#tournament-code")).to_have_text(made["invite"])
    await fits(teacher, "#tournament-code", ".qr svg")
    await teacher.press("Start now")
    top = teacher.page.locator("#top-game[data-game]")
    game = await top.get_attribute("data-game")
    await fits(teacher, "#tournament-code", ".qr svg", "#top-game .picture")

    # Another game ends and changes the standings, but the one on screen stays.
    states = [await pupil.expect("game") for pupil in pupils]
    loser, state = next(p for p in zip(pupils, states, strict=True) if p[1]["game"] != game)
    await loser.ok("resign", game=state["game"])
    await expect(teacher.page.locator("#field b").first).to_have_text("2")
    mover = next(
        pupil
        for pupil, state in zip(pupils, states, strict=True)
        if state["game"] == game and state["seats"][0]["id"] == pupil.id
    )
    await mover.play(game, 7, 7)
    await expect(top.locator(".mark")).to_have_count(1)
    await expect(top).to_have_attribute("data-game", game)

    latecomer = await visit(f"/tournament/{made['invite']}", on=server, name="Zoe")
    await latecomer.press("Join")
    await expect(teacher.page.get_by_text("The first 40 of 41 entrants")).to_be_visible()
    await mover.ok("resign", game=game)
    await expect(top).to_contain_text("wins.")
    await desk.ok("end_tournament", tournament=made["tournament"])
    await expect(teacher.page.locator("#podium [data-rank='1']")).to_contain_text("2 points each")
    await fits(teacher, "#podium")

    await latecomer.open(f"/tournament/{made['invite']}")
    await latecomer.press("Find me")
    await expect(latecomer.page.locator("#standings .you")).to_be_in_viewport()
    await expect(latecomer.page.get_by_text("Page 2 of 2")).to_be_visible()
