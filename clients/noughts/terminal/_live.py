"""The list of live games, with the board of the one under the cursor."""

from contextlib import aclosing
from functools import partial
from typing import Literal

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from noughts.protocol import events
from noughts.terminal import _panel as panel
from noughts.terminal._gallery import Tuner, challenge_keys, pick_variant, watch_over
from noughts.terminal._keys import Key
from noughts.terminal._name_fitting import labelled
from noughts.terminal._names import called
from noughts.terminal._page import Page
from noughts.terminal._picture import Picture
from noughts.terminal._scene import Scene
from noughts.terminal._slots import Slot, Slots
from noughts.terminal._words import occasion

_TV = "tv"
_ROWS = 100
_NAMES_WIDTH = 37
"""For both players of a game, with their labels and ratings."""
_Kind = Literal["people", "ais"] | None
_KINDS: dict[_Kind, str] = {None: "Everyone", "people": "People", "ais": "Computers"}


class Live(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._lobby = events.Lobby(page=1, pages=1, total=0, games=())
        self._list = OptionList(id="live")
        self._preview = Picture()
        self._slots = Slots[events.Summary](_ROWS)
        self._listed: dict[str, Text] = {}
        self._variant: str | None = None
        self._kind: _Kind = None

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._preview, classes="split")

    def on_mount(self) -> None:
        self._list_games()
        self._turn_to(1)
        self.set_interval(1, self._list_games)

    def keys(self) -> list[Key]:
        page, pages = self._lobby.page, self._lobby.pages
        chosen = self._list.highlighted_option
        games = [row.item for row in self._slots.rows if chosen and row.key == chosen.id]
        return [
            Key("enter", "Watch", self._list.action_select),
            Key("t", "TV", lambda: self.app.push_screen(Tuner())),
            Key("g", "Game", partial(pick_variant, self, self._filter_variant)),
            Key("w", "Who plays", self._filter_kind),
            *(challenge_keys(self, games[0]) if games else []),
            *([Key("p", "Prev", partial(self._turn_to, page - 1))] if page > 1 else []),
            *([Key("n", "Next", partial(self._turn_to, page + 1))] if page < pages else []),
            *super().keys(),
        ]

    def draw(self) -> None:
        lobby, chosen = self._lobby, self._list.highlighted_option
        paging = f" · page {lobby.page} of {lobby.pages}" if lobby.pages > 1 else ""
        filters = [self.session.variant(self._variant).title] if self._variant else []
        filters += [_KINDS[self._kind]] if self._kind else []
        self.heading = " · ".join(["Watch", *filters, f"{lobby.total} live{paging}"])
        listed = (*lobby.games, *(row.item for row in self._slots.rows))
        games = [game for game in listed if chosen and chosen.id in (game.game, _TV)]
        self._preview.show(Scene.of(games[0]) if games else Scene())

    def follow_catalog(self) -> None:
        self._list_games()
        super().follow_catalog()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id == _TV:
            self.app.push_screen(Tuner())
        else:
            self.attempt("watch", partial(watch_over, self, event.option.id or ""))

    def _filter_variant(self, variant: str | None) -> None:
        self._variant = variant
        self._turn_to(1)

    def _filter_kind(self) -> None:
        kinds = list(_KINDS)
        self._kind = kinds[(kinds.index(self._kind) + 1) % len(kinds)]
        self._turn_to(1)

    def _turn_to(self, page: int) -> None:
        async def follow() -> None:
            lobby = self.session.client.lobby(page, variant=self._variant, kind=self._kind)
            slots = Slots[events.Summary](_ROWS)
            async with aclosing(lobby) as pages:
                async for self._lobby in pages:
                    self._slots = slots
                    self._list_games()
                    self.redraw()

        self.workers.cancel_group(self, "lobby")
        self.attempt("lobby", follow)

    def _list_games(self) -> None:
        listed = {row.key for row in self._slots.rows}
        kept = (game for game in self._lobby.displaced if game.game in listed)
        self._slots.update({game.game: game for game in (*self._lobby.games, *kept)})
        tv = panel.lines(Text("TV", "bold"), panel.muted("The best live game, and then the next"))
        options = {_TV: tv} | {row.item.game: self._describe(row) for row in self._slots.rows}
        before, self._listed = self._listed, options
        if list(before) == list(options):
            for game, text in options.items():
                if text != before[game]:
                    self._list.replace_option_prompt(game, text)
            return
        chosen = self._list.highlighted_option
        self._list.set_options(Option(text, id=game) for game, text in options.items())
        same = (index for index, game in enumerate(options) if chosen and game == chosen.id)
        self._list.highlighted = next(same, None) if before else 0

    def _describe(self, row: Slot[events.Summary]) -> Text:
        game = row.item
        seats = [seat for seat in game.seats if seat]
        names = (_seat(seat, other) for seat, other in zip(seats, seats[::-1], strict=True))
        facts = [self.session.variant(game.variant).title, occasion(game), f"move {game.moves}"]
        facts += [f"{game.watchers} watching"] if game.watchers else []
        facts = [facts[0], "no longer live"] if row.is_gone else facts
        return panel.lines(Text(" vs ").join(names), panel.muted(" · ".join(facts)))


def _seat(seat: events.Seat, other: events.Seat) -> Text:
    """It has half of the row, and whatever the `other` leaves of theirs."""
    rating, theirs = (f" {one.rating}" if one.rating else "" for one in (seat, other))
    room = max(_NAMES_WIDTH // 2, _NAMES_WIDTH - cell_len(called(other) + theirs)) - len(rating)
    return labelled(seat, "bold", min(room, cell_len(called(seat)))) + panel.muted(rating)
