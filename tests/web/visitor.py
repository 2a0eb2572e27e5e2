"""A person at a browser. Boards are written row by row, as in `XX./OO./...`."""

import re

from playwright.async_api import expect

DRAWN = """() => {
  const picture = document.querySelector('.board .picture');
  if (!picture) return '';
  const {width, height} = picture.viewBox.baseVal;
  const rows = Array.from({length: height / 100}, () => Array(width / 100).fill('.'));
  for (const {dataset} of picture.querySelectorAll('.mark')) {
    const [x, y] = dataset.cell.split(',');
    rows[y][x] = dataset.mark;
  }
  return rows.map((row) => row.join('')).join('/');
}"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.detail = page.locator("#detail")
        self.heard = page.get_by_role("log")
        self.marks = page.locator(".board .mark")
        self.strikes = page.locator(".board .strike")

    async def open(self, address):
        await self.page.goto(address)
        await self.settled()
        return self

    async def settled(self):
        await self.page.wait_for_selector("main:not([aria-busy]) h1", state="attached")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def plate(self, seat):
        return self.page.locator(".plate").nth(seat)

    def cell(self, x, y):
        return self.page.get_by_role("row").nth(y).get_by_role("gridcell").nth(x)

    async def press(self, name):
        await self.button(name).click()

    async def follow(self, name):
        await self.link(name).first.click()
        await self.settled()

    async def choose(self, name):
        await self.page.get_by_role("radio", name=name, exact=True).check()

    async def select(self, label, title):
        await self.page.get_by_label(label, exact=True).select_option(label=title)

    async def play(self, *cells):
        """Clicks each cell as soon as it can be played."""
        for x, y in cells:
            await self.cell(x, y).and_(self.page.locator(".playable")).click()

    async def until(self, condition):
        """Waits for a JavaScript function to hold. The page's policy rules out `eval`, which
        Playwright's own `wait_for_function` may need."""
        await self.page.evaluate(
            f"""async () => {{
              const deadline = performance.now() + 30000;
              while (!({condition})() && performance.now() < deadline)
                await new Promise((resolve) => setTimeout(resolve, 20));
            }}"""
        )

    async def sees(self, board):
        await self.until(f"() => ({DRAWN})() === '{board}'")
        assert await self.page.evaluate(DRAWN) == board

    async def reads(self, status, detail=None):
        await expect(self.status).to_have_text(status)
        if detail is not None:
            await expect(self.detail).to_have_text(detail)

    async def scores(self, *figures):
        await expect(self.page.locator(".figures dd")).to_have_text([str(n) for n in figures])

    async def game(self):
        return await self.page.locator(".table").get_attribute("data-game")

    async def leaves(self, game):
        """Waits until another game than `game` is on screen, and gives its id."""
        await expect(self.page.locator(".table")).not_to_have_attribute("data-game", game)
        return await self.game()

    async def token(self):
        """As a site with no prefix stores it."""
        return await self.page.evaluate("localStorage.getItem('noughts.token')")

    async def is_called(self, name):
        await expect(self.page.locator("#account bdi")).to_have_text(name)

    async def rename(self, name):
        await self.open("/settings")
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Save")
        await expect(self.page.locator("#account")).to_contain_text(name)

    async def invite(self, query=""):
        await self.open(f"/friend{query}")
        await self.press("Create the invite")
        return await self.page.get_by_label("Invite link").input_value()

    async def seek(self, variant="classic", clock="600+5"):
        await self.open(f"/online?seek={variant}&clock={clock}")

    async def is_at(self, path):
        await expect(self.page).to_have_url(re.compile(rf":\d+{path}$"))


async def take_turns(first, second, *cells):
    for n, cell in enumerate(cells):
        await (second if n % 2 else first).play(cell)


async def befriend(host, guest, query=""):
    await guest.open(await host.invite(query))
    await host.reads("Your turn.")


async def pair(one, other, variant="classic"):
    """Has two visitors find each other online, and gives them in the order of their seats."""
    await one.seek(variant)
    await other.seek(variant)
    for visitor in (one, other):
        await expect(visitor.status).to_contain_text("turn.")
    return (one, other) if await one.status.inner_text() == "Your turn." else (other, one)
