"""A game on short and narrow screens, and with large text."""

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.test_analysis import played
from tests.web.visitor import pair, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = [
    {"width": width, "height": height}
    for width, height in [(375, 553), (320, 568), (640, 360), (568, 320), (360, 640)]
]
CLIPPED_OR_COVERED = """() => [...document.querySelectorAll('.plate')].flatMap((plate) => {
  const parts = [...plate.querySelectorAll('.name, .own, .warning, .change, .clock')];
  const box = (part) => part.getBoundingClientRect();
  const shared = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left))
    * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return parts.filter((part) => part.scrollWidth > Math.ceil(box(part).width)
    || shared(box(part), box(plate)) < box(part).width * box(part).height - 1
    || parts.some((other) => other !== part && shared(box(part), box(other)) > 1)
  ).map((part) => part.textContent);
})"""
TOO_WIDE = """() => [...document.querySelectorAll('html, .actions > *, .moves')]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""


async def fits(visitor, *parts):
    """At each size, and then with text twice as large, where `parts` may be off screen."""
    page = visitor.page
    for size in [*SIZES, None]:
        if size:
            await page.set_viewport_size(size)
            await page.evaluate("scrollTo(0, 0)")
            for part in (page.locator(".frame"), *parts):
                await expect(part).to_be_in_viewport(ratio=0.99)
        else:
            await page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert await page.evaluate(CLIPPED_OR_COVERED) == [], size
        assert await page.evaluate(TOO_WIDE) == [], size
    await page.evaluate("document.documentElement.style.fontSize = ''")


async def test_play_again_stays_on_screen_and_a_new_game_brings_the_board_back(visit):
    ada = await visit("/local?variant=wild")
    await ada.page.keyboard.type("789")
    await fits(ada, ada.page.locator(".chooser"), ada.button("Play again"))

    await ada.page.get_by_label("Game", exact=True).scroll_into_view_if_needed()
    await expect(ada.page.locator(".frame")).not_to_be_in_viewport(ratio=1)
    await ada.select("Game", "Gomoku")
    await expect(ada.page.get_by_role("row")).to_have_count(15)
    await expect(ada.page.locator(".play")).to_be_in_viewport(ratio=0.99)


async def test_plates_show_names_clocks_and_absence_whole(visit):
    first, second = await pair(await visit(name="Hannah"), await visit(name="Howard"))
    await take_turns(first, second, *X_WINS[:4])
    await first.sees("XX./OO./...")
    await second.page.close()
    await expect(first.plate(1)).to_contain_text("Away")
    await fits(first, first.button("Resign"))
    await first.play(X_WINS[4])
    await expect(first.plate(0).locator(".change")).to_be_visible()
    await fits(first, first.button("Rematch"))


async def test_a_replays_buttons_are_on_screen_with_its_board(visit, world, common_server):
    game, _ = await played(world, common_server, "classic", X_WINS)
    ada = await visit(f"/replay/{game.id}")
    await expect(ada.page.locator("#comment")).to_contain_text("This lost the game.")
    await fits(ada, ada.button("Next move"))
