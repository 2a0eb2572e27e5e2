"""What every screen has: a heading, a row of keys that can also be clicked, and a notice."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol, cast

from rich.text import Text
from textual import events as ui
from textual.app import ComposeResult
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Static
from textual.worker import Worker

from noughts.protocol import NoughtsError, events
from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal._panel import spread
from noughts.terminal._plain import plain
from noughts.terminal._session import Session

_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→"}


class Application(Protocol):
    """What a page may ask of the application, `_app.Noughts`."""

    session: Session
    chosen: dict[tuple[str, str], Any]
    practised: set[str]

    @property
    def page(self) -> "Page": ...

    def visit(self, page: "Page | None" = None) -> None: ...

    def open(self, game: Game) -> None: ...

    def set_up(self, mode: events.Mode) -> None: ...

    def seek_like(self, game: Game) -> None: ...

    async def practise(
        self, variant: str, engine: str | None, seat: int | Literal["random"]
    ) -> Game: ...

    async def follow(self, pasted: str) -> None: ...

    async def become(self, code: str) -> None: ...

    def in_background(self, work: Callable[[], Awaitable[object]]) -> None: ...


def launch(owner: DOMNode, work: Callable[[], Coroutine[None, None, None]], group: str) -> None:
    """Run `work` until its owner closes. Given a coroutine, an early close would be warned of."""
    _: Worker[None] = owner.run_worker(work, group=group)


class Key(NamedTuple):
    """Something that can be done now. Without a `label` it works but is not shown."""

    key: str
    label: str
    do: Callable[[], object]


class Label(Static):
    """Text that is laid out again only when it changes."""

    _shown: Text | None = None

    def show(self, text: Text) -> None:
        if self._shown is None or (text, text.style) != (self._shown, self._shown.style):
            self._shown = text
            self.update(text)


class KeyRow(Label):
    _ends: tuple[tuple[int, Key], ...] = ()

    def offer(self, keys: list[Key]) -> None:
        text, self._ends = Text(no_wrap=True), ()
        for key in filter(lambda key: key.label, keys):
            text.append(_KEY_NAMES.get(key.key, key.key), f"bold {palette.ACCENT}")
            text.append(f" {key.label}  ", palette.MUTED)
            self._ends += ((text.cell_len, key),)
        self.show(text)

    def on_click(self, event: ui.Click) -> None:
        x = event.x - self.gutter.left
        if key := next((key for end, key in self._ends if x < end - 1), None):
            cast(Page, self.screen).press(key)


class Page(Screen[None]):
    """A subclass composes its `body`, lists its `keys`, and `draw`s itself from the session."""

    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self._top, self._notice, self._key_row = Label(id="top"), Label(id="notice"), KeyRow()
        self._composed = False
        self._notice.display = False

    @property
    def noughts(self) -> Application:
        return cast(Application, self.app)

    @property
    def session(self) -> Session:
        return self.noughts.session

    def body(self) -> ComposeResult:
        yield from ()

    def keys(self) -> list[Key]:
        return [Key("escape", "Back", self.close)]

    def draw(self) -> None:
        """Bring the body up to date."""

    def hear(self, event: events.Model) -> None:
        """Called with each event from the server while this is the page in front."""
        self.redraw()

    def compose(self) -> ComposeResult:
        yield self._top
        yield from self.body()
        yield self._notice
        yield self._key_row

    def redraw(self) -> None:
        if not self._composed:
            return
        self.draw()
        client = self.session.client
        left = Text.assemble(
            ("X", f"bold {palette.colour('X')}"),
            ("O", f"bold {palette.colour('O')}"),
            (" Noughts", "bold"),
            (f"  {self.heading}", palette.MUTED),
        )
        right = Text(client.player.name, palette.MUTED)
        if not client.connected:
            right = Text("Reconnecting…", palette.STRIKE)
        self._top.show(spread(left, right, self.app.size.width - 2))
        self._key_row.offer(self.keys())

    def tell(self, message: str, ink: str = palette.BAD) -> None:
        """Show a notice until the next key or click."""
        self._notice.show(Text(plain(message), ink))
        self._notice.display = bool(message)

    def attempt(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work`, unless that of this name is still running, and tell of its failure."""

        async def run() -> None:
            try:
                await work()
            except NoughtsError as error:
                self.tell(str(error))
            self.redraw()

        same = (worker for worker in self.workers if worker.node is self and worker.group == name)
        if all(worker.is_finished or worker.is_cancelled for worker in same):
            launch(self, run, name)

    def doing(self, work: Callable[[], Awaitable[object]]) -> Callable[[], None]:
        """`work` as something for a `Key` to do."""
        return partial(self.attempt, work.__name__, work)

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def press(self, key: Key) -> None:
        if self.app.screen is self:  # Keys typed ahead can reach a page that has just left.
            key.do()
            self.redraw()

    def on_mount(self) -> None:
        self._composed = True
        self.redraw()

    def on_unmount(self) -> None:
        self._composed = False

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_down(self) -> None:
        self.tell("")

    def on_key(self, event: ui.Key) -> None:
        typed = (event.character if event.is_printable and event.character else event.key).lower()
        for key in (*self.keys(), Key("q", "", self.app.exit)):
            if key.key == typed:
                event.stop()
                self.press(key)
                return
