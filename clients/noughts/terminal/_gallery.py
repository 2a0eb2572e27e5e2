"""Watching: one game, or TV."""

from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from noughts.protocol import events
from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._catalog import menu_titles
from noughts.terminal._dialogs import Offered, Pick
from noughts.terminal._evaluation import Evaluation
from noughts.terminal._keys import Key
from noughts.terminal._names import called
from noughts.terminal._notes import (
    fitted,
    in_full,
    may_have_notes,
    note_value,
    note_words,
    says_something,
)
from noughts.terminal._page import Page
from noughts.terminal._table import Table
from noughts.terminal._words import Telling

_HOLD = 2.0
_NOTE_LINES = 2, 5
"""The fewest and the most under each player. A window of 24 rows has the fewest."""


def pick_variant(page: Page, then: Callable[[str | None], object]) -> None:
    """Ask which variant to watch. `None` is any."""

    def options() -> list[Offered]:
        titles = {"": "Any game", **menu_titles(page.session.catalog.variants)}
        return [Offered(name, title, partial(then, name or None)) for name, title in titles.items()]

    page.app.push_screen(Pick("Watch which game?", options))


async def watch_over(page: Page, game_id: str) -> None:
    """Show a game over `page`. An unfinished one of your own is opened to be played."""
    game = await page.session.client.watch(game_id)
    if game.seat is not None and game.state.status != "over":
        page.noughts.open(game)
    elif page.app.screen is page:
        page.app.push_screen(Gallery(game))


def challenge_keys(page: Page, game: events.Game | events.Summary) -> list[Key]:
    """The key that asks which of a game's players to challenge."""
    me, challenge = page.session.me, page.noughts.challenge
    others = {seat.id: seat for seat in game.seats if seat and seat.id != me}.values()
    options = [Offered(p.id, called(p), partial(challenge, p, game.variant)) for p in others]
    pick = partial(Pick, "Challenge whom?", lambda: options)
    return [Key("c", "Challenge", lambda: page.app.push_screen(pick()))] if options else []


class Gallery(Table):
    """Somebody else's game, with the value of its position or an estimate of it."""

    _outdated: tuple[events.Value | events.Estimate, float] | None = None
    """The value on screen, if the game has moved on from its position, and since when."""

    @property
    def telling(self) -> Telling:
        """Told as to a stranger, also when TV shows a game of the viewer's own."""
        return replace(super().telling, me=None)

    @property
    def takes_moves(self) -> bool:
        return False

    @property
    def _notes(self) -> list[tuple[int, events.Note | None]]:
        notes = self.game.noted.notes if self.game.noted else ()
        return [(seat, note) for seat, note in enumerate(notes) if says_something(note)]

    def plates(self) -> Text:
        """Each engine and bot has its room from the start, so that nothing moves for a note."""
        telling, age, notes = self.telling, self.session.age(self.game), dict(self._notes)
        fewest, most = _NOTE_LINES
        room = max(fewest, min(most, fewest + (self.app.size.height - 24) // 2))
        lines = []
        for seat in (0, 1):
            lines.append(panel.plate(telling, seat, age, note_value(notes.get(seat))))
            if may_have_notes(telling.game.seats[seat]):
                note = fitted(note_words(notes.get(seat)), panel.WIDTH - 4, room)
                lines += [Text("    ") + line for line in note]
        return panel.lines(*lines)

    def remark(self) -> Text | None:
        """The last position's value stays up for a moment, so that the next does not flicker."""
        state, value, estimate = self.game.state, self.game.value, self.game.estimate
        latest = value if value and (not estimate or value.seq >= estimate.seq) else estimate
        if not latest or state.status != "playing":
            return None
        if latest.seq == state.seq:
            self._outdated = None
        elif not self._outdated or self._outdated[0] is not latest:
            self._outdated = latest, monotonic()
            self.set_timer(_HOLD + 0.1, self.redraw)
        elif monotonic() - self._outdated[1] > _HOLD:
            return panel.lines(panel.muted("Who is ahead"), panel.muted("Being worked out…"))
        return Evaluation.of(latest).caption(self.telling, exact=False)

    def keys(self) -> list[Key]:
        rematch = [Key("n", "Watch the rematch", self.doing(self._watch_rematch))]
        return [*(rematch if self.game.state.next else []), *self._watcher_keys()]

    def _watcher_keys(self) -> list[Key]:
        notes = [Key("i", "Notes", self._show_notes)] if self._notes else []
        return [*notes, *challenge_keys(self, self.game.state), *super().keys()]

    def _show_notes(self) -> None:
        self.app.push_screen(in_full(self.telling, self._notes))

    def leave(self) -> None:
        self.noughts.in_background(self.game.unwatch)
        self.close()

    async def _watch_rematch(self) -> None:
        if following := self.game.state.next:
            self.game = await self.session.client.watch(following)


class Tv(Gallery):
    """Stands on the `Tuner`, which changes its game."""

    def __init__(self, game: Game, tuner: "Tuner") -> None:
        super().__init__(game)
        self._tuner = tuner

    def keys(self) -> list[Key]:
        return [
            Key("n", "Next game", self.doing(self._next)),
            Key("g", "Game", partial(pick_variant, self, self._tuner.tune)),
            *self._watcher_keys(),  # Without the rematch, as TV moves on by itself.
        ]

    async def _next(self) -> None:
        if not await self.session.client.next_tv(self.game):
            self.tell("No other game is being played.", palette.MUTED)

    def draw(self) -> None:
        super().draw()
        self.heading = f"{self._tuner.heading} · {self.heading}"

    def leave(self) -> None:
        self.close()
        self._tuner.close()


class Tuner(Page):
    """Holds the subscription to TV, and is seen only until the first game comes on."""

    heading = "TV"
    _tv: Tv | None = None

    def body(self) -> ComposeResult:
        with Container(classes="middle"):
            yield Static("Looking for a game to show…", classes="card")

    def on_mount(self) -> None:
        self.tune(None)

    def tune(self, variant: str | None) -> None:
        self.heading = (
            "TV" if variant is None else f"TV: {self.session.variant(variant).title} only"
        )
        self.workers.cancel_group(self, "tv")
        self.attempt("tv", partial(self._follow, variant))

    async def _follow(self, variant: str | None) -> None:
        async with aclosing(self.session.client.tv(variant)) as games:
            async for game in games:
                if self._tv is None:
                    self._tv = Tv(game, self)
                    self.app.push_screen(self._tv)
                self._tv.game = game
                self._tv.redraw()
