"""The page that `noughts arena --html` writes."""

import json
import subprocess

import pytest
from playwright.async_api import expect

from loadtest.rig.server import NOUGHTS

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = "<img src=x> é"
NOTE = "</script><b>hm"
ENTRIES = {
    NAME: f"def play(board, ctx):\n ctx.note({NOTE!r}, value=0.25)\n return board.moves[0]",
    "crash": "def play(board, ctx): raise ValueError('<i>oops')",
}


async def test_the_page_leads_from_the_tables_to_each_move(chromium, complaints, tmp_path):
    (tmp_path / "class").mkdir()
    for name, code in ENTRIES.items():
        (tmp_path / "class" / f"{name}.py").write_text(code)
    arena = "arena medium class -v ultimate -n 2 --jobs 1 --html page.html --out games.jsonl"
    subprocess.run([NOUGHTS, *arena.split()], cwd=tmp_path, check=True, capture_output=True)
    games = map(json.loads, (tmp_path / "games.jsonl").read_text().splitlines())
    game = next(g for g in games if [seat["name"] for seat in g["seats"]] == [NAME, "medium"])

    async with await chromium.new_context(viewport={"width": 360, "height": 700}) as context:
        context.on("console", lambda line: complaints.append(line.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        page, requests = await context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto((tmp_path / "page.html").as_uri())
        await expect(page.locator("#standings tbody th")).to_have_text(["medium", NAME, "crash"])
        await expect(page.locator(".games a")).to_have_count(6)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360

        await page.locator("#cross a").first.focus()
        for key in ("ArrowRight", "ArrowDown", "ArrowLeft", "Enter"):
            await page.keyboard.press(key)
        titles = [f"medium against {NAME}", f"{NAME} against medium"]
        await expect(page.locator(".games a > :first-child")).to_have_text(titles)

        await page.locator(".games a").first.click()
        dialog = page.get_by_role("dialog")
        await expect(dialog).to_contain_text("The start. medium moves first.")
        await page.keyboard.press("n")
        await expect(dialog).to_contain_text(game["game"])
        await page.keyboard.press("ArrowRight")
        await expect(dialog).to_contain_text(f"{NAME} plays X at (0, 0) in ")
        await expect(dialog.locator(".note")).to_have_text(f"{NOTE} · Value +0.25")
        await expect(dialog.locator(".region")).to_have_count(9)
        await expect(dialog.locator(".taken, .line")).to_have_count(0)
        await page.keyboard.press("End")
        await expect(dialog.locator("svg > .mark")).to_have_count(len(game["history"]))
        await expect(dialog.locator(".last")).to_have_attribute("x", str(game["history"][-1][0]))
        await expect(dialog.locator(".line")).to_have_count(len(game["outcome"]["lines"]))
        assert game["outcome"]["lines"] and await dialog.locator(".taken").count() >= 3

        await page.keyboard.press("Escape")
        await page.get_by_role("link", name="4 games").click()
        await expect(page.locator(".games a")).to_have_count(4)
        await page.locator(".games a").first.click()
        await expect(dialog).to_contain_text("raised ValueError: <i>oops")
        await expect(dialog.locator("code")).to_contain_text("noughts ask ")
        assert await page.locator("img, i, .note b").count() == 0 and len(requests) == 1
