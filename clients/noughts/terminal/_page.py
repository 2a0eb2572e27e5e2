"""What every screen has: a heading, a row of keys that can also be clicked, and a notice."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, Protocol, cast

from rich.text import Text
from textual import events as ui
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.dom import DOMNode
from textual.screen import Screen
from textual.worker import Worker

from noughts.protocol import NoughtsError, events
from noughts.sdk import Game, SignedOut
from noughts.terminal import _palette as palette
from noughts.terminal._alerts import Alerts
from noughts.terminal._challenge_bar import ChallengeBar
from noughts.terminal._keys import Clicked, Key, KeyRow, key_name
from noughts.terminal._label import Label
from noughts.terminal._name_fitting import labelled
from noughts.terminal._news_bar import NewsBar
from noughts.terminal._panel import spread
from noughts.terminal._plain import plain
from noughts.terminal._preferences import Preferences, Switch
from noughts.terminal._session import Session

_OWN_NAME = 28


class Application(Protocol):
    """What a page may ask of the application, `_app.Noughts`."""

    session: Session
    chosen: dict[tuple[str, str], Any]
    practised: set[str]
    search: list[str]
    preferences: Preferences
    alerts: Alerts

    @property
    def page(self) -> "Page": ...

    def visit(self, page: "Page | None" = None) -> None: ...

    def open(self, game: Game) -> None: ...

    def open_tournament(self, tournament: str) -> None: ...

    def challenge(self, player: events.Player, variant: str) -> None: ...

    def news_keys(self) -> list[Key]: ...

    def answer_keys(self) -> list[Key]: ...

    def quit(self) -> None: ...

    def set_up(self, mode: events.Mode) -> None: ...

    def seek_like(self, game: Game) -> None: ...

    async def follow(self, pasted: str) -> None: ...

    async def become(
        self, *, code: str | None = None, name: str | None = None, password: str | None = None
    ) -> None: ...

    async def start_over(self, news: str) -> None: ...

    def in_background(self, work: Callable[[], Awaitable[object]]) -> None: ...


def launch(owner: DOMNode, work: Callable[[], Coroutine[None, None, None]], group: str) -> None:
    """Run `work` until its owner closes. Given a coroutine, an early close would be warned of."""
    _: Worker[None] = owner.run_worker(work, group=group)


class Page(Screen[None]):
    """A subclass composes its `body`, lists its `keys`, and `draw`s itself from the session."""

    heading = ""
    has_board = False
    """Whether news must keep to one row, so as to cover no cell."""

    def __init__(self) -> None:
        super().__init__()
        self._top, self._notice, self._key_row = Label(id="top"), Label(id="notice"), KeyRow()
        self._news, self._challenge = NewsBar(), ChallengeBar()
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
        """Called with each event from the server, also while another page is in front."""
        if self.is_active:
            self.redraw()

    def follow_catalog(self) -> None:
        """Called when the catalogue has been read again, also while another page is in front."""
        if self.is_active:
            self.redraw()

    def meaning(self, name: str) -> object:
        """What a key does now, so that a double press is not taken for two different things."""
        if any(key.key == name for key in self.noughts.answer_keys()):
            return self.session.client.challenges[0].game
        return next((key.label for key in self.keys() if key.key == name), None)

    def compose(self) -> ComposeResult:
        yield self._top
        yield from self.body()
        yield Vertical(self._news, self._challenge, self._notice, id="notices")
        yield self._key_row

    def redraw(self) -> None:
        # On closing, and on quitting, a page loses its widgets before it is unmounted.
        if not self._composed or self not in self.app.screen_stack or not self.app.is_running:
            return
        self.draw()
        client = self.session.client
        left = Text.assemble(
            ("X", f"bold {palette.colour('X')}"),
            ("O", f"bold {palette.colour('O')}"),
            (" Noughts", "bold"),
            (f"  {self.heading}", palette.MUTED),
        )
        right = Text("Not signed in", palette.MUTED)
        if client.signed_in:
            right = labelled(client.player, palette.MUTED, _OWN_NAME)
        if not client.connected:
            right = Text("Reconnecting…", palette.STRIKE)
        self._top.show(spread(left, right, self.app.size.width - 2))
        self._key_row.offer(self.keys())
        self.show_news()

    def show_news(self) -> None:
        brief = self.has_board
        self._challenge.ask(self.session, self.noughts.answer_keys(), brief=brief)
        unread = [] if brief and self._challenge.display else self.noughts.alerts.unread
        self._news.show(unread, self.noughts.news_keys(), brief=brief)

    def toggle(self, switch: Switch) -> None:
        try:
            self.noughts.preferences.toggle(switch)
        except OSError as error:
            self.tell(f"This cannot be saved for next time: {error.strerror}.")

    def tell(self, message: str, ink: str = palette.BAD) -> None:
        """Show a notice until the next key or click."""
        self._notice.show(Text(plain(message), ink))
        self._notice.display = bool(message)

    def attempt(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work`, unless that of this name is still running, and tell of its failure."""

        async def run() -> None:
            try:
                await self.session.with_player(work)
            except SignedOut as error:
                self.tell(
                    f'{error} See "You" in the menu.' if error.cause == "revoked" else str(error)
                )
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

    def on_clicked(self, message: Clicked) -> None:
        self.press(message.key)

    def on_key(self, event: ui.Key) -> None:
        everywhere = (*self.noughts.news_keys(), *self.noughts.answer_keys())
        for key in (*self.keys(), *everywhere, Key("q", "", self.noughts.quit)):
            if key.key == key_name(event):
                event.stop()
                self.press(key)
                return
