"""The first page."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from noughts.protocol import events
from noughts.terminal._bots import Bots
from noughts.terminal._choices import Choices, Item
from noughts.terminal._dialogs import Prompt
from noughts.terminal._keys import Key
from noughts.terminal._live import Live
from noughts.terminal._seekers import Seekers
from noughts.terminal._tournament_words import place
from noughts.terminal._tournaments import Tournaments
from noughts.terminal._unfinished import Unfinished, in_order, resume_item
from noughts.terminal._you import You

_GAMES_LISTED = 2
_MARGIN_ROWS, _MOST_ROWS = 4, 26


class Menu(Choices):
    def __init__(self) -> None:
        super().__init__()
        self._seekers = Seekers(self, self._take)
        self._order: list[str] = []

    def beside(self) -> ComposeResult:
        yield Vertical(self._seekers, *super().beside(), id="beside")

    def on_screen_resume(self) -> None:
        self._seekers.start()
        before, self._order = self._order, []
        self.redraw()
        if self._order != before:
            self._list.highlighted = 0

    def on_screen_suspend(self) -> None:
        self._seekers.stop()

    def keys(self) -> list[Key]:
        return [*super().keys(), *self._seekers.keys(), Key("q", "Quit", self.noughts.quit)]

    def items(self) -> list[Item]:
        venue, set_up, visit = self.session.venue, self.noughts.set_up, self.noughts.visit
        self.heading = venue.site if "://" in venue.key else "On this computer"
        own = [*self._entry(), *self._games()]
        usual = [
            Item("c", "Play the computer", "With hints and undo", partial(set_up, "engine")),
            Item("t", "Two players", "Take turns on this screen", partial(set_up, "self")),
            Item("i", "Invite a friend", "Get a link to send", partial(set_up, "friend")),
            Item("j", "Join a friend", "Paste a link or a code", self._join),
            Item("o", "Play online", "Rated, against the clock", partial(set_up, "match")),
            Item("u", "Tournaments", "Join one, or follow it", lambda: visit(Tournaments())),
            Item("b", "Play a bot", "The bots that are online", lambda: visit(Bots())),
            Item("w", "Watch", "TV and live games", lambda: visit(Live())),
            Item("y", "You", "Your name, account, settings", lambda: visit(You())),
        ]
        if 2 * len(own + usual) > min(self.app.size.height - _MARGIN_ROWS, _MOST_ROWS):
            usual = [item._replace(detail="") for item in usual]
        return own + usual

    def _entry(self) -> list[Item]:
        """Your tournament, and a running one if there are several."""
        states = [entry.state for entry in self.session.client.entries]
        if not (state := min(states, key=lambda s: s.status != "playing", default=None)):
            return []
        paused = "Paused" if state.standing.state == "paused" else ""
        detail = " · ".join(filter(None, (paused, place(state)))) or "Waiting for the start"
        return [
            Item("s", state.name, detail, partial(self.noughts.open_tournament, state.tournament))
        ]

    def _games(self) -> list[Item]:
        unfinished = self.session.unfinished()
        games = in_order([*self.session.client.offers, *unfinished], self._order)
        self._order = [game.id for game in games]
        listed = enumerate(games[:_GAMES_LISTED])
        items = [resume_item(self, game, "" if index else "r") for index, game in listed]
        if unfinished:
            detail = f"{len(unfinished)} to resume or call off"
            items.append(Item("g", "Your games", detail, lambda: self.noughts.visit(Unfinished())))
        return items

    async def _take(self, seeker: events.Seeker, variant: str) -> None:
        self.noughts.open(await self.session.accept_seek(seeker, variant))

    def _join(self) -> None:
        detail = "Paste an invite, or the link or code of a tournament or a game."
        self.noughts.visit(Prompt("Join a friend", detail, self.noughts.follow))
