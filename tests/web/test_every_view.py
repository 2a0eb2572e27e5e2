"""What must hold everywhere: accessibility, a steady layout, text as text, and the policy."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.crowd import SLOW, named
from tests.web.visitor import pair, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
HOSTILE = "<img src=x onerror=f()>"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
VIOLATIONS = """async () => {
  const {violations} = await axe.run({resultTypes: ['violations'], preload: false});
  return violations.flatMap(({id, nodes}) => nodes.map((n) => [id, n.html, n.failureSummary]));
}"""

# A guest's label must lie within its name's box, and within whatever might cut it off.
CUT_LABELS = """() => [...document.querySelectorAll('main .guest')].filter((label) => {
  const own = label.getBoundingClientRect();
  if (!own.width) return false;
  for (let box = label.parentElement; box.tagName !== 'MAIN'; box = box.parentElement) {
    const {left, right, top, bottom} = box.getBoundingClientRect();
    const {overflowX} = getComputedStyle(box);
    if (overflowX === 'auto') break;
    const out = Math.max(left - own.left, own.right - right, top - own.top, own.bottom - bottom);
    if (out > 1.5 && (overflowX === 'hidden' || box.matches('.player'))) return true;
  }
}).map((label) => label.parentElement.parentElement.outerHTML)"""


async def inspect(visitor):
    """Checks the view on screen: light on a phone, then dark on a desktop."""
    page = visitor.page
    await visitor.settled()
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    for scheme, size in (("light", PHONE), ("dark", DESKTOP)):
        await page.emulate_media(color_scheme=scheme)
        await page.set_viewport_size(size)
        assert await page.evaluate(VIOLATIONS) == [], (page.url, scheme)
        assert await page.evaluate(CUT_LABELS) == [], (page.url, scheme)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    await expect(page.locator("main img")).to_have_count(0)


async def test_the_pages_are_accessible(visit):
    ada = await visit("/")
    await inspect(ada)
    for link in ("Tournaments", "New tournament", "Rules", "Leaders", "Sign in", "Settings"):
        await ada.follow(link)
        await inspect(ada)
    await ada.open("/game/nope")
    await inspect(ada)
    await ada.follow("Go to the front page")
    await ada.follow("Invite a friend")
    await inspect(ada)
    await ada.press("Create the invite")
    await ada.reads("Waiting for a friend.")
    await inspect(ada)
    await ada.follow("Noughts")
    await inspect(ada)
    await ada.seek("gomoku")
    await expect(ada.button("Play the computer instead")).to_be_enabled()
    await inspect(ada)


async def test_the_boards_are_accessible(visit):
    ada = await visit("/computer?level=reader")
    await ada.press("Hint")
    await expect(ada.page.locator(".board .hint")).to_have_count(1)
    await inspect(ada)
    await ada.choose("2 players")
    for title in ("Wild", "Ultimate", "Orchard"):
        await ada.select("Game", title)
        await expect(ada.page.get_by_role("heading", level=1)).to_have_text(f"{title} · 2 players")
        await ada.page.keyboard.press("5")
        await inspect(ada)


async def test_online_views_are_accessible_and_show_hostile_names_as_text(visit, world):
    server = await world.server()
    ada, bob = (
        await visit(on=server, name=HOSTILE),
        await visit(on=server, name="[bold]" + "W" * 18),
    )

    async def check(visitor):
        await expect(visitor.page.get_by_role("main")).to_contain_text(HOSTILE)
        await inspect(visitor)

    eve = await visit("/", on=server)
    first, second = await pair(ada, bob)
    await take_turns(first, second, *X_WINS[:2])
    await check(bob)
    await eve.follow("Watch")
    await check(eve)
    await eve.follow("Watch TV")
    await check(eve)
    await eve.follow("Stay on this game")
    await take_turns(first, second, *X_WINS[2:])
    await eve.sees("XXX/OO./...")
    await check(eve)
    await ada.press("Rematch")
    await expect(bob.detail).to_have_text(f"{HOSTILE} offers a rematch.")
    await check(bob)
    for link in ("Replay this game", "Leaders", "your profile"):
        await bob.follow(link)
        await check(bob)


async def test_a_tournaments_views_are_accessible_and_show_hostile_names_as_text(
    visit, world, common_server
):
    host = await named(world, common_server, HOSTILE)
    terms = {"name": HOSTILE, "format": "swiss", "variant": "classic", "clock": SLOW, "rounds": 1}
    made = await host.ok("create_tournament", private=True, **terms)
    await host.ok("join_tournament", tournament=made["invite"])
    ada = await visit(f"/tournament/{made['invite']}")
    await ada.press("Join")
    await expect(ada.button("Pause")).to_be_visible()
    await host.ok("start_tournament", tournament=made["invite"])
    await ada.game()
    await inspect(ada)
    await ada.follow("1st of 2")
    await expect(ada.page.locator("#boards .card")).to_have_count(1)
    await inspect(ada)
    await ada.follow("Projector")
    await expect(ada.page.locator("#top-game")).to_contain_text(HOSTILE)
    await inspect(ada)
    await host.ok("end_tournament", tournament=made["invite"])


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_nothing_moves_in_the_course_of_a_game(visit, size):
    ada = await visit("/computer?level=reader", viewport=size, reduced_motion="no-preference")
    places = """() => [...document.querySelectorAll('.plate, .board, .actions > *, .setup')]
      .map((part) => part.getBoundingClientRect())
      .map(({x, y, width, height}) => [x, y + scrollY, width, height].map(Math.round))"""
    before = await ada.page.evaluate(places)
    await ada.play((0, 2))
    await ada.sees("O../.../X..")
    await ada.press("Hint")
    await expect(ada.page.locator(".board .hint")).to_have_count(1)
    assert await ada.page.evaluate(places) == before
    await ada.play((1, 2), (2, 2))
    await ada.scores(1, 0, 0, 1, 1)
    assert await ada.page.evaluate(places) == before


async def test_the_chosen_colours_outlast_a_reload(visit):
    ada = await visit("/settings", color_scheme="light")
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    light = await ada.page.evaluate(paper)
    await ada.choose("Dark")
    dark = await ada.page.evaluate(paper)
    await ada.open("/")
    assert await ada.page.evaluate(paper) == dark != light


async def test_the_policy_stops_an_inline_script(visit, complaints):
    ada = await visit("/")
    async with ada.page.expect_console_message(lambda line: "Content Security Policy" in line.text):
        await ada.page.evaluate(
            """() => document.body.append(
              Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"""
        )
    assert not await ada.page.evaluate("'ran' in window")
    complaints.clear()
