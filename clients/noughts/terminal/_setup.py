"""Choosing a game. The variants and the levels are whatever the server's catalogue lists."""

from functools import partial
from typing import Any, Literal, NamedTuple

from rich.text import Text
from textual import events as ui
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from noughts.protocol.events import Mode
from noughts.sdk import TimeControl
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._catalog import menu_titles
from noughts.terminal._keys import Key
from noughts.terminal._label import Label
from noughts.terminal._named_list import NamedList
from noughts.terminal._page import Page
from noughts.terminal._practice import practise
from noughts.terminal._seek import Seek
from noughts.terminal._unfinished import with_room
from noughts.terminal._words import clock_terms, side_name

_FORMS = {
    "engine": ("Play the computer", "Start", ("Game", "Level", "You play")),
    "self": ("Two players", "Start", ("Game",)),
    "friend": ("Invite a friend", "Get the link", ("Game", "Clock", "You play", "Watchers")),
    "match": ("Play online", "Find an opponent", ("Game", "Clock")),
    "challenge": ("Challenge", "Send it", ("Game", "Rated", "Clock", "You play")),
}
_CLOCKS = [TimeControl(initial=i, increment=s) for i, s in ((60, 2), (15, 1), (180, 2), (600, 5))]
_WIDTHS = {"Game": "wide", "Level": "widest"}
_MARGINS = 3
"""The padding of an option, and the scroll bar."""
_KEPT_END = 9
_FIRST_LEVEL = 2
"""Levels are listed weakest first, and the third makes a fair first opponent."""


class Choice(NamedTuple):
    title: str
    value: Any


def _named(titles: dict[str, str]) -> list[Choice]:
    return [Choice(title, name) for name, title in titles.items()]


def _shortened(title: str, room: int) -> Text:
    """Cut in the middle, because titles that begin alike mostly differ at the end."""
    text, end = Text(title), Text(title[-_KEPT_END:])
    if text.cell_len <= room or room <= end.cell_len + _KEPT_END:
        return text
    text.truncate(room - end.cell_len, overflow="ellipsis")
    return text + end


class _Column(NamedList):
    def __init__(self, label: str) -> None:
        super().__init__(classes=_WIDTHS.get(label, ""))
        self.border_title = label
        self.choices: list[Choice] = []

    @property
    def value(self) -> Any:
        return self.choices[self.highlighted or 0].value if self.choices else None

    def show(self, choices: list[Choice], preferred: Any) -> None:
        self.choices = choices
        usual = _FIRST_LEVEL if self.border_title == "Level" else 0
        room = self.size.width - _MARGINS
        titles = {repr(choice.value): _shortened(choice.title, room) for choice in choices}
        self.offer(titles, repr(preferred), usual)
        scrolls = 0 < self.size.height < len(choices)
        self.border_subtitle = f"{(self.highlighted or 0) + 1} of {len(choices)}" if scrolls else ""


class Setup(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self, mode: Mode | Literal["challenge"]) -> None:
        super().__init__()
        self._mode = mode
        self.heading, self._verb, labels = _FORMS[mode]
        self._columns = {label: _Column(label) for label in labels}
        self._about = Label()

    def body(self) -> ComposeResult:
        yield Horizontal(*self._columns.values(), id="columns")
        yield VerticalScroll(self._about, id="about", can_focus=False)

    def keys(self) -> list[Key]:
        several = len(self._columns) > 1
        return [
            Key("enter", self._verb, self.doing(self._start)),
            Key("↑↓", "Choose", lambda: None),
            Key("←→", "Column" if several else "", self.focus_next),
            Key("left", "", self.focus_previous),
            Key("right", "", self.focus_next),
            *super().keys(),
        ]

    def draw(self) -> None:
        for label, column in self._columns.items():
            column.show(self.choices(label), self.noughts.chosen.get((self._mode, label), ""))
        if (name := self._columns["Game"].value) is None:
            self._about.show(panel.muted("Whichever game somebody else is waiting for."))
            return
        variant, levels = self.session.variant(name), self._columns.get("Level")
        parts = [
            Text.assemble((f"{engine.title}. ", "bold"), engine.description)
            for engine in self.session.catalog.engines
            if levels and engine.name == levels.value
        ]
        parts += [
            panel.lines(
                Text.assemble((f"{variant.title}. ", "bold"), variant.description),
                panel.muted(variant.rules.replace("\n\n", " ")),
            )
        ]
        self._about.show(Text("\n\n").join(parts))

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)  # The columns have their widths only then.

    def follow_catalog(self) -> None:
        before = [(c, c.choices[c.highlighted or 0]) for c in self._columns.values() if c.choices]
        self.redraw()
        if gone := [choice.title for column, choice in before if column.value != choice.value]:
            self.tell(f"{gone[0]} is no longer on this server.", palette.STRIKE)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_click(self, event: ui.Click) -> None:
        if event.chain == 2 and isinstance(event.widget, _Column):
            self.doing(self._start)()

    def value(self, label: str) -> Any:
        return self._columns[label].value

    def choices(self, label: str) -> list[Choice]:
        catalog, game = self.session.catalog, self._columns["Game"].value
        match label:
            case "Game":
                games = _named(menu_titles(catalog.variants))
                return [*games, Choice("Any game", None)] if self._mode == "match" else games
            case "Level":
                return _named(menu_titles([e for e in catalog.engines if game in e.variants]))
            case "You play":
                sides = (Choice(side_name(self.session.variant(game), s), s) for s in (0, 1))
                return [*sides, Choice("Either", "random")]
            case "Clock":
                clocks = [Choice(clock_terms(c.initial, c.increment), c) for c in _CLOCKS]
                return clocks if self._mode == "match" else [Choice("None", None), *clocks]
            case _:
                return [Choice("Welcome", False), Choice("Private", True)]

    async def _start(self) -> None:
        self.draw()  # The other columns may not have caught up with the game.
        chosen = {label: column.value for label, column in self._columns.items()}
        self.noughts.chosen |= {(self._mode, label): value for label, value in chosen.items()}
        await self.session.need_player()
        await self.begin(chosen)

    async def begin(self, chosen: dict[str, Any]) -> None:
        variant, seat = chosen["Game"], chosen.get("You play", 0)
        if self._mode == "match":
            every = [variant.name for variant in self.session.catalog.variants]
            self.noughts.visit(Seek([variant] if variant else every, chosen["Clock"]))
        elif self._mode == "friend":
            clock, private = chosen["Clock"], chosen["Watchers"]
            create = self.session.client.create
            invite = partial(create, variant, seat=seat, clock=clock, private=private)
            self.noughts.open(await with_room(self, invite))
        elif self._mode == "engine" and chosen["Level"] is None:
            self.tell("No installed level plays this game.")
        else:
            self.noughts.open(await practise(self, variant, chosen.get("Level"), seat))
