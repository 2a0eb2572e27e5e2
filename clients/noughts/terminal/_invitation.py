"""What a game shows while it waits for a friend: the link, the code, and a QR code.

A challenge is for one player, so it shows its terms and its answer instead.
"""

from functools import lru_cache

import segno
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from noughts.protocol import events
from noughts.sdk import Game
from noughts.terminal import _challenge_words as challenge_words
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._address import Venue
from noughts.terminal._label import Label
from noughts.terminal._names import called
from noughts.terminal._session import Session
from noughts.terminal._words import clock_face, unanswered

_LOCAL_ONLY = (
    "This address works on this computer only. For a friend elsewhere, run "
    "`noughts serve --host 0.0.0.0` and give its address to --server."
)
_BORDERS = 4, 2
"""Light squares around the code: what the standard asks for, and what phones can do with."""
_LINK_ROWS, _TEXT_WIDTH = 3, 36
_LONGEST_LINK = 200


class Invitation(Container):
    def __init__(self) -> None:
        super().__init__(classes="middle")
        self._link, self._words, self._code = Label(id="link"), Label(id="words"), Label(id="qr")
        self._shown: tuple[Session, Game] | None = None
        self.link = ""

    def compose(self) -> ComposeResult:
        yield Vertical(self._link, Horizontal(self._words, self._code), id="invitation")

    def on_resize(self) -> None:
        if self._shown:
            self.show(*self._shown)

    def show(self, session: Session, game: Game) -> None:
        self._shown = session, game
        telling, site = session.telling(game.state), session.shared_site
        challenged = unanswered(game.state)
        is_open = not all(game.state.seats) and not challenged
        self.link = f"{site}/join/{game.invite}" if game.invite and is_open else ""
        code = None
        parts = [Text(telling.headline(), "bold"), panel.muted(telling.cause())]
        if challenged:
            parts = _challenge(session, game, challenged)
        if self.link:
            parts.append(
                panel.muted("Or read out the code: ") + Text(game.invite or "", palette.INK)
            )
            if Venue.at(site).is_local:
                parts.append(panel.muted(_LOCAL_ONLY))
            else:
                code = self._fitting_code()
                scan = "Or let a phone scan this." if code else "A larger window shows a QR code."
                parts.append(panel.muted(scan))
            parts.append(panel.muted("To take the other seat yourself, add --guest."))
        if is_open:
            parts.append(panel.muted("It stays open if you go back, and you are told who comes."))
        self._link.display, self._code.display = bool(self.link), bool(code)
        send = panel.muted("Send this link, for a browser or for `noughts play LINK`:")
        self._link.show(panel.lines(send, Text(self.link, palette.ACCENT)))
        self._words.show(Text("\n\n").join(filter(None, parts)))
        self._code.show(code or Text())

    def _fitting_code(self) -> Text | None:
        for border in _BORDERS if len(self.link) <= _LONGEST_LINK else ():
            rows = _qr_rows(self.link, border)
            width, height = len(rows[0]) + _TEXT_WIDTH, len(rows) + _LINK_ROWS
            if width <= min(self.size.width, 78) and height <= self.size.height:
                return Text("\n".join(rows), "#000000 on #ffffff", no_wrap=True)
        return None


def _challenge(session: Session, game: Game, player: events.Player) -> list[Text]:
    state, challenge = game.state, session.challenge(game.id)
    telling, clock = session.telling(state), state.clock
    times = (clock.initial, clock.increment) if clock else (None, None)
    terms = challenge_words.terms(telling.variant.title, state.rated, *times)
    if state.status != "waiting":
        return [Text(challenge_words.ending(called(player), challenge), "bold"), panel.muted(terms)]
    lapse = ""
    if challenge and challenge.seconds is not None:
        lapse = f"It lapses in {clock_face(challenge.seconds - session.age(challenge))}. "
    return [
        Text(telling.headline(), "bold"),
        Text(f"Your challenge: {terms}"),
        panel.muted(f"{lapse}It stays open if you go back, and you are told the answer."),
    ]


@lru_cache(maxsize=len(_BORDERS))
def _qr_rows(link: str, border: int) -> list[str]:
    """Two rows of squares to each row of characters, in which the ink is dark."""
    squares = [list(row) for row in segno.make_qr(link).matrix_iter(border=border)]
    squares.append([0] * len(squares))  # Their number is odd.
    pairs = zip(squares[::2], squares[1::2], strict=True)
    return ["".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs]
