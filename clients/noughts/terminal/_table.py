"""A game on screen: the board, and the column beside it."""

import asyncio
from functools import partial
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from noughts.protocol import NoughtsError, Refused, events
from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._board import Board
from noughts.terminal._dialogs import Note
from noughts.terminal._keys import Key
from noughts.terminal._label import Label
from noughts.terminal._move_words import last_change
from noughts.terminal._page import Page
from noughts.terminal._replay import Replay
from noughts.terminal._words import Telling, occasion

_TICK = 0.2
_BUSY_LASTS = 2.5
"""`busy` is repeated each second while it holds, so silence means that the engine is thinking."""
_KEYS = """\
Arrows and Enter play a cell, and so does a click. The digits on the board are keys, laid out as \
on a numpad. On a large board a digit first picks a ninth of it, and Backspace takes that back. \
Where there is a choice of marks, press m or the mark's letter, or right-click for the next one. \
Where marks move, play the mark and then the cell that it goes to, or drag it there."""


class Table(Page):
    """A subclass adds its keys, a `remark` below the verdict and a `footnote` at the bottom."""

    AUTO_FOCUS = "Board"
    has_board = True

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.board = Board(game.state)
        self._parts = {name: Label(id=name) for name in ("plates", "verdict", "footnote")}
        self._busy: events.Busy | None = None
        self._busy_heard = 0.0
        self._told_to_wait = False
        self._sending = asyncio.Lock()
        """Held while a move is on its way, so that what follows it sees the new position."""

    @property
    def telling(self) -> Telling:
        state = self.game.state
        return Telling(state, self.session.plugins.variant_of(state), self.game.seat)

    @property
    def takes_moves(self) -> bool:
        return self.game.my_turn

    @property
    def _is_time_to_act(self) -> bool:
        return self.game.my_turn or self.game.state.status != "playing"

    def tell_to_wait(self, message: str) -> None:
        """Show a notice that goes by itself when the turn comes."""
        self._told_to_wait = True
        self.tell(message, palette.MUTED)

    def remark(self) -> Text | None:
        return None

    def plates(self) -> Text:
        telling, age = self.telling, self.session.age(self.game)
        return panel.lines(*(panel.plate(telling, seat, age) for seat in (0, 1)))

    def footnote(self) -> Text:
        watching = panel.muted(f"{self.game.watchers} watching" if self.game.watchers else "")
        return panel.lines(panel.running_score(self.telling), watching)

    def leave(self) -> None:
        self.close()

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield self.board
            yield Vertical(*self._parts.values(), id="panel")

    def keys(self) -> list[Key]:
        marks, state = self.board.choices, self.game.state
        replay = state.status == "over" and state.history
        return [
            *([Key("v", "Replay", self.doing(self._open_replay))] if replay else []),
            *([Key("m", "Mark", self.board.choose)] if marks else []),
            *(
                Key(mark.lower(), "", partial(self.board.choose, mark))
                for mark in marks
                if not mark.isdigit()  # Digits always stand for cells.
            ),
            Key("?", "Rules", self._show_rules),
            Key("escape", "Back", self.leave),
        ]

    def draw(self) -> None:
        telling, age = self.telling, self.session.age(self.game)
        self.heading = f"{telling.variant.title} · {occasion(telling.game)}"
        self.board.follow(telling.game, falls=telling.variant.falls, active=self.takes_moves)
        marks = self.board.choices
        choice = panel.mark_choice(marks, self.board.mark) if marks else None
        verdict = panel.verdict(telling, age, connected=self.session.client.connected)
        said = (verdict, self._queue(), choice, self.remark(), panel.muted(last_change(telling)))
        self._parts["plates"].show(self.plates())
        self._parts["verdict"].show(Text("\n\n").join(part for part in said if part))
        self._parts["footnote"].show(self.footnote())
        if self.is_active:
            self.noughts.alerts.see(self.game.id)

    def hear(self, event: events.Model) -> None:
        if getattr(event, "game", self.game.id) == self.game.id:
            if isinstance(event, events.Busy):
                self._busy, self._busy_heard = event, monotonic()
            if isinstance(event, events.Game) and self._told_to_wait and self._is_time_to_act:
                self._told_to_wait = False
                self.tell("")
            super().hear(event)

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)

    def on_board_missed(self, message: Board.Missed) -> None:
        self.tell(message.reason)

    def on_board_untimely(self) -> None:
        if self.telling.me is not None and not self._is_time_to_act:
            self.tell_to_wait("It is not your turn yet.")

    def on_board_played(self, message: Board.Played) -> None:
        game = self.game

        async def send() -> None:
            try:
                async with self._sending:
                    await game.move(*message.move, seq=message.seq)
            except NoughtsError as error:
                self.board.take_back()
                if not (isinstance(error, Refused) and error.code == "game_over"):
                    raise

        self.attempt(f"move {game.id} {message.seq}", send)

    def _tick(self) -> None:
        state = self.game.state
        is_lapsing = state.status == "waiting" and state.challenged
        if self._busy and monotonic() - self._busy_heard > _BUSY_LASTS:
            self._busy = None
            self.redraw()
        elif (state.clock and state.status == "playing") or any(state.rematch) or is_lapsing:
            self.redraw()

    def _queue(self) -> Text | None:
        """The engine's place in the queue for a worker, while it has one."""
        busy, state = self._busy, self.game.state
        if busy and (busy.game, busy.seq) == (state.game, state.seq) and not state.outcome:
            return Text(self.telling.queued(busy.ahead), palette.STRIKE)
        return None

    async def _open_replay(self) -> None:
        game, telling = self.game, self.telling
        moves = await self.session.client.analysis(game.id, verdicts=False)
        if self.app.screen is self and self.game is game:
            self.app.push_screen(Replay(telling, moves))

    def _show_rules(self) -> None:
        variant = self.telling.variant
        parts = (Text(variant.description), Text(variant.rules), panel.muted(_KEYS))
        self.app.push_screen(Note(variant.title, Text("\n\n").join(filter(None, parts))))
