"""The board of a live game: it turns keys and clicks into moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from textual import events as ui
from textual.geometry import clamp
from textual.message import Message

from noughts.protocol import events
from noughts.rules import Cell, Move
from noughts.terminal._drawing import cells_of
from noughts.terminal._keypad import Keypad, keypad
from noughts.terminal._picture import Picture
from noughts.terminal._scene import Scene, numbering
from noughts.terminal._targets import is_taken, lifted, objection, open_cells

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_RIGHT_BUTTON = 3
_MOST_AHEAD = 32


class _Click(NamedTuple):
    cell: Cell
    with_next_mark: bool = False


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
        self._ahead: list[ui.Key | _Click] = []
        """What was pressed while `_sent` is on its way. It counts if the same seat moves again."""
        self._pressed: Cell | None = None
        """Where the mouse button went down."""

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
        ahead = self._end_wait(state) if moved else []
        self._state, self._falls, self._legal = state, falls, {}
        for move in state.legal if active else ():
            self._legal.setdefault(move[:2], []).append(move)
        if self.choices and self.mark not in self.choices:
            self.mark = self.choices[0]
        if moved:
            self._picked = self._hint = None
        if self._legal and moved and (held := lifted(state)):
            self._cursor = held[:2]
        elif self._legal and falls and (moved or self._cursor not in self._legal):
            self._cursor = self._nearest_landing(self._legal)
        elif self._legal and moved and open_cells(state, falls=falls).issuperset(self._legal):
            self._cursor = sorted(self._legal)[len(self._legal) // 2]
        for pressed in ahead:
            self._take(pressed)
        self._paint()

    def suggest(self, move: Move) -> None:
        self._hint, self._cursor, self.mark = move, move[:2], move.mark
        self._paint()

    def take_back(self) -> None:
        """Remove the mark that was shown before the server had accepted it."""
        self._sent, self._ahead = None, []
        self._paint()

    def choose(self, mark: str | None = None) -> None:
        """Choose a mark, by default the next."""
        self.mark = mark or self._next_mark()
        self._paint()

    def on_key(self, event: ui.Key) -> None:
        self._take(event)
        self._paint()

    def on_mouse_move(self, event: ui.MouseMove) -> None:
        if self._legal and (cell := self.cell_at(event.offset)):
            self._cursor = self._landing(cell)
            self._paint()

    def on_mouse_down(self, event: ui.MouseDown) -> None:
        self._pressed = self.cell_at(event.offset)

    def on_click(self, event: ui.Click) -> None:
        """To drag a mark is to click on it and then on the cell where the button is let go."""
        start, self._pressed = self._pressed, None
        if cell := self.cell_at(event.offset):
            if start and start != cell and start in self._legal and is_taken(self._state, start):
                self._take(_Click(start))
            self._take(_Click(cell, event.button == _RIGHT_BUTTON))
            self._paint()

    def _end_wait(self, state: events.Game) -> list[ui.Key | _Click]:
        """Returns what was pressed ahead, if `state` asks the same seat for another move."""
        before, ahead, self._sent, self._ahead = self._state, self._ahead, None, []
        is_next = state.game == before.game and len(state.history) == len(before.history) + 1
        if is_next and state.turn == before.turn and not state.outcome:
            return ahead
        for pressed in ahead:
            if isinstance(pressed, ui.Key) and pressed.key in _STEPS:
                self._press(pressed)
        return []

    def _take(self, pressed: ui.Key | _Click) -> None:
        if self._sent:
            self._ahead = [*self._ahead, pressed][:_MOST_AHEAD]
        elif isinstance(pressed, _Click):
            mark = self._next_mark() if pressed.with_next_mark else self.mark
            self._play(self._landing(pressed.cell), mark)
        else:
            self._press(pressed)

    def _press(self, event: ui.Key) -> None:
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

    def _play(self, cell: Cell, mark: str) -> None:
        if not self._legal:
            self.post_message(self.Untimely())
            return
        if not (moves := self._legal.get(cell)):
            self.post_message(self.Missed(objection(self._state, cell, falls=self._falls)))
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
            self._cursor = self._nearest_landing(ahead)
        elif ahead := [cell for cell in self._legal if cell[0] == x and (cell[1] - y) * down > 0]:
            self._cursor = min(ahead, key=lambda cell: abs(cell[1] - y))

    def _landing(self, cell: Cell) -> Cell:
        """Where marks fall, a cell stands for its column, unless it can be played itself."""
        if not self._falls or cell in self._legal:
            return cell
        return min((c for c in self._legal if c[0] == cell[0]), default=cell)

    def _nearest_landing(self, cells: Iterable[Cell]) -> Cell:
        return min(cells, key=lambda cell: (abs(cell[0] - self._cursor[0]), cell))

    def _next_mark(self) -> str:
        marks = self.choices
        return marks[(marks.index(self.mark) + 1) % len(marks)] if self.mark in marks else self.mark

    def _has_room_around(self, cell: Cell) -> bool:
        around = (set(cells_of(region)) for region in self._state.regions)
        return any(cell in cells and not cells.isdisjoint(self._legal) for cells in around)

    def _keypad(self) -> Keypad:
        return keypad(self.scene.size, self._state.regions, self._legal, self._falls, self._picked)

    def _paint(self) -> None:
        state, sent, rows = self._state, self._sent, list(self._state.rows)
        # Only the server knows what becomes of a mark that is picked or put down.
        if sent and not is_taken(state, sent[:2]) and not lifted(state):
            rows[sent.y] = rows[sent.y][: sent.x] + sent.mark + rows[sent.y][sent.x + 1 :]
        last = sent or (state.history[-1] if state.history else None)
        lines = state.outcome.lines if state.outcome else ()
        active, keys = bool(self._legal) and not sent, self._keypad()
        here = self._legal.get(self._cursor, []) if active else []
        labelled = active and (keys.plays or bool(state.regions))
        scene = replace(
            Scene.of(state),
            rows=tuple(rows),
            line=frozenset(cell for line in lines for cell in line),
            last=last[:2] if last else None,
            open=frozenset() if sent else open_cells(state, falls=self._falls),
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
