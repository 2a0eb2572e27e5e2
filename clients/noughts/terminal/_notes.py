"""What engines and bots say of their moves. A note is somebody's text, so it is never markup."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from noughts.protocol import events
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Note
from noughts.terminal._label import Label
from noughts.terminal._words import Telling

_SCALE = "A number is the mover's own estimate: +1 that it wins, -1 that it loses."
_CONSOLE = Console()


def may_have_notes(seat: events.Seat | None) -> bool:
    return seat is not None and seat.kind != "human"


def says_something(note: events.Note | None) -> bool:
    return note is not None and (bool(note.text) or note.value is not None)


def note_value(note: events.Note | None) -> Text:
    if note is None or note.value is None:
        return Text()
    return Text(f"{note.value:+.2f}" if round(note.value, 2) else "0.00", f"bold {palette.ACCENT}")


def note_words(note: events.Note | None) -> Text:
    return Text(note.text if note else "", palette.ACCENT)


def note_text(note: events.Note | None) -> Text:
    return Text(" ").join(filter(None, (note_value(note), note_words(note))))


def fitted(text: Text, width: int, height: int) -> list[Text]:
    """Exactly `height` lines. The last ends in an ellipsis if there is more."""
    lines: list[Text] = list(text.wrap(_CONSOLE, width, overflow="fold"))
    if len(lines) > height > 0:
        last = lines[height - 1]
        last.rstrip()
        last.truncate(width - 1)
        last.append("…", palette.MUTED)
    return [*lines, *[Text()] * height][:height]


def in_full(telling: Telling, notes: Sequence[tuple[int, events.Note | None]]) -> Note:
    """A page with each of these seats' notes."""
    parts = [panel.lines(panel.name(telling, seat), note_text(note)) for seat, note in notes]
    return Note("Notes", Text("\n\n").join([*parts, panel.muted(_SCALE)]))


class NoteBox(Label):
    """As much of a note as fits in the room that it is given."""

    _note: events.Note | None = None

    def show_note(self, note: events.Note | None) -> None:
        self._note = note
        width, height = self.size
        self.show(Text("\n").join(fitted(note_text(note), width, height)) if width else Text())

    def on_resize(self) -> None:
        self.show_note(self._note)
