"""The terminal client at 80 by 24, under Textual's pilot. Tests see only what is on screen."""

import re
from contextlib import asynccontextmanager
from unittest.mock import Mock

from rich.cells import cell_len
from textual import events

from noughts.terminal._address import Link, Venue
from noughts.terminal._app import Noughts
from noughts.terminal._identity import Identity
from noughts.terminal._palette import STRIKE
from noughts.terminal._repeats import Repeats
from noughts.terminal._session import Session
from tests.support.waiting import eventually


@asynccontextmanager
async def terminal(target, pasted="", *, watching=False, **options):
    venue, link = Venue.at(f"127.0.0.1:{target.port}"), Link.read(pasted)
    session = await Session.open(venue, Identity(venue.key), **options)
    app = Noughts(session, await session.follow(link, watching=watching))
    app.bell = Mock()
    try:
        async with app.run_test(size=(80, 24)) as pilot:
            yield Driver(app, pilot)
            await pilot.pause()  # Textual cannot be torn down with a key still on its way.
    finally:
        await app.session.close()


def unlabelled(text):
    return " ".join(re.sub(r" (#| guest )[0-9a-z]{4}\b", "", text).split())


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def client(self):
        return self.app.session.client

    @property
    def title(self):
        return unlabelled(self.app._window_title.shown)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """Without the guests' labels, whose tags are random. `lines` has them."""
        return unlabelled(" ".join(self.lines))

    def label(self, name):
        """The words in one part of the screen, where they wrap beside another part."""
        box = self.app.screen.query_one(f"#{name}").region
        rows = (strip.crop(box.x, box.right).text for strip in self.strips[box.y : box.bottom])
        return unlabelled(" ".join(rows))

    async def sees(self, *phrases, without=None):
        def shown():
            text = self.text
            return all(p in text for p in phrases) and not (without and without in text)

        try:
            await eventually(shown)
        except AssertionError:
            raise AssertionError("\n".join([f"{phrases} is not in:", *self.lines])) from None

    async def shows(self, *rows):
        """Wait until the board has these rows, and the server has confirmed them."""
        await eventually(lambda: self.app.page.board.scene.rows == self.app.page.game.state.rows)
        await eventually(lambda: self.app.page.game.state.rows == rows)
        await eventually(lambda: self.app.page.board.scene.rows == rows)

    async def press(self, *keys):
        """Each is a press of its own, never the second half of a double one."""
        for key in keys:
            self.app._repeats = Repeats()
            await self.pilot.press(key)

    def send(self, event, time):
        """An input as the terminal would give it, with its time, so that load cannot part two."""
        event.time = time
        self.app.post_message(event)

    def send_key(self, key, time=0):
        self.send(events.Key(key, key if len(key) == 1 else None), time)

    def send_click(self, x, y, time=0):
        for kind in (events.MouseDown, events.MouseUp):
            self.send(kind(None, x, y, 0, 0, 1, False, False, False), time)

    def find(self, phrase):
        y, line = next((y, line) for y, line in enumerate(self.lines) if phrase in line)
        return cell_len(line[: line.index(phrase)]), y

    async def play(self, keys):
        """Press each key once the board takes moves."""
        for key in keys:
            await eventually(lambda: self.app.page.board.scene.cursor)
            await self.press(key)

    async def paste(self, text):
        await eventually(lambda: self.app.focused)
        self.app.post_message(events.Paste(text))
        await eventually(lambda: self.app.focused.value)
        await self.press("enter")

    async def click(self, phrase):
        """Click on the first place where the phrase is."""
        await self.sees(unlabelled(phrase))
        await self.pilot.click(offset=self.find(phrase))

    async def click_cell(self, x, y, button=1):
        board = self.app.page.board
        await eventually(lambda: board.scene.cursor)
        await self.pilot.click(board, offset=board.point_of((x, y)), button=button)

    async def start(self, mode, *choices):
        """From the menu to a game, by clicking on each choice."""
        for phrase in (mode, *choices):
            await self.click(phrase)
        await self.sees("Choose", "Game")
        await self.press("enter")

    async def scroll_to_the_plugins(self):
        """At 24 rows the built-in variants fill the list."""
        await self.sees("Choose", "Game")
        await self.press("end")

    def struck(self):
        """The cells that are drawn in the colour of a winning line."""
        board = self.app.page.board
        points = {
            (x, y): board.region.offset + board.point_of((x, y))
            for y, row in enumerate(board.scene.rows)
            for x in range(len(row))
        }
        style_at = self.app.screen.get_style_at
        return {cell for cell, at in points.items() if style_at(*at).bgcolor.name == STRIKE}
