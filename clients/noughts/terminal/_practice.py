"""An unrated game against the computer or on one screen: hints, undo and the scoreboard."""

from contextlib import suppress
from functools import partial
from typing import Literal

from rich.text import Text

from noughts.protocol import NoughtsError, Refused, replies
from noughts.protocol.events import Mode, Model
from noughts.sdk import Connectivity, Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Confirm
from noughts.terminal._keys import Key
from noughts.terminal._page import Page
from noughts.terminal._table import Table
from noughts.terminal._unfinished import with_room
from noughts.terminal._words import has_moved


def is_begun(game: Game) -> bool:
    """Whether the player has a move of their own in a practice game."""
    return has_moved(game.state, 0 if game.state.mode == "self" else game.seat or 0)


async def practise(
    page: Page, variant: str, engine: str | None, seat: int | Literal["random"]
) -> Game:
    """Start a computer or one-screen game, in place of any here that was never begun."""
    client = page.session.client
    for game in client.games:
        if game.id in page.noughts.practised and not is_begun(game):
            with suppress(NoughtsError):  # It may have just ended.
                await game.abort()
    opponent: Literal["engine", "self"] = "engine" if engine else "self"
    return await with_room(
        page, partial(client.create, variant, opponent, engine=engine, seat=seat)
    )


class Practice(Table):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._advice: tuple[str, int, replies.Hint | None] | None = None
        """The game and position in which a hint was asked for, and the hint once it has come."""
        self._score: replies.Scoreboard | None = None
        self._scored: tuple[str, str] | None = None
        self._undos = 0
        """The presses of Undo that are yet to be carried out."""

    @property
    def _engine(self) -> str | None:
        seats = (seat for seat in self.game.state.seats if seat and seat.kind == "engine")
        return next((seat.id.removeprefix("engine:") for seat in seats), None)

    @property
    def _is_installed(self) -> bool:
        """A game plays on when its variant or its level has left the catalogue."""
        return self.session.plugins.has(self.game.state.variant, self._engine)

    def keys(self) -> list[Key]:
        over = self.game.state.status == "over"
        again = Key("n", "Play again" if over else "New", self.doing(self._again))
        mode: Mode = "self" if self.game.state.mode == "self" else "engine"
        return [
            again if over else Key("h", "Hint", self.doing(self._hint)),
            Key("u", "Undo", self._ask_to_undo),
            *([] if over else [again]),
            Key("c", "Change", lambda: self.noughts.set_up(mode)),
            Key("r", "Reset score", self._ask_to_reset),
            *super().keys(),
        ]

    def remark(self) -> Text | None:
        if not self._advice or self._advice[:2] != (self.game.id, self.game.state.seq):
            return None
        if not (hint := self._advice[2]):
            return panel.muted("Working out a hint…")
        label = "Hint (an estimate)" if hint.reason == "estimate" else "Hint"
        return Text(f"{label}: {hint.text}", palette.GOOD)

    def footnote(self) -> Text:
        return panel.scoreboard(self.telling, self._score) if self._score else Text()

    def hear(self, event: Model) -> None:
        if isinstance(event, Connectivity):
            self._scored = None
        super().hear(event)

    def draw(self) -> None:
        super().draw()
        if self._scored != (stage := (self.game.id, self.game.state.status)):
            self._scored = stage
            self.noughts.practised.add(self.game.id)
            self.attempt(f"score {stage}", self._read_score)

    def leave(self) -> None:
        if self.game.state.status == "playing" and not is_begun(self.game):
            self.noughts.in_background(self.game.abort)  # There is nothing to come back to.
        self.close()

    async def _hint(self) -> None:
        async with self._sending:
            game = self.game
        if not game.my_turn:
            if game.state.status == "playing":
                self.tell_to_wait("The computer is to move. Ask for a hint on your turn.")
            return
        self._advice = game.id, game.state.seq, None
        self.redraw()
        try:
            hint = await game.hint()
        finally:
            self._advice = None
        if game is self.game and hint.seq == game.state.seq and game.my_turn:
            self._advice = game.id, hint.seq, hint
            self.board.suggest(hint.move)

    def _ask_to_undo(self) -> None:
        self._undos += 1
        self.attempt("undo", self._undo)

    async def _undo(self) -> None:
        try:
            while self._undos:
                async with self._sending:
                    self.game = await with_room(self, self.game.undo)
                self._undos -= 1
                self.redraw()
        finally:
            self._undos = 0

    async def _again(self) -> None:
        seat = (self.game.seat or 0) if self._engine else 0
        before = self.game
        if not self._is_installed:
            self.noughts.set_up("engine" if self._engine else "self")
            self.noughts.page.tell(
                "That game or level is no longer on this server.", palette.STRIKE
            )
            return
        self.game = await practise(self, before.state.variant, self._engine, seat)
        if before.state.status == "playing":
            self.tell("Your unfinished game is kept on the menu.", palette.MUTED)

    async def _read_score(self, reset: bool = False) -> None:
        variant = self.game.state.variant
        try:
            self._score = await self.session.client.scoreboard(variant, self._engine, reset=reset)
        except Refused:
            self._score = None
            if reset or self._is_installed:
                raise

    def _ask_to_reset(self) -> None:
        which = "this level" if self._engine else "two players"
        self.app.push_screen(
            Confirm(
                "Reset the scoreboard?",
                f"Only the score for {which} in {self.telling.variant.title} is cleared.",
                "Reset",
                lambda: self.attempt("reset", lambda: self._read_score(reset=True)),
            )
        )
