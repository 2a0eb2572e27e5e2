"""The application: it owns the session, passes on its events, and moves between pages."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events as ui
from textual.app import App
from textual.binding import Binding, BindingType

from noughts.protocol import NoughtsError, events
from noughts.sdk import Game, SignedOut, TimeControl
from noughts.terminal import _palette as palette
from noughts.terminal._account import sign_in_form
from noughts.terminal._address import Link
from noughts.terminal._alerts import Alerts
from noughts.terminal._bots import Bots
from noughts.terminal._challenge import set_up_challenge
from noughts.terminal._contest import Contest
from noughts.terminal._following import Reached
from noughts.terminal._gallery import Gallery, Tuner
from noughts.terminal._identity import Identity
from noughts.terminal._keys import Key
from noughts.terminal._live import Live
from noughts.terminal._menu import Menu
from noughts.terminal._names import called
from noughts.terminal._news import is_practice, result
from noughts.terminal._news_keys import answer_keys, news_keys
from noughts.terminal._page import Application, Page, launch
from noughts.terminal._practice import Practice
from noughts.terminal._preferences import Preferences
from noughts.terminal._quitting import Quitting, quitting_costs
from noughts.terminal._repeats import Repeats
from noughts.terminal._seek import Seek
from noughts.terminal._session import Session
from noughts.terminal._setup import Setup
from noughts.terminal._standings import Standings
from noughts.terminal._title import Title
from noughts.terminal._tournament_game import TournamentGame, due_game
from noughts.terminal._tournaments import Tournaments
from noughts.terminal._unfinished import with_room

_FORGOTTEN = "This server did not know your saved identity, so you are a new player on it."
_ABOVE_MENU = 2
_PAGES: dict[str, Callable[[], Page]] = {"tournaments": Tournaments, "bots": Bots}


class Noughts(App[str]):
    """Opens on `start`, which is from `Session.follow`; by default on what is to be resumed.

    It returns a message if it had to stop. Close `session` afterwards: it may be another by then.
    """

    TITLE = "Noughts"
    CSS_PATH = "_app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, session: Session, start: Game | Reached | str = "") -> None:
        super().__init__()
        self.session = session
        self.chosen: dict[tuple[str, str], Any] = {}
        """The last choice in each column of each kind of `Setup`."""
        self.practised: set[str] = set()
        """The computer and one-screen games that were opened here."""
        self.search: list[str] = []
        """The variants of the last search for an opponent."""
        self.preferences = Preferences(saved=session.identity is not None)
        self.alerts = Alerts(session, self.preferences, self._ring)
        self._window_title = Title(self._write)
        self._repeats = Repeats()
        self._opening = start
        self._is_untouched = True
        self.register_theme(palette.THEME)
        self.theme = palette.THEME.name

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    def on_mount(self) -> None:
        self.push_screen(Menu())
        self._listen()
        self._begin(self._opening)
        # Events are not enough: the player may walk out of the game that held one back.
        self.set_interval(0.5, self._take_to_game)
        self.set_interval(1, self._expire_announcement)

    def on_unmount(self) -> None:
        self._window_title.restore()

    async def on_event(self, event: ui.Event) -> None:
        is_input = isinstance(event, ui.Key | ui.MouseDown | ui.MouseUp) and not event.is_forwarded
        if is_input and self.screen_stack and isinstance(self.screen, Page):
            if self._repeats.is_stray(event, self.screen):
                return
            if isinstance(event, ui.Key):
                self.screen.tell("")
            self._is_untouched = False
            self.alerts.attend()
            self._window_title.show(self.alerts.title())
        await super().on_event(event)

    async def action_quit(self) -> None:
        self.quit()

    def quit(self) -> None:
        """Ask first if something would be lost. Ctrl-C at that question quits."""
        if not isinstance(self.screen, Quitting) and (costs := quitting_costs(self.session)):
            self.push_screen(Quitting(costs, self.exit))
        else:
            self.exit()

    def news_keys(self) -> list[Key]:
        return news_keys(self.page)

    def answer_keys(self) -> list[Key]:
        return answer_keys(self.page)

    def visit(self, page: Page | None = None) -> None:
        """Show a page in place of all but the menu."""
        while len(self.screen_stack) > _ABOVE_MENU:
            self.pop_screen()
        if page:
            self.push_screen(page)

    def open(self, game: Game) -> None:
        if game.seat is None:
            self.visit(Gallery(game))
        elif game.state.tournament:
            self.visit(TournamentGame(game))
        else:
            self.visit(Practice(game) if is_practice(game.state) else Contest(game))

    def open_tournament(self, tournament: str) -> None:
        self.visit(Standings(tournament))

    def challenge(self, player: events.Player, variant: str) -> None:
        self.page.attempt("challenge", partial(set_up_challenge, self.page, player, variant))

    def set_up(self, mode: events.Mode) -> None:
        self.visit(Setup(mode))

    def seek_like(self, game: Game) -> None:
        clock = game.state.clock
        assert clock is not None, "a matchmade game has a clock"
        control = TimeControl(initial=clock.initial, increment=clock.increment)
        variant = game.state.variant
        self.visit(Seek(self.search if variant in self.search else [variant], control))

    async def follow(self, pasted: str) -> None:
        """Go where a link or a code leads, which may be another server."""
        link, session = await Link.read(pasted).located(), self.session
        if link.venue and not link.venue.is_same(session.venue):
            identity = session.identity and Identity(link.venue.key)
            session = await Session.open(link.venue, identity)
        try:
            follow = partial(session.follow, link)
            joining = partial(with_room, self.page, follow) if session is self.session else follow
            start = await joining()
        except BaseException:
            if session is not self.session:
                await session.close()
            raise
        self._change_to(session, start)

    async def become(
        self, *, code: str | None = None, name: str | None = None, password: str | None = None
    ) -> None:
        """Sign in with a transfer code or a password, and be that player from now on."""
        session = await self.session.switch(code=code and code[:512], name=name, password=password)
        self._change_to(session, "")
        self.page.tell(f"You are now {called(session.client.player)}.", palette.GOOD)

    async def start_over(self, news: str) -> None:
        """The player has gone. Go on as the guest who was saved before them, or with no player."""
        session = await Session.open(self.session.venue, self.session.identity, needs_player=False)
        session.alone = self.session.alone
        self._change_to(session, "")
        now = f" You are now {called(session.client.player)}." if session.me else ""
        if not session.signed_out:  # Then the form to sign in says it.
            self.page.tell(news + now, palette.STRIKE)

    def in_background(self, work: Callable[[], Awaitable[object]]) -> None:
        """Tidy up after a page that is closing, where a failure would harm nobody."""

        async def run() -> None:
            with suppress(NoughtsError):
                await work()

        launch(self, run, "tidying")

    def _ring(self) -> None:
        if self.preferences.is_on("bell"):
            self.bell()

    def _write(self, sequence: str) -> None:
        # Textual has no call for the title. This is how it rings the bell.
        if self._driver and not self.is_headless:
            self._driver.write(sequence)

    def _change_to(self, session: Session, start: Game | Reached | str) -> None:
        if session is not self.session:
            self.in_background(self.session.close)
            self.session, self.alerts = session, Alerts(session, self.preferences, self._ring)
            self._listen()
        self._begin(start)

    def _pass_on(self, event: events.Model) -> None:
        self.alerts.hear(event)
        pages = [page for page in self.screen_stack if isinstance(page, Page)]
        for page in pages:
            page.hear(event)
        if pages:
            pages[-1].show_news()
            self._resume_tournament()
            self._take_to_game()
        self._window_title.show(self.alerts.title())

    def _take_to_game(self) -> None:
        """Open a tournament's game from any page, and carry over the result that it covers."""
        if not self.screen_stack or not (game := due_game(self, self.session)):
            return
        left = self.page
        self.open(game)
        self._repeats.interrupt()
        if isinstance(left, Contest) and left.game.state.outcome and all(left.game.state.seats):
            ended = result(left.game.state, left.game.seat or 0, left.telling.variant.title)
            self.alerts.see(left.game.id)
            self.page.tell(ended, palette.MUTED)

    def _follow_catalog(self) -> None:
        for page in self.screen_stack:
            if isinstance(page, Page):
                page.follow_catalog()

    def _listen(self) -> None:
        session, feed = self.session, self.session.client.events()

        async def relay() -> None:
            try:
                async for event in feed:
                    session.note_arrival(event)
                    self._pass_on(event)
            except NoughtsError as error:
                if session is self.session:
                    launch(self, partial(self._carry_on_after, error), "ending")

        self.workers.cancel_group(self, "relay")
        launch(self, relay, "relay")
        launch(self, partial(session.plugins.follow, self._follow_catalog), "relay")
        self.alerts.catch_up()
        self._window_title.show(self.alerts.title())

    async def _carry_on_after(self, error: NoughtsError) -> None:
        session = self.session
        try:
            if not isinstance(error, SignedOut) or error.cause == "banned":
                raise error
            if error.cause == "deleted" and session.identity:
                session.identity.forget(session.client.token)
            await self.start_over(str(error))
        except NoughtsError as last:
            self.exit(f"The connection to {session.venue.site} has ended. {last}")

    def _expire_announcement(self) -> None:
        if self.alerts.follow_announcement() and isinstance(self.screen, Page):
            self.screen.show_news()
            self._window_title.show(self.alerts.title())

    def _begin(self, start: Game | Reached | str) -> None:
        session = self.session
        if isinstance(start, Game):
            self.open(start)
        elif isinstance(start, Reached):
            self.visit(Standings(start.tournament, start.invite))
            self.page.tell(start.refusal)
        elif start:
            self.visit(_PAGES.get(start, Live)())
            if start == "tv":
                self.push_screen(Tuner())
        elif session.alone and (games := session.unfinished()):
            self.open(games[0])
        else:
            self.visit()
            self._resume_tournament()
            if session.signed_out:
                self.push_screen(sign_in_form(self.page, str(session.signed_out)))
        self._take_to_game()
        if notice := _FORGOTTEN if session.forgotten else session.kept_name:
            session.forgotten = False
            self.page.tell(notice, palette.MUTED)

    def _resume_tournament(self) -> None:
        """The server tells of it a moment after sign-in, so the menu may be showing by then."""
        entries = (
            entry for entry in self.session.client.entries if entry.state.status == "playing"
        )
        if self._is_untouched and isinstance(self.screen, Menu) and (entry := next(entries, None)):
            self.open_tournament(entry.id)


if TYPE_CHECKING:
    # Pages cast their app to `Application`, so nothing else has mypy compare the two.
    _: type[Application] = Noughts
