"""A page that asks for a few lines, some of them passwords."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static

from noughts.terminal._keys import Key
from noughts.terminal._page import Page
from noughts.terminal._plain import plain

_LONGEST = 512


class Field(NamedTuple):
    label: str
    is_secret: bool = False
    value: str = ""


class Form(Page):
    """`use` gets each field's text. The page stays open, with the reason, if that raises."""

    AUTO_FOCUS = ".first"

    def __init__(
        self,
        heading: str,
        detail: str,
        fields: list[Field],
        use: Callable[..., Awaitable[object]],
        first: int = 0,
    ) -> None:
        """The cursor starts in the field numbered `first`."""
        super().__init__()
        self.heading, self._detail, self._use = heading, detail, use
        self._inputs = [Input(f.value, password=f.is_secret, max_length=_LONGEST) for f in fields]
        for line, field in zip(self._inputs, fields, strict=True):
            line.cursor_blink, line.border_title = False, field.label
        self._inputs[first].add_class("first")

    def body(self) -> ComposeResult:
        with Container(classes="middle"), VerticalScroll(classes="card form", can_focus=False):
            yield Static(Text(self.heading), classes="title")
            yield Static(Text(self._detail), classes="title detail")
            yield from self._inputs

    def keys(self) -> list[Key]:
        enter = Key("enter", "OK", self.doing(self._submit))
        if self.focused is not self._inputs[-1]:
            enter = Key("enter", "Next", self.focus_next)
        return [
            enter,
            Key("up", "", self.focus_previous),
            Key("down", "", self.focus_next),
            Key("escape", "Cancel", self.close),
        ]

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_input_changed(self, event: Input.Changed) -> None:
        if not event.input.password and event.value != plain(event.value):
            event.input.value = plain(event.value)

    async def _submit(self) -> None:
        if empty := next((line for line in self._inputs if not line.value.strip()), None):
            self.set_focus(empty)
            return
        try:
            await self._use(*(line.value for line in self._inputs))
        finally:
            self._inputs[-1].select_all()  # What is typed next replaces what cannot be seen.
        self.close()
