"""Pages that ask one thing or say one thing."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, OptionList, Static

from noughts.terminal._keys import Key, KeyRow, key_face
from noughts.terminal._label import Label
from noughts.terminal._name_fitting import cut
from noughts.terminal._named_list import NamedList
from noughts.terminal._page import Page
from noughts.terminal._plain import plain

_PICK_WIDTH = 63


class Note(Page):
    """Something to read."""

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__()
        self.heading, self._words = heading, Label(text)

    def body(self) -> ComposeResult:
        yield Container(VerticalScroll(*self.card(), classes="card"), classes="middle")

    def card(self) -> ComposeResult:
        yield Static(Text(self.heading), classes="title")
        yield self._words

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("enter", "", self.close)]


class Confirm(Note):
    """A question before something that cannot be taken back.

    Once `overtaken` gives a sentence, there is nothing left to agree to. The page then shows that
    and stays, because the answer that is on its way must not reach the page below.
    """

    def __init__(
        self,
        question: str,
        detail: str,
        yes: str,
        then: Callable[[], object],
        overtaken: Callable[[], str] = str,
    ) -> None:
        super().__init__(question, Text(detail))
        self._answers = KeyRow()
        self._yes, self._then, self._overtaken = yes, then, overtaken
        self.closed = asyncio.Event()

    def card(self) -> ComposeResult:
        yield from super().card()
        yield self._answers

    def draw(self) -> None:
        if sentence := self._overtaken():
            self._words.show(Text(sentence))
        self._answers.offer(self.keys())

    def keys(self) -> list[Key]:
        if self._overtaken():
            return [*super().keys(), Key("y", "", self.close), Key("n", "", self.close)]
        return [
            Key("y", self._yes, self._agree),
            Key("n", "No", self.close),
            Key("escape", "", self.close),
        ]

    def on_unmount(self) -> None:
        self.closed.set()

    def _agree(self) -> None:
        if self.app.screen is self:
            self.close()
            self._then()


async def ask(page: Page, question: str, detail: str, yes: str) -> bool:
    """Put a question over `page`, and wait for its answer."""
    agreed = asyncio.Event()
    page.app.push_screen(confirm := Confirm(question, detail, yes, agreed.set))
    await confirm.closed.wait()
    return agreed.is_set()


class Offered(NamedTuple):
    name: str
    """What it is known by while its title and its place change."""
    title: str
    do: Callable[[], object]


class Pick(Page):
    """One of a list that may change, by its number or with the cursor. `more` are further keys."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, heading: str, options: Callable[[], Sequence[Offered]], *more: Key) -> None:
        super().__init__()
        self.heading, self._read, self._more = heading, options, more
        self._list = NamedList(id="pick")
        self._numbers = {option.name: str(n) for n, option in enumerate(options()[:9], start=1)}
        """Given once, so that a number never comes to mean something else."""
        self._options: list[Key] = []

    def draw(self) -> None:
        keys = {o.name: Key(self._numbers.get(o.name, " "), o.title, o.do) for o in self._read()}
        self._options = list(keys.values())
        rows = {name: Text.assemble(key_face(k.key), f"  {k.label}") for name, k in keys.items()}
        self._list.offer({name: cut(row, _PICK_WIDTH) for name, row in rows.items()})

    def body(self) -> ComposeResult:
        with Container(classes="middle"), Container(classes="card"):
            yield Static(Text(self.heading), classes="title")
            yield self._list

    def keys(self) -> list[Key]:
        numbered = (key._replace(label="") for key in self._options if key.key.strip())
        keys = (key._replace(do=partial(self._do, key)) for key in (*numbered, *self._more))
        return [*keys, *super().keys()]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._options):
            self._do(self._options[event.option_index])

    def _do(self, key: Key) -> None:
        if self.app.screen is self:
            self.close()
            key.do()


class Prompt(Page):
    """A line to type or paste. It stays open, with the reason, if `use` raises."""

    AUTO_FOCUS = "Input"

    def __init__(
        self, heading: str, detail: str, use: Callable[[str], Awaitable[object]], value: str = ""
    ) -> None:
        super().__init__()
        self.heading, self._detail, self._use = heading, detail, use
        self._input = Input(value, max_length=2000)
        self._input.cursor_blink = False

    def body(self) -> ComposeResult:
        with Container(classes="middle"), Container(classes="card"):
            yield Static(Text(self.heading), classes="title")
            yield Static(Text(self._detail))
            yield self._input

    def keys(self) -> list[Key]:
        return [Key("enter", "OK", self.doing(self._submit)), Key("escape", "Cancel", self.close)]

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != plain(event.value):
            self._input.value = plain(event.value)

    async def _submit(self) -> None:
        if typed := self._input.value.strip():
            await self._use(typed)
            self.close()
