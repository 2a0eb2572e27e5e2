"""Waiting for a rated game."""

from functools import partial
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container

from noughts.protocol import Refused, events
from noughts.sdk import Game, TimeControl
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._keys import Key
from noughts.terminal._label import Label
from noughts.terminal._page import Page
from noughts.terminal._seekers import Seekers
from noughts.terminal._words import clock_face, clock_terms

_TICK = 0.25


class Seek(Page):
    heading = "Play online"

    def __init__(self, variants: list[str], clock: TimeControl) -> None:
        super().__init__()
        self._variants, self._clock = variants, clock
        self._card = Label()
        self._seekers = Seekers(self, self._take)
        self._taking = False
        self._since = monotonic()
        self._computer = False
        self._settled = False

    @property
    def _waited(self) -> float:
        return monotonic() - self._since

    @property
    def _may_accept(self) -> bool:
        return not self._computer and self._waited >= self.session.catalog.computer_wait

    def body(self) -> ComposeResult:
        yield Container(Container(self._card, self._seekers, classes="card"), classes="middle")

    def on_mount(self) -> None:
        self.noughts.search = self._variants
        self.set_interval(_TICK, self.redraw)
        self._seekers.start()
        self.attempt("people", self._seek)

    def keys(self) -> list[Key]:
        accept = [Key("c", "Accept a computer", self._accept)] if self._may_accept else []
        return [*accept, *self._seekers.keys(), Key("escape", "Cancel", self.doing(self._cancel))]

    def draw(self) -> None:
        titles = [self.session.variant(name).title for name in self._variants]
        what = titles[0] if len(titles) == 1 else "Any game"
        terms = f"{what} · {clock_terms(self._clock.initial, self._clock.increment)} · rated"
        step = int(self._waited / _TICK / 2) % 3
        dots = Text(" ").join(
            Text("●", palette.ACCENT if dot == step else palette.RULING) for dot in range(3)
        )
        offer = " "
        if self._computer:
            offer = "A computer near your rating will do."
        elif self._may_accept:
            offer = "Nobody yet. Press c to accept a computer near your rating."
        parts = (
            panel.lines(Text("Looking for an opponent", "bold"), panel.muted(terms)),
            Text.assemble(dots, f"   Waited {clock_face(int(self._waited))}"),
            panel.muted(offer),
        )
        self._card.show(Text("\n\n").join(parts))

    def follow_catalog(self) -> None:
        """The seek is left as it is for as long as it can lead to a game."""
        if not self._settled and not any(map(self.session.plugins.has, self._variants)):
            self.attempt("_cancel", self._give_up)

    async def _give_up(self) -> None:
        title = self.session.variant(self._variants[0]).title
        self._taking = True
        game = await self.session.client.unseek()
        self._settle(game)
        if not game:
            self.noughts.page.tell(f"{title} is no longer on this server, so the search has ended.")

    def _accept(self) -> None:
        self._computer = True
        self.attempt("anyone", self._seek)

    async def _seek(self) -> None:
        client = self.session.client
        variants = [*filter(self.session.plugins.has, self._variants)] or self._variants
        seek = partial(client.seek, *variants, clock=self._clock, computer=self._computer)
        if self._computer:
            # This lands once the new seek has replaced the old, so the ticket is not withdrawn.
            self.workers.cancel_group(self, "people")
        try:
            self._settle(await seek())
        except Refused as refusal:
            if refusal.game:  # A rated game is already under way.
                self._settle(await client.watch(refusal.game))
            elif not self._settled and not self._taking:
                self._settle(None)
                self.noughts.page.tell(str(refusal))

    async def _take(self, seeker: events.Seeker, variant: str) -> None:
        self._taking = True  # It ends this page's own seek, which is then no failure.
        try:
            self._settle(await self.session.accept_seek(seeker, variant))
        finally:
            self._taking = False

    async def _cancel(self) -> None:
        client = self.session.client
        self._settle(await client.unseek() if client.connected else None)

    def _settle(self, game: Game | None) -> None:
        if self._settled:
            return
        self._settled = True
        if game:
            self.noughts.open(game)
        elif self in self.app.screen_stack:
            self.noughts.visit()
