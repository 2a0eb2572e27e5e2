"""The list from which `noughts replay` chooses a game. It draws only the rows that are in view."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from noughts.cli._replay_text import HEADINGS
from noughts.cli._replay_words import columns
from noughts.plugins._for_cli import GameRecord, loose

_NAMES, _NUMBERS = (1, 2), (0, 4)


class GameList(ModalScreen[int | None]):
    """Returns the index of the game that was chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "go(-1)"),
        Binding("down", "go(1)"),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("home", "go(-1000000000)", priority=True),
        Binding("end", "go(1000000000)", priority=True),
        Binding("escape", "dismiss"),
    ]

    def __init__(self, records: Sequence[GameRecord], current: int) -> None:
        super().__init__()
        self._rows = [columns(record) for record in records]
        self._widths = [max(map(cell_len, set(c))) for c in zip(HEADINGS, *self._rows, strict=True)]
        self._found = list(range(len(records)))
        self._at, self._top = current, 0
        self._table, self._keys = Static(id="games"), Static(classes="bar")

    def compose(self) -> ComposeResult:
        hint = "Type a game's number, or words to find: a name, a variant, failed, drawn, 0-1"
        yield Input(placeholder=hint, max_length=200, compact=True)
        yield self._table
        yield self._keys

    def on_resize(self) -> None:
        self._draw()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._found, self._at = list(range(len(self._rows))), 0
        if (text := event.value.strip()).isdecimal():
            self._found = [i for i in self._found if self._rows[i][0].startswith(text)]
        else:
            cells = {cell: loose(cell) for cell in {c for row in self._rows for c in row[1:]}}
            for word in filter(None, map(loose, text.split())):
                has = {cell for cell, bare in cells.items() if word in bare}
                rows = ((i, self._rows[i]) for i in self._found)
                self._found = [i for i, row in rows if not has.isdisjoint((*row[1:4], row[5]))]
        self._draw()

    def on_input_submitted(self) -> None:
        if self._found:
            self.dismiss(self._found[self._at])

    def action_go(self, rows: int) -> None:
        self._at = max(0, min(len(self._found) - 1, self._at + rows))
        self._draw()

    def action_page(self, pages: int) -> None:
        self.action_go(pages * self._room)

    @property
    def _room(self) -> int:
        return max(1, self.size.height - 3)

    def _draw(self) -> None:
        self._top = min(max(self._top, self._at - self._room + 1), self._at)
        lines = [Text(self._line(HEADINGS), "bold")]
        for place, index in enumerate(self._found[self._top : self._top + self._room], self._top):
            lines.append(Text(self._line(self._rows[index]), "reverse" * (place == self._at)))
        self._table.update(Text("\n").join(lines))
        found = f"{len(self._found):,} of {len(self._rows):,} games"
        self._keys.update(Text(f"↑↓ Choose  enter Open  esc Back  {found}"))

    def _line(self, row: Sequence[str]) -> str:
        """Long names give way, so that the result stays in view."""
        others = sum(width for i, width in enumerate(self._widths) if i not in _NAMES)
        most = max(6, (self.size.width - 12 - others) // 2)
        cells = []
        for i, (cell, width) in enumerate(zip(row, self._widths, strict=True)):
            width = min(width, most) if i in _NAMES else width
            cell = cell if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"
            cells.append(cell.rjust(width) if i in _NUMBERS else set_cell_size(cell, width))
        return "  ".join(cells)
