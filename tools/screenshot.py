"""Take the README's screenshots, in a real browser against a server of its own.

Usage: screenshot.py [FOLDER]. It writes game.png and game-dark.png, by default to docs/images.
"""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.async_api import Browser, Page, Playwright, async_playwright, expect

# Chromium would call its makers, and draw two address-bar popups for each unseen window.
# RenderDocument builds a new frame for each page that is loaded.
UNWANTED = (
    "DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate,"
    "RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
)
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={UNWANTED}",
    # No request has to cross to a network process. Playwright's own feature must be repeated.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
]


async def launch_chromium(playwright: Playwright, *preferred: str) -> Browser:
    """The first `preferred` program or Chromium on PATH, or else Playwright's own."""
    found = map(shutil.which, [*preferred, "chromium", "chromium-browser", "google-chrome"])
    path = next(filter(None, found), None)
    return await playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def serving() -> Iterator[str]:
    """Run a server on an empty data folder, and give its address."""
    with tempfile.TemporaryDirectory() as folder:
        noughts = Path(sys.executable).with_name("noughts")
        command = [str(noughts), "serve", "--port", "0", "--data-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = next((line for line in server.stdout or () if "is ready at" in line), None)
                if ready is None:
                    sys.exit("The server did not start. Its reason is above.")
                yield ready.split()[-1]
            finally:
                server.terminate()


async def beat_medium(page: Page) -> None:
    """Opposite corners, then the hints: Medium never plans, so it loses to the fork."""
    cells, marks = page.get_by_role("gridcell"), page.locator(".board .mark")
    await page.goto("/computer?variant=classic&level=medium&side=1st")
    for cell, count in ((0, 2), (8, 4), (None, 6), (None, 7)):
        if cell is None:
            await page.keyboard.press("h")
            x, y = (await page.locator(".board .hint").get_attribute("data-cell") or "").split(",")
            cell = int(y) * 3 + int(x)
        await cells.nth(cell).click()
        await expect(marks).to_have_count(count, timeout=30_000)
    await expect(page.locator(".figures dd").first).to_have_text("1", timeout=30_000)


async def shoot(url: str, folder: Path) -> None:
    async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
        page = await browser.new_page(
            base_url=url,
            viewport={"width": 1120, "height": 792},
            device_scale_factor=2,
            reduced_motion="reduce",
        )
        await beat_medium(page)
        await page.screenshot(path=folder / "game.png")
        await page.emulate_media(color_scheme="dark")
        await page.screenshot(path=folder / "game-dark.png")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs/images"
    with serving() as address:
        asyncio.run(shoot(address, target))
    print(f"Wrote game.png and game-dark.png to {target}")
