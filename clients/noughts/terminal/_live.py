"""The list of live games, with the board of the one under the cursor."""

from contextlib import aclosing
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from noughts.protocol import events
from noughts.terminal import _panel as panel
from noughts.terminal._drawing import Scene
from noughts.terminal._gallery import Gallery, Tuner
from noughts.terminal._page import Key, Page
from noughts.terminal._picture import Picture
from noughts.terminal._words import occasion

_TV = "tv"


class Live(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._lobby = events.Lobby(page=1, pages=1, total=0, games=())
        self._list = OptionList(id="live")
        self._preview = Picture()

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._preview, classes="split")

    def on_mount(self) -> None:
        self._list_games()
        self._turn_to(1)

    def keys(self) -> list[Key]:
        page, pages = self._lobby.page, self._lobby.pages
        return [
            Key("enter", "Watch", self._list.action_select),
            Key("t", "TV", lambda: self.app.push_screen(Tuner())),
            *([Key("p", "Previous", partial(self._turn_to, page - 1))] if page > 1 else []),
            *([Key("n", "Next page", partial(self._turn_to, page + 1))] if page < pages else []),
            *super().keys(),
        ]

    def draw(self) -> None:
        lobby, chosen = self._lobby, self._list.highlighted_option
        paging = f" · page {lobby.page} of {lobby.pages}" if lobby.pages > 1 else ""
        self.heading = f"Watch · {lobby.total} live{paging}"
        games = [game for game in lobby.games if chosen and chosen.id in (game.game, _TV)]
        self._preview.show(Scene(games[0].rows, games[0].regions) if games else Scene())

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        async def watch() -> None:
            game = await self.session.client.watch(event.option.id or "")
            if game.seat is None:
                self.app.push_screen(Gallery(game))
            else:
                self.noughts.open(game)

        if event.option.id == _TV:
            self.app.push_screen(Tuner())
        else:
            self.attempt("watch", watch)

    def _turn_to(self, page: int) -> None:
        async def follow() -> None:
            async with aclosing(self.session.client.lobby(page)) as pages:
                async for self._lobby in pages:
                    self._list_games()
                    self.redraw()

        self.workers.cancel_group(self, f"page {self._lobby.page}")
        self.attempt(f"page {page}", follow)

    def _list_games(self) -> None:
        before = self._list.highlighted_option
        tv = panel.lines(Text("TV", "bold"), panel.muted("The best live game, and then the next"))
        options = {_TV: tv} | {game.game: self._describe(game) for game in self._lobby.games}
        self._list.set_options(Option(text, id=game) for game, text in options.items())
        self._list.highlighted = next(
            (index for index, game in enumerate(options) if before and game == before.id), 0
        )

    def _describe(self, game: events.Summary) -> Text:
        names = (
            Text.assemble(
                (seat.name, "bold"), panel.muted(f" {seat.rating}" if seat.rating else "")
            )
            for seat in game.seats
            if seat
        )
        facts = [self.session.variant(game.variant).title, occasion(game), f"move {game.moves}"]
        facts += [f"{game.watchers} watching"] if game.watchers else []
        return panel.lines(Text(" vs ").join(names), panel.muted(" · ".join(facts)))
