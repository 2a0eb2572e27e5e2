"""An unrated game against the computer or on one screen: hints, undo and the scoreboard."""

from rich.text import Text

from noughts.protocol import replies
from noughts.protocol.events import Mode, Model
from noughts.sdk import Connectivity, Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Confirm
from noughts.terminal._page import Key
from noughts.terminal._table import Table


class Practice(Table):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._advice: tuple[str, int, replies.Hint | None] | None = None
        """The game and position in which a hint was asked for, and the hint once it has come."""
        self._score: replies.Scoreboard | None = None
        self._scored: tuple[str, str] | None = None

    @property
    def _engine(self) -> str | None:
        seats = (seat for seat in self.game.state.seats if seat and seat.kind == "engine")
        return next((seat.id.removeprefix("engine:") for seat in seats), None)

    @property
    def _can_undo(self) -> bool:
        state = self.game.state
        opening = (self.game.seat or 0) if self._engine else 0
        aborted = state.outcome and state.outcome.reason == "aborted"
        return len(state.history) > opening and not aborted

    def keys(self) -> list[Key]:
        over = self.game.state.status == "over"
        again = Key("n", "Play again" if over else "New", self.doing(self._again))
        mode: Mode = "self" if self.game.state.mode == "self" else "engine"
        return [
            again if over else Key("h", "Hint", self.doing(self._hint)),
            Key("u", "Undo", self.doing(self._undo)),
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
        if self.game.state.status == "playing" and not self._can_undo:
            self.noughts.in_background(self.game.abort)  # There is nothing to come back to.
        self.close()

    async def _hint(self) -> None:
        game = self.game
        if not game.my_turn:
            return
        self._advice = game.id, game.state.seq, None
        self.redraw()
        try:
            hint = await game.hint()
        finally:
            self._advice = None
        if game is self.game and hint.seq == game.state.seq:
            self._advice = game.id, hint.seq, hint
            self.board.suggest(hint.move)

    async def _undo(self) -> None:
        self.game = await self.game.undo()

    async def _again(self) -> None:
        seat = (self.game.seat or 0) if self._engine else 0
        self.game = await self.noughts.practise(self.game.state.variant, self._engine, seat)

    async def _read_score(self, reset: bool = False) -> None:
        variant = self.game.state.variant
        self._score = await self.session.client.scoreboard(variant, self._engine, reset=reset)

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
