"""A move's note and a bot's reason for declining, as they are sent."""

from noughts.protocol import commands
from noughts.rules import Note
from noughts.rules._note import tidy_note


def move_note(note: Note | str | None) -> commands.MoveNote | None:
    """The note cut to the protocol's limits, or `None` if it says nothing."""
    if note is None:
        return None
    if isinstance(note, str):
        note = Note(note)
    try:
        tidy = tidy_note(str(note.text or ""), None if note.value is None else float(note.value))
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"A note is a text or a Note(text, number), not {note!r:.60}.") from None
    return None if tidy is None else commands.MoveNote(text=tidy.text, value=tidy.value)


def reason_text(reason: str | None) -> str | None:
    """The reason cut to one line of a note's length, or `None` if it says nothing."""
    tidy = tidy_note(reason or "", None)
    return None if tidy is None else tidy.text
