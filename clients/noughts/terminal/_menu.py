"""The first page, and the one about yourself."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Note, Prompt
from noughts.terminal._drawing import Scene
from noughts.terminal._live import Live
from noughts.terminal._page import Key, Page
from noughts.terminal._picture import Picture
from noughts.terminal._words import Telling

_EMBLEM = Scene(("O.X", ".XO", "X.O"), line=frozenset({(0, 2), (1, 1), (2, 0)}))


class _Item(NamedTuple):
    key: str
    title: str
    detail: str
    do: Callable[[], object]
    game: Game | None = None


class _List(Page):
    """Things to do, each with a key, beside a board."""

    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._list = OptionList(id="menu")
        self._picture = Picture(_EMBLEM)
        self._items: list[_Item] = []

    def items(self) -> list[_Item]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._picture, classes="split")

    def keys(self) -> list[Key]:
        shortcuts = (Key(item.key, "", item.do) for item in self._items)
        return [Key("enter", "Choose", self._list.action_select), *shortcuts]

    def draw(self) -> None:
        before, self._items = self._items, self.items()
        if [item[:3] for item in before] != [item[:3] for item in self._items]:
            place = self._list.highlighted if len(before) == len(self._items) else 0
            self._list.set_options(Option(_describe(item)) for item in self._items)
            self._list.highlighted = place
        game = self._items[self._list.highlighted or 0].game
        self._picture.show(Scene(game.state.rows, game.state.regions) if game else _EMBLEM)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self and event.option_index < len(self._items):
            self._items[event.option_index].do()


class Menu(_List):
    def keys(self) -> list[Key]:
        return [*super().keys(), Key("q", "Quit", self.app.exit)]

    def items(self) -> list[_Item]:
        venue, set_up, visit = self.session.venue, self.noughts.set_up, self.noughts.visit
        self.heading = venue.site if "://" in venue.key else "On this computer"
        games = self.session.unfinished()
        return [
            *(self._resume(game, "" if index else "r") for index, game in enumerate(games)),
            _Item("c", "Play the computer", "With hints and undo", partial(set_up, "engine")),
            _Item("t", "Two players", "Take turns on this screen", partial(set_up, "self")),
            _Item("i", "Invite a friend", "Get a link to send", partial(set_up, "friend")),
            _Item("j", "Join a friend", "Paste a link or a code", self._join),
            _Item("o", "Play online", "Rated, against the clock", partial(set_up, "match")),
            _Item("w", "Watch", "TV and live games", lambda: visit(Live())),
            _Item("y", "You", "Your name and other devices", lambda: visit(You())),
        ]

    def _resume(self, game: Game, key: str) -> _Item:
        telling = Telling(game.state, self.session.variant(game.state.variant), game.seat)
        title = f"Resume {telling.variant.title}"
        return _Item(key, title, telling.headline(), partial(self.noughts.open, game), game)

    def _join(self) -> None:
        detail = "Paste an invite's link or code, or the link to a game to watch."
        self.noughts.visit(Prompt("Join a friend", detail, self.noughts.follow))


class You(_List):
    heading = "You"

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("escape", "Back", self.close)]

    def items(self) -> list[_Item]:
        return [
            _Item("n", "Change your name", self.session.client.player.name, self._rename),
            _Item(
                "g", "Get a transfer code", "To be you on another device", self.doing(self._code)
            ),
            _Item("e", "Enter a transfer code", "From your other device", self._enter_code),
        ]

    def _rename(self) -> None:
        client, detail = self.session.client, "Opponents and watchers see it from your next game."
        self.app.push_screen(Prompt("Your name", detail, client.rename, client.player.name))

    async def _code(self) -> None:
        transfer = await self.session.client.transfer()
        detail = (
            f"Enter it on your other device, at {self.session.venue.site}. It works once, for "
            f"{transfer.seconds / 60:g} minutes. Whoever enters it can play as you."
        )
        code = Text.assemble((transfer.code, f"bold {palette.ACCENT}"), "\n\n", detail)
        self.app.push_screen(Note("Your transfer code", code))

    def _enter_code(self) -> None:
        name = self.session.client.player.name
        detail = f"This computer then plays as that player, and no longer as {name}."
        self.app.push_screen(Prompt("Enter a transfer code", detail, self.noughts.become))


def _describe(item: _Item) -> Text:
    title = Text.assemble((f"{item.key or ' '}  ", f"bold {palette.ACCENT}"), (item.title, "bold"))
    return panel.lines(title, panel.muted(f"   {item.detail}"))
