"""A page that lists things to do, each with a key, beside a board."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from noughts.sdk import Game
from noughts.terminal import _panel as panel
from noughts.terminal._keys import Key, key_face
from noughts.terminal._name_fitting import cut
from noughts.terminal._page import Page
from noughts.terminal._picture import Picture
from noughts.terminal._scene import Scene

_WIDTH = 30
"""Of an item, beside the scroll bar."""
_EMBLEM = Scene(("O.X", ".XO", "X.O"), line=frozenset({(0, 2), (1, 1), (2, 0)}))


class Item(NamedTuple):
    key: str
    title: str
    detail: str
    do: Callable[[], object]
    game: Game | None = None

    @property
    def name(self) -> str:
        """What it is known by while its words and its place change."""
        return self.game.id if self.game else self.key


class Choices(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._list = OptionList(id="menu")
        self._picture = Picture(_EMBLEM)
        self._items: list[Item] = []

    @property
    def chosen(self) -> Item | None:
        return None if (place := self._list.highlighted) is None else self._items[place]

    def items(self) -> list[Item]:
        raise NotImplementedError

    def beside(self) -> ComposeResult:
        yield self._picture

    def body(self) -> ComposeResult:
        with Horizontal(classes="split"):
            yield self._list
            yield from self.beside()

    def keys(self) -> list[Key]:
        shortcuts = (Key(item.key, "", item.do) for item in self._items if item.key)
        return [Key("enter", "Choose", self._choose), *shortcuts]

    def draw(self) -> None:
        before, chosen, self._items = self._items, self.chosen, self.items()
        if [(i.name, *i[:3]) for i in before] != [(i.name, *i[:3]) for i in self._items]:
            self._list.set_options(Option(_describe(item)) for item in self._items)
            # The cursor stays on its item. If that has gone, Enter must not choose another.
            same = (n for n, item in enumerate(self._items) if chosen and item.name == chosen.name)
            self._list.highlighted = next(same, None) if before else 0
        game = self.chosen.game if self.chosen else None
        self._picture.show(Scene.of(game.state) if game else _EMBLEM)

    def on_screen_resume(self) -> None:
        if self._items and self.chosen is None:
            self._list.highlighted = 0

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self and event.option_index < len(self._items):
            self._items[event.option_index].do()
            self.redraw()

    def _choose(self) -> None:
        if self.chosen:
            self.chosen.do()


def _describe(item: Item) -> Text:
    title = Text.assemble(key_face(item.key or " "), (f"  {item.title}", "bold"))
    detail = panel.muted(f"   {item.detail}")
    detail = cut(detail, _WIDTH) if "#" in item.detail else detail  # The list would cut off a tag.
    return panel.lines(title, detail if item.detail else None)
