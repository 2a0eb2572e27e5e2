"""What engines and bots said of their moves.

A note is stored with the `seq` that its move answered, so that of a move since undone is not shown.
"""

from msgspec.structs import replace

from noughts.protocol import events
from noughts.rules import Note
from noughts.rules._note import tidy_note
from noughts.server.game.model import Game


def with_note(game: Game, note: Note) -> Game:
    """Keep a note with the game's last move."""
    kept = [each for each in game.notes if each[0] in game.answered]
    return replace(game, notes=(*kept, (game.answered[-1], *note)))


def of_moves(game: Game) -> list[events.Note | None]:
    """An item for each move."""
    notes = {seq: events.Note(text=text, value=value) for seq, text, value in game.notes}
    return [notes.get(seq) for seq in game.answered]


def of_seats(game: Game) -> events.Noted:
    """The note on each seat's last move."""
    last = dict(zip(game.movers, game.answered, strict=True))
    notes = {seq: {"text": text, "value": value} for seq, text, value in game.notes}
    first, second = (notes.get(last.get(seat, -1)) for seat in (0, 1))
    return events.Noted.model_validate({"game": game.id, "seq": game.seq, "notes": (first, second)})


def reason_from(kind: str, text: str | None) -> str | None:
    """A bot's reason for declining, as one line. People say only the set phrases."""
    note = tidy_note(text, None) if text and kind == "bot" else None
    return note.text if note else None
