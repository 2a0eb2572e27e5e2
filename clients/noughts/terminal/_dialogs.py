"""Pages that ask one thing or say one thing."""

from collections.abc import Awaitable, Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static

from noughts.terminal._page import Key, KeyRow, Page
from noughts.terminal._plain import plain


class Note(Page):
    """Something to read."""

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__()
        self.heading, self._words = heading, text

    def body(self) -> ComposeResult:
        yield Container(VerticalScroll(*self.card(), classes="card"), classes="middle")

    def card(self) -> ComposeResult:
        yield Static(Text(self.heading), classes="title")
        yield Static(self._words)

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("enter", "", self.close)]


class Confirm(Note):
    """A question before something that cannot be taken back."""

    def __init__(self, question: str, detail: str, yes: str, then: Callable[[], object]) -> None:
        super().__init__(question, Text(detail))
        self._answers = KeyRow()
        self._yes, self._then = yes, then

    def card(self) -> ComposeResult:
        yield from super().card()
        yield self._answers

    def draw(self) -> None:
        self._answers.offer(self.keys())

    def keys(self) -> list[Key]:
        return [
            Key("y", self._yes, self._agree),
            Key("n", "No", self.close),
            Key("escape", "", self.close),
        ]

    def _agree(self) -> None:
        if self.app.screen is self:
            self.close()
            self._then()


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
