"""The board of a live game: it turns keys and clicks into moves."""

from dataclasses import dataclass

from textual import events as ui
from textual.geometry import clamp
from textual.message import Message

from noughts.protocol import events
from noughts.rules import EMPTY, Cell, Move
from noughts.terminal._drawing import Scene, cells_of, numbering
from noughts.terminal._keypad import Keypad, keypad
from noughts.terminal._picture import Picture

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_RIGHT_BUTTON = 3


class Board(Picture, can_focus=True):
    @dataclass
    class Played(Message):
        move: Move
        seq: int

    @dataclass
    class Missed(Message):
        reason: str

    class Untimely(Message):
        """A move was tried while the board takes none."""

    def __init__(self, state: events.Game) -> None:
        super().__init__()
        self.mark = ""
        """The mark to play where there is a choice."""
        self._state = state
        self._falls = False
        self._legal: dict[Cell, list[Move]] = {}
        self._cursor = len(state.rows[0]) // 2, len(state.rows) // 2
        self._picked: Cell | None = None
        self._hint: Move | None = None
        self._sent: Move | None = None

    @property
    def choices(self) -> list[str]:
        """The marks to choose from, if any cell offers more than one."""
        if all(len(moves) == 1 for moves in self._legal.values()):
            return []
        return list(dict.fromkeys(move.mark for moves in self._legal.values() for move in moves))

    def follow(self, state: events.Game, *, falls: bool, active: bool) -> None:
        """Show a state. It takes moves only if `active`."""
        shown = (self._state.game, self._state.seq) if self.scene.rows else None
        moved = (state.game, state.seq) != shown
        self._state, self._falls, self._legal = state, falls, {}
        for move in state.legal if active else ():
            self._legal.setdefault(move[:2], []).append(move)
        if self.choices and self.mark not in self.choices:
            self.mark = self.choices[0]
        if moved:
            self._picked = self._hint = self._sent = None
        if self._legal and falls:
            self._cursor = min(self._legal, key=lambda cell: abs(cell[0] - self._cursor[0]))
        elif self._legal and moved and self._is_confined():
            self._cursor = sorted(self._legal)[len(self._legal) // 2]
        self._paint()

    def suggest(self, move: Move) -> None:
        self._hint, self._cursor, self.mark = move, move[:2], move.mark
        self._paint()

    def take_back(self) -> None:
        """Remove the mark that was shown before the server had accepted it."""
        self._sent = None
        self._paint()

    def choose(self, mark: str | None = None) -> None:
        """Choose a mark, by default the next."""
        self.mark = mark or self._next_mark()
        self._paint()

    def on_key(self, event: ui.Key) -> None:
        if step := _STEPS.get(event.key):
            self._step(*step)
        elif event.key in ("enter", "space"):
            self._play(self._cursor, self.mark)
        elif self._legal and (cell := self._keypad().cells.get(event.character or "")):
            if self._keypad().plays:
                self._play(cell, self.mark)
            else:
                self._cursor = cell
                self._picked = cell if self._has_room_around(cell) else None
        elif not self._legal and (event.character or "").isdigit():
            self.post_message(self.Untimely())
        elif event.key == "backspace":
            self._picked = None
        self._paint()

    def on_mouse_move(self, event: ui.MouseMove) -> None:
        if self._legal and (cell := self.cell_at(event.offset)):
            self._cursor = self._landing(cell)
            self._paint()

    def on_click(self, event: ui.Click) -> None:
        if cell := self.cell_at(event.offset):
            other = event.button == _RIGHT_BUTTON and self.choices
            self._play(self._landing(cell), self._next_mark() if other else self.mark)
            self._paint()

    def _play(self, cell: Cell, mark: str) -> None:
        if not self._legal:
            self.post_message(self.Untimely())
        if not self._legal or self._sent:
            return
        if not (moves := self._legal.get(cell)):
            taken = self._state.rows[cell[1]][cell[0]] != EMPTY
            reason = "That cell is taken." if taken else "You cannot play there now."
            self.post_message(self.Missed("That column is full." if self._falls else reason))
            return
        if not (move := self._move_with(moves, mark)):
            self.post_message(self.Missed(f"You cannot play {mark} there."))
            return
        self._cursor, self._sent = cell, move
        self.post_message(self.Played(self._sent, self._state.seq))

    def _move_with(self, moves: list[Move], mark: str) -> Move | None:
        """While a mark is shown as chosen, no other is ever played."""
        free = not self.choices
        return next((move for move in moves if free or move.mark == mark), None)

    def _step(self, across: int, down: int) -> None:
        (x, y), (width, height) = self._cursor, self.scene.size
        self._picked = None
        if not self._falls:
            self._cursor = clamp(x + across, 0, width - 1), clamp(y + down, 0, height - 1)
        elif ahead := [cell for cell in self._legal if (cell[0] - x) * across > 0]:
            self._cursor = min(ahead, key=lambda cell: abs(cell[0] - x))

    def _landing(self, cell: Cell) -> Cell:
        return next((c for c in self._legal if self._falls and c[0] == cell[0]), cell)

    def _next_mark(self) -> str:
        marks = self.choices
        return marks[(marks.index(self.mark) + 1) % len(marks)] if self.mark in marks else self.mark

    def _has_room_around(self, cell: Cell) -> bool:
        around = (set(cells_of(region)) for region in self._state.regions)
        return any(cell in cells and not cells.isdisjoint(self._legal) for cells in around)

    def _is_confined(self) -> bool:
        cells = {move[:2] for move in self._state.legal}
        return not self._falls and len(cells) < "".join(self._state.rows).count(EMPTY)

    def _keypad(self) -> Keypad:
        return keypad(self.scene.size, self._state.regions, self._legal, self._falls, self._picked)

    def _paint(self) -> None:
        state, sent, rows = self._state, self._sent, list(self._state.rows)
        if sent:
            rows[sent.y] = rows[sent.y][: sent.x] + sent.mark + rows[sent.y][sent.x + 1 :]
        last = sent or (state.history[-1] if state.history else None)
        lines = state.outcome.lines if state.outcome else ()
        active, keys = bool(self._legal) and not sent, self._keypad()
        here = self._legal.get(self._cursor, []) if active else []
        labelled = active and (keys.plays or bool(state.regions))
        confined = self._is_confined() and not sent
        scene = Scene(
            tuple(rows),
            state.regions,
            line=frozenset(cell for line in lines for cell in line),
            last=last[:2] if last else None,
            open=frozenset(move[:2] for move in state.legal if confined),
            digits={
                cell: digit
                for digit, cell in keys.cells.items()
                if labelled and (cell in self._legal or not keys.plays)
            },
            cursor=self._cursor if active else None,
            ghost=self._move_with(here, self.mark),
            hint=None if sent else self._hint,
            numbered=numbering(state.rows, self._falls),
        )
        self.show(scene)
