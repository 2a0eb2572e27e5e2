"""A challenge to you, above the row of keys."""

from collections.abc import Sequence

from noughts.terminal._challenge_words import offer
from noughts.terminal._keys import Key
from noughts.terminal._news import News
from noughts.terminal._news_bar import NewsBar
from noughts.terminal._session import Session

_KEYS_WIDTH = 27


class ChallengeBar(NewsBar):
    def ask(self, session: Session, keys: Sequence[Key], *, brief: bool) -> None:
        """The oldest is shown, so that a new one does not change what the keys answer."""
        if not session.client.challenges:
            self.show([], [], brief=brief)
            return
        oldest, *others = session.client.challenges
        more = f" (+{len(others)})" if others else ""
        room = self.app.size.width - _KEYS_WIDTH - len(more) if brief else None
        text = offer(oldest, session.variant(oldest.variant).title, room) + more
        self.show([News(text, oldest.game)], keys, brief=brief)
