"""How many are online, and who is waiting for a rated game. One key takes that game."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import aclosing, suppress
from functools import partial

from rich.text import Text
from textual import events as ui

from noughts.protocol import NoughtsError, events
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._keys import Clicked, Key, key_face
from noughts.terminal._label import Label
from noughts.terminal._name_fitting import labelled
from noughts.terminal._page import Page, launch
from noughts.terminal._slots import Slot, Slots
from noughts.terminal._words import clock_terms

_ROWS = 4
_HEADING_ROWS = 2
_LEAST_NAME = 12
_Wish = tuple[events.Seeker, str]
"""A seeker, and the one of their variants that their key starts."""


class Seekers(Label):
    """Its page calls `start` on coming to the front, and `stop` on leaving it."""

    def __init__(self, page: Page, take: Callable[[events.Seeker, str], Awaitable[object]]) -> None:
        super().__init__()
        self._page, self._take = page, take
        self._activity: events.Activity | None = None
        self._slots = Slots[_Wish](_ROWS)

    def on_mount(self) -> None:
        self.set_interval(1, self._draw)

    def on_resize(self) -> None:
        self._draw()

    def start(self) -> None:
        self.stop()
        launch(self, self._follow, "activity")

    def stop(self) -> None:
        self.workers.cancel_group(self, "activity")
        self._activity, self._slots = None, Slots(_ROWS)
        self._draw()

    def keys(self) -> list[Key]:
        return [
            Key(
                str(number), "", partial(self._page.attempt, "take", partial(self._take, *row.item))
            )
            for number, row in enumerate(self._slots.rows, start=1)
            if not row.is_gone
        ]

    def on_click(self, event: ui.Click) -> None:
        point = event.get_content_offset(self)
        for key in self.keys():
            if point and key.key == str(point.y - _HEADING_ROWS + 1):
                self.post_message(Clicked(key))

    async def _follow(self) -> None:
        with suppress(NoughtsError):  # An older server does not tell, and then nothing is shown.
            async with aclosing(self._page.session.client.activity()) as changes:
                async for self._activity in changes:
                    self._draw()

    def _draw(self) -> None:
        client = self._page.session.client
        if not client.connected:
            self._activity = None
        activity = self._activity
        listed = activity.seekers if activity else ()
        others = [seeker for seeker in listed if seeker.player.id != self._page.session.me]
        wishes = ((seeker, _choose(seeker, self._page.noughts.search)) for seeker in others)
        self._slots.update({_identify(wish): wish for wish in wishes})
        if not activity:
            self.show(Text())
            return
        counts = (
            f"{activity.online} online · {activity.playing} playing · {activity.waiting} waiting"
        )
        rows = [self._describe(number, row) for number, row in enumerate(self._slots.rows, 1)]
        heading = "Press a number to play a rated game now." if others else " "
        self.show(
            panel.lines(Text.assemble(("● ", palette.GOOD), counts), panel.muted(heading), *rows)
        )

    def _describe(self, number: int, row: Slot[_Wish]) -> Text:
        if row.is_gone:
            return Text(" ")
        seeker, variant = row.item
        ratings = dict(zip(seeker.variants, seeker.ratings, strict=False))
        kind = "" if seeker.player.kind == "human" else f" {seeker.player.kind}"
        standing = panel.muted(f"{kind} {ratings.get(variant, '')}")
        title = Text(self._page.session.variant(variant).title)
        title.truncate(self.size.width // 3 + 2, overflow="ellipsis")
        terms = panel.muted(f" {clock_terms(seeker.initial, seeker.increment)}")
        right = Text.assemble(title, terms)
        name = labelled(
            seeker.player,
            "bold",
            max(_LEAST_NAME, self.size.width - right.cell_len - standing.cell_len - 3),
        )
        return panel.spread(
            Text.assemble(key_face(str(number)), " ", name, standing), right, self.size.width
        )


def _choose(seeker: events.Seeker, preferred: Sequence[str]) -> str:
    return next((name for name in preferred if name in seeker.variants), seeker.variants[0])


def _identify(wish: _Wish) -> Hashable:
    seeker, variant = wish
    return seeker.player.id, variant, seeker.initial, seeker.increment
