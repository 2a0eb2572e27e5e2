"""A page that lists what the server has to be asked for again and again."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from noughts.protocol import events
from noughts.sdk import Connectivity
from noughts.terminal._label import Label
from noughts.terminal._named_list import NamedList
from noughts.terminal._page import Page

_ASK_EVERY = 10
"""Seconds. A class shares one address, and so one limit on these requests."""
_MARGINS = 5


class Listing(Page):
    """A subclass `read`s its list, and gives its `rows` and what to say `about` the chosen one."""

    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self.list, self._about = NamedList(), Label(id="chosen")

    async def read(self) -> None:
        raise NotImplementedError

    def rows(self, width: int) -> dict[str, Text]:
        raise NotImplementedError

    def about(self) -> Text:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Vertical(self.list, self._about, id="listing")

    def draw(self) -> None:
        self.list.offer(self.rows(min(self.app.size.width, 100) - _MARGINS))
        self.set_class(not self.list.option_count, "empty")
        self._about.show(self.about())

    def hear(self, event: events.Model) -> None:
        if isinstance(event, Connectivity):
            self._ask()
        super().hear(event)

    def on_mount(self) -> None:
        self.set_interval(_ASK_EVERY, self._ask)

    def on_screen_resume(self) -> None:
        self._ask()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        for key in self.keys():
            if key.key == "enter":
                self.press(key)

    def _ask(self) -> None:
        if self.app.screen is self and self.session.client.connected:
            self.attempt("read", self.read)
