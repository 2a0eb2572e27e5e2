"""Watching: one game, or TV."""

from contextlib import aclosing
from dataclasses import replace

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from noughts.sdk import Game
from noughts.terminal import _panel as panel
from noughts.terminal._page import Key, Page
from noughts.terminal._table import Table
from noughts.terminal._words import Telling


class Gallery(Table):
    """Somebody else's game, with the value of its position where the server gives one."""

    @property
    def telling(self) -> Telling:
        """Told as to a stranger, also when TV shows a game of the viewer's own."""
        return replace(super().telling, me=None)

    @property
    def takes_moves(self) -> bool:
        return False

    def remark(self) -> Text | None:
        value, state = self.game.value, self.game.state
        if not value or state.status != "playing":
            return None
        forecast = self.telling.forecast(value) if value.seq == state.seq else "…"
        return panel.lines(panel.muted("With best play"), forecast)

    def keys(self) -> list[Key]:
        rematch = [Key("n", "Watch the rematch", self.doing(self._watch_rematch))]
        return [*(rematch if self.game.state.next else []), *super().keys()]

    def leave(self) -> None:
        self.noughts.in_background(self.game.unwatch)
        self.close()

    async def _watch_rematch(self) -> None:
        if following := self.game.state.next:
            self.game = await self.session.client.watch(following)


class Tv(Gallery):
    """Stands on the `Tuner`, which changes its game."""

    def __init__(self, game: Game, tuner: "Tuner") -> None:
        super().__init__(game)
        self._tuner = tuner

    def keys(self) -> list[Key]:
        return Table.keys(self)  # TV moves on by itself.

    def draw(self) -> None:
        super().draw()
        self.heading = f"TV · {self.heading}"

    def leave(self) -> None:
        self.close()
        self._tuner.close()


class Tuner(Page):
    """Holds the subscription to TV, and is seen only until the first game comes on."""

    heading = "TV"

    def body(self) -> ComposeResult:
        with Container(classes="middle"):
            yield Static("Looking for a game to show…", classes="card")

    def on_mount(self) -> None:
        self.attempt("tv", self._follow)

    async def _follow(self) -> None:
        tv = None
        async with aclosing(self.session.client.tv()) as games:
            async for game in games:
                if tv is None:
                    self.app.push_screen(tv := Tv(game, self))
                tv.game = game
                tv.redraw()
