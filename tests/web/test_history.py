"""The address bar, Back and Forward."""

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.test_analysis import played

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHORT = {"width": 360, "height": 400}
SAFARIS_LIMIT = """
  window.writes = [];
  for (const method of ['pushState', 'replaceState']) {
    const write = history[method].bind(history);
    history[method] = (...args) => {
      window.writes = [...writes, performance.now()].filter((at) => at > performance.now() - 30000);
      if (writes.length > 100) throw new DOMException('Too many.', 'SecurityError');
      write(...args);
    };
  }"""
STEP = """(keys) => {
  for (const key of keys)
    document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
}"""


async def is_scrolled_to(visitor, top):
    await visitor.settled()
    await visitor.until(f"() => scrollY === {top}")
    assert await visitor.page.evaluate("scrollY") == top


async def test_back_forward_and_a_reload_keep_the_scroll_position(visit):
    ada = await visit("/", viewport=SHORT)
    page = ada.page
    await page.evaluate("scrollTo(0, 450)")
    await ada.link("Rules").first.dispatch_event("click")
    await ada.is_at("/rules")
    await is_scrolled_to(ada, 0)
    await page.evaluate("scrollTo(0, 120)")
    for move, top in ((page.go_back, 450), (page.go_forward, 120), (page.reload, 120)):
        await move()
        await is_scrolled_to(ada, top)
    await page.go_back()
    await is_scrolled_to(ada, 450)
    await page.locator(".brand").dispatch_event("click")
    await is_scrolled_to(ada, 0)


async def test_a_held_key_stays_within_safaris_limit_and_each_entry_keeps_its_own_address(
    visit, world, common_server
):
    game, _ = await played(world, common_server, "classic", X_WINS)
    ada = await visit()
    page = ada.page
    await page.add_init_script(SAFARIS_LIMIT)
    await ada.open(f"/game/{game.id}")
    await ada.follow("Replay this game")
    held = ["Home", "End"] * 60
    await page.evaluate(STEP, [*held, "ArrowLeft"])
    await ada.is_at(rf"/replay/{game.id}\?move=4")
    assert await page.evaluate("writes.length") < 70

    # Each leaves while the address has yet to follow the last step.
    await page.evaluate(f"(keys) => {{ ({STEP})(keys); history.back() }}", [*held, "Home"])
    await expect(ada.link("Replay this game")).to_be_visible()
    await ada.is_at(f"/game/{game.id}")
    await page.go_forward()
    await expect(page.locator("#comment")).to_contain_text("The starting position.")
    await ada.is_at(rf"/replay/{game.id}\?move=0")
    leave = "document.querySelector('[href=\"/rules\"]').click()"
    await page.evaluate(f"(keys) => {{ ({STEP})(keys); {leave} }}", [*held, "Home", "ArrowRight"])
    await ada.is_at("/rules")
    await ada.settled()
    await page.go_back()
    await ada.is_at(rf"/replay/{game.id}\?move=1")
    await page.go_forward()
    await ada.is_at("/rules")

    # Past the limit, a link still works: it loads the page.
    await page.evaluate("window.writes = Array(100).fill(performance.now())")
    await ada.follow("Leaders")
    await ada.is_at("/leaderboard.*")
