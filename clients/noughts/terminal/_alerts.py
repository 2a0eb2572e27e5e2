"""Telling the player on whatever screen they are: by a notice, the title and the bell."""

from collections.abc import Callable

from noughts.protocol import events
from noughts.terminal import _challenge_words as challenge_words
from noughts.terminal import _news as news
from noughts.terminal._names import called
from noughts.terminal._news import ANNOUNCEMENT, News
from noughts.terminal._preferences import Preferences
from noughts.terminal._session import Session
from noughts.terminal._words import own_seat, unanswered

_STATES_KEPT = 128
_UNREAD_KEPT = 10


class Alerts:
    """One session's news. It keeps the latest item of each game until that is seen or dismissed."""

    def __init__(
        self, session: Session, preferences: Preferences, bell: Callable[[], None]
    ) -> None:
        self._session, self._preferences, self._bell = session, preferences, bell
        self._states: dict[str, events.Game] = {}
        self._entrants: dict[str, events.Entrant] = {}
        self._challenges: set[str] = set()
        """The open challenges to the player that the bell has rung for."""
        self._told: set[str] = set()
        """The missed results that have been passed on."""
        self._unread: dict[str, News] = {}
        self._in_title: News | None = None
        self._announced = ""
        """The id of the last announcement that was passed on."""

    @property
    def unread(self) -> list[News]:
        """Oldest first."""
        return list(self._unread.values())

    def title(self) -> str:
        """For the terminal's tab, where it is read while another window is in front."""
        if self._in_title:
            return f"{self._in_title.text} · Noughts"
        if challenges := self._session.client.challenges:
            return f"{called(challenges[0].challenger)} challenges you · Noughts"
        games = self._session.client.games
        my_turn = any(game.my_turn and not news.is_practice(game.state) for game in games)
        return "Your turn · Noughts" if my_turn else "Noughts"

    def catch_up(self) -> None:
        """Take in what the client was sent before anything listened to it."""
        client = self._session.client
        self._states |= {game.id: game.state for game in client.games}
        self._entrants |= {entry.id: entry.state for entry in client.entries}
        self._add_missed()
        for game in client.offers:
            self._note(game.state)
        self.follow_announcement()

    def hear(self, event: events.Model) -> None:
        if isinstance(event, events.Game):
            self._note(event)
        elif isinstance(event, events.Entrant):
            self._note_entrant(event)
        elif isinstance(event, events.Challenge):
            self._note_challenge(event)
        elif isinstance(event, events.Announcement):
            self.follow_announcement()
        elif isinstance(event, events.Said) and self._preferences.is_on("phrases"):
            state = self._states.get(event.game)
            speaker = state.seats[event.seat] if state else None
            is_mine = speaker and speaker.id == self._session.me
            if speaker and not is_mine and event.game not in self._unread:
                self._add(News(f"{called(speaker)} says “{event.text}”", event.game, rings=False))
        self._add_missed()

    def follow_announcement(self) -> bool:
        """Tell of each once, and take it down when it ends. Returns whether anything changed."""
        standing = self._session.client.announcement
        if standing and standing.announcement != self._announced:
            self._announced = standing.announcement
            self._add(News(f"Announcement: {standing.text}", ANNOUNCEMENT))
        elif not standing and ANNOUNCEMENT in self._unread:
            self._announced = ""  # It is told again if it was only lost in a break.
            self._withdraw(ANNOUNCEMENT)
        else:
            return False
        return True

    def see(self, game: str) -> None:
        """The game is on screen, which says more than a notice. The title keeps its news."""
        self._unread.pop(game, None)

    def attend(self) -> None:
        """The player has pressed something, so they are looking at the terminal."""
        self._in_title = None

    def dismiss(self) -> None:
        self._unread.clear()

    def _note(self, state: events.Game) -> None:
        if (me := own_seat(state, self._session.me)) is None:
            return
        before = self._states.pop(state.game, None)
        self._states[state.game] = state
        if len(self._states) > _STATES_KEPT:
            del self._states[next(iter(self._states))]
        offer_ended = before and any(before.rematch) and before.rematch != state.rematch
        # The `challenge` event that says why one has ended may come before its game's last state.
        if offer_ended or (before and before.seq != state.seq and not unanswered(state)):
            self._withdraw(state.game)
        if item := news.change(before, state, me, self._session.variant(state.variant).title):
            self._add(item)

    def _note_entrant(self, entrant: events.Entrant) -> None:
        before = self._entrants.pop(entrant.tournament, None)
        if entrant.status != "over":
            self._entrants[entrant.tournament] = entrant
        if item := news.entry_change(before, entrant):
            self._add(item)
        elif before and entrant.standing.state == "active" and entrant.waiting_for != "you":
            self._withdraw(entrant.tournament)

    def _note_challenge(self, challenge: events.Challenge) -> None:
        game, status = challenge.game, challenge.status
        if challenge.challenger.id == self._session.me:
            if status not in ("open", "accepted", "withdrawn"):
                self._add(News(challenge_words.ending(called(challenge.player), challenge), game))
        elif status != "open":
            self._challenges.discard(game)
        elif game not in self._challenges:
            self._challenges.add(game)
            self._in_title = None
            self._bell()

    def _withdraw(self, subject: str) -> None:
        """Its last news no longer holds."""
        self._unread.pop(subject, None)
        if self._in_title and self._in_title.game == subject:
            self._in_title = None

    def _add_missed(self) -> None:
        missed = self._session.client.missed
        for game in missed:
            # A game that is held here gets its last state, and is told of from that.
            if game.game not in self._told and game.game not in self._states:
                me = own_seat(game, self._session.me) or 0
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
