"""Telling the player on whatever screen they are: by a notice, the title and the bell."""

from collections.abc import Callable

from noughts.protocol import events
from noughts.terminal import _news as news
from noughts.terminal._news import News
from noughts.terminal._preferences import Preferences
from noughts.terminal._session import Session
from noughts.terminal._words import own_seat

_STATES_KEPT = 128
_UNREAD_KEPT = 10


class Alerts:
    """One session's news. It keeps the latest item of each game until that is seen or dismissed."""

    def __init__(
        self, session: Session, preferences: Preferences, bell: Callable[[], None]
    ) -> None:
        self._session, self._preferences, self._bell = session, preferences, bell
        self._states: dict[str, events.Game] = {}
        self._told: set[str] = set()
        """The missed results that have been passed on."""
        self._unread: dict[str, News] = {}
        self._in_title: News | None = None

    @property
    def unread(self) -> list[News]:
        """Oldest first."""
        return list(self._unread.values())

    def title(self) -> str:
        """For the terminal's tab, where it is read while another window is in front."""
        if self._in_title:
            return f"{self._in_title.text} · Noughts"
        games = self._session.client.games
        my_turn = any(game.my_turn and not news.is_practice(game.state) for game in games)
        return "Your turn · Noughts" if my_turn else "Noughts"

    def catch_up(self) -> None:
        """Take in what the client was sent before anything listened to it."""
        client = self._session.client
        self._states |= {game.id: game.state for game in client.games}
        self._add_missed()
        for game in client.offers:
            self._note(game.state)

    def hear(self, event: events.Model) -> None:
        if isinstance(event, events.Game):
            self._note(event)
        elif isinstance(event, events.Said) and self._preferences.is_on("phrases"):
            state = self._states.get(event.game)
            speaker = state.seats[event.seat] if state else None
            is_mine = speaker and speaker.id == self._session.client.player.id
            if speaker and not is_mine and event.game not in self._unread:
                self._add(News(f"{speaker.name} says “{event.text}”", event.game, rings=False))
        self._add_missed()

    def see(self, game: str) -> None:
        """The game is on screen, which says more than a notice. The title keeps its news."""
        self._unread.pop(game, None)

    def attend(self) -> None:
        """The player has pressed something, so they are looking at the terminal."""
        self._in_title = None

    def dismiss(self) -> None:
        self._unread.clear()

    def _note(self, state: events.Game) -> None:
        if (me := own_seat(state, self._session.client.player.id)) is None:
            return
        before = self._states.pop(state.game, None)
        self._states[state.game] = state
        if len(self._states) > _STATES_KEPT:
            del self._states[next(iter(self._states))]
        offer_ended = before and any(before.rematch) and before.rematch != state.rematch
        if offer_ended or (before and before.seq != state.seq):  # Its last news no longer holds.
            self._unread.pop(state.game, None)
            if self._in_title and self._in_title.game == state.game:
                self._in_title = None
        if item := news.change(before, state, me, self._session.variant(state.variant).title):
            self._add(item)

    def _add_missed(self) -> None:
        missed = self._session.client.missed
        for game in missed:
            # A game that is held here gets its last state, and is told of from that.
            if game.game not in self._told and game.game not in self._states:
                me = own_seat(game, self._session.client.player.id) or 0
                result = news.result(game, me, self._session.variant(game.variant).title)
                self._add(News(f"While you were away: {result}", game.game, rings=False))
        self._told = {game.game for game in missed}

    def _add(self, item: News) -> None:
        self._unread.pop(item.game, None)
        self._unread[item.game] = self._in_title = item
        if len(self._unread) > _UNREAD_KEPT:
            del self._unread[next(iter(self._unread))]
        if item.rings:
            self._bell()
