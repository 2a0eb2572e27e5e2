"""Menus that follow the catalogue, and engines' notes. Each test loads the page once."""

import json

import pytest
from playwright.async_api import expect

from tests.support.catalog import LONG_NOTE, Rewriter
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Wire(Rewriter):
    """Between a page and its server."""

    async def attach(self, visitor):
        self.sent = []

        def relay(socket):
            self.socket, server = socket, socket.connect_to_server()
            server.on_message(lambda frame: self.send(**self(json.loads(frame))))
            socket.on_message(lambda frame: (self.sent.append(frame), server.send(frame)))

        await visitor.page.route_web_socket("**/ws", relay)
        return self

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def count(self, command):
        return sum(json.loads(frame)["type"] == command for frame in self.sent)


async def test_open_menus_follow_the_catalogue_and_disturb_nothing(visit):
    ada = await visit()
    page, wire = ada.page, await Wire().attach(ada)
    game, level = (page.get_by_label(label, exact=True) for label in ("Game", "Level"))

    def change(**variants):
        wire.variants |= variants
        wire.send(type="catalog_changed")

    await ada.open("/")
    await ada.select("Game", "Wild")
    await game.focus()
    wire.add_class()
    wire.variants["fresh"] = {"title": "Fresh"}
    await page.evaluate("window.kept = document.querySelector('.variant')")
    for _ in range(30):
        wire.send(type="catalog_changed")
    await expect(ada.link("Fresh")).to_be_visible()
    await expect(game).to_be_focused()
    await expect(game).to_have_value("wild")
    assert await page.evaluate("window.kept.isConnected")
    assert wire.catalogs < 10, "two, unless the burst was slow to arrive"

    await ada.follow("Invite a friend")
    change(wild=None)
    await expect(page.get_by_role("alert")).to_have_text("Wild is no longer on this server.")
    await expect(game).to_have_value("classic")

    await page.go_back()
    await ada.follow("Play online")
    await ada.select("Clock", await page.locator("#clock option").first.inner_text())
    await page.get_by_role("checkbox", name="Classic").uncheck()
    await page.get_by_role("checkbox", name="Orchard").check()
    await ada.press("Find an opponent")
    await eventually(lambda: wire.count("seek") == 1)
    await page.get_by_role("checkbox", name="Orchard").focus()
    change(wild={}, orchard={"title": "Grove"})
    await expect(page.get_by_role("checkbox", name="Grove")).to_be_focused()
    await expect(page.get_by_role("checkbox", checked=True)).to_have_count(1)
    assert (wire.count("seek"), wire.count("unseek")) == (1, 0)
    change(orchard=None)
    await expect(page.locator("#seeking")).to_have_text("Grove is no longer on this server.")
    await eventually(lambda: wire.count("unseek") == 1)

    await ada.follow("Leaders")
    await ada.select("Game", "Misère")
    await ada.is_at(r"/leaderboard/misere\?kind=people")
    await ada.settled()
    change(misere=None)
    await expect(game.locator(":checked")).to_have_text("Misère (removed)")

    await ada.follow("Rules")
    change(fresh={"title": "Fresh", "rules": "Anything goes."})
    await expect(page.get_by_text("Anything goes.")).to_be_visible()

    await ada.follow("Play Classic")
    await expect(level).to_contain_text("bob: [b]My <i>bot")
    await ada.play((1, 1))
    await expect(ada.marks).to_have_count(2)
    await ada.press("Discard this game")
    wire.engines["medium"] = None
    change(classic={"width": 5, "height": 4, "falls": True, "marks": ["A", "B"]})
    await expect(ada.detail).to_contain_text("Medium is no longer installed")
    await expect(level).not_to_contain_text("Medium")
    await ada.press("Keep it")
    corner = "7" if await ada.cell(0, 0).and_(page.locator(".playable")).count() else "3"
    await page.keyboard.press(corner)
    await expect(ada.marks).to_have_count(4)
    mine = page.locator(f".board .mark[data-cell='{'0,0' if corner == '7' else '2,2'}']")
    await expect(mine).to_have_attribute("data-mark", "X")
    await expect(ada.plate(0)).to_have_attribute("data-mark", "X")
    wire.refusal = "Medium cannot take moves back."
    await ada.press("Undo")
    await expect(ada.detail).to_have_text(wire.refusal)


async def test_a_watcher_and_a_replay_show_notes_as_text_and_nothing_moves(
    visit, world, common_server
):
    bots = [await world.client(common_server, name=name, bot=True) for name in ("One", "Two")]
    sides = await friends(*bots)
    eve = await visit(viewport={"width": 360, "height": 740})
    page, wire = eve.page, await Wire().attach(eve)
    # The game's variant has yet to reach the catalogue, and will come with another size.
    wire.variants["classic"] = None
    await eve.open(f"/game/{sides[0].id}")
    await eventually(lambda: wire.catalogs == 2)
    wire.variants["classic"] = {"title": "Late", "width": 7}
    wire.send(type="catalog_changed")
    await expect(page.get_by_role("heading", level=1)).to_contain_text("Late")

    notes, board = page.locator(".note"), page.locator(".frame")
    await play(sides, X_WINS[:2])
    await eve.sees("X../O../...")
    place, heard = await board.bounding_box(), await eve.heard.inner_text()
    said = [{"text": "saw 12,000", "value": 0.3}, {"text": LONG_NOTE, "value": -1}]
    wire.send(type="noted", game=sides[0].id, seq=sides[0].state.seq, notes=said)
    await expect(notes).to_have_text(
        ["One's note: +0.30 saw 12,000", f"Two's note: \N{MINUS SIGN}1.00 {LONG_NOTE}"]
    )
    await notes.last.focus()
    assert await notes.last.evaluate("({firstChild: p}) => p.scrollHeight <= p.clientHeight + 1")
    assert await board.bounding_box() == place
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    assert await eve.heard.inner_text() == heard
    assert "top left" in heard or "middle left" in heard

    wire.notes = dict(enumerate(said, start=1))
    await play(sides, X_WINS[2:])
    await eve.follow("Replay this game")
    await eve.press("First position")
    await expect(page.locator("#note")).to_be_empty()
    for text in ("Note: +0.30 saw 12,000", f"Note: \N{MINUS SIGN}1.00 {LONG_NOTE}"):
        await eve.press("Next move")
        await expect(page.locator("#note")).to_have_text(text)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
