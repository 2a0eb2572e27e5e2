"""The parts of the column beside the board. All are `Text`, so that no name is read as markup."""

from collections.abc import Iterable
from math import ceil

from rich.text import Text

from noughts.protocol import replies
from noughts.terminal import _palette as palette
from noughts.terminal._words import Telling, clock_face, own_mark, shared_name

WIDTH = 28
_LOW_TIME = 10


def spread(left: Text, right: Text, width: int = WIDTH) -> Text:
    """One line with something at each end. The left gives way."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right)


def lines(*parts: Text | str | None) -> Text:
    return Text("\n").join(Text(p) if isinstance(p, str) else p for p in parts if p)


def muted(text: str) -> Text:
    return Text(text, palette.MUTED)


def name(telling: Telling, index: int) -> Text:
    """A seat's mark and name, with a pointer if it is to move."""
    game, seat = telling.game, telling.game.seats[index]
    to_move = game.status == "playing" and game.turn == index
    mark = own_mark(telling.variant, index)
    called = f"Player {index + 1}" if game.mode == "self" else seat.name if seat else "…"
    return Text.assemble(
        ("▸ " if to_move else "  ", palette.INK),
        (f"{mark or index + 1} ", f"bold {palette.colour(mark)}"),
        (called, "bold" if to_move else ""),
    )


def plate(telling: Telling, index: int, age: float) -> Text:
    """A seat: its mark, name and clock, and below them its rating or its absence."""
    game, seat = telling.game, telling.game.seats[index]
    face = Text()
    if game.clock and not (seat and seat.kind == "engine"):
        running = game.clock.running == index
        left = game.clock.remaining[index] - (age if running else 0)
        paper = palette.BAD if left < _LOW_TIME else palette.INK
        style = f"bold {palette.PAPER} on {paper}" if running else palette.MUTED
        face = Text(f" {clock_face(left)} ", style)
    notes = [muted("you")] if telling.is_you(index) else []
    if seat and seat.kind != "human":
        notes.append(muted("computer" if seat.kind == "engine" else seat.kind))
    if seat and seat.rating is not None:
        notes.append(muted(f"{seat.rating}{'?' if seat.provisional else ''}"))
    if seat and seat.change is not None:
        notes.append(Text(f"{seat.change:+}", palette.BAD if seat.change < 0 else palette.GOOD))
    return lines(spread(name(telling, index), face), Text("    ") + Text("  ").join(notes))


def headline(telling: Telling) -> Text:
    outcome, ink = telling.game.outcome, palette.INK
    if outcome:
        lost = outcome.winner is not None and telling.is_you(1 - outcome.winner)
        ink = palette.BAD if lost else palette.STRIKE
    return Text(telling.headline(), f"bold {ink}")


def verdict(telling: Telling, age: float) -> Text:
    """The turn or the result, with its cause or an absent player's countdown."""
    game = telling.game
    absences = (
        Text(f"{seat.name} is away: {ceil(max(0, seat.away - age))} s to return.", palette.STRIKE)
        for seat in game.seats
        if seat and seat.away is not None and not game.outcome
    )
    return lines(headline(telling), muted(telling.cause()), *absences)


def mark_choice(marks: Iterable[str], chosen: str) -> Text:
    faces = (
        Text(f"[{mark}]", f"bold {palette.PAPER} on {palette.colour(mark)}")
        if mark == chosen
        else Text(f" {mark} ", palette.colour(mark))
        for mark in marks
    )
    return muted("Mark to play  ") + Text(" ").join(faces)


def scoreboard(telling: Telling, score: replies.Scoreboard) -> Text:
    if telling.game.mode == "self":
        first, second = (f"{shared_name(telling.variant, seat)} wins" for seat in (0, 1))
        rest = [("Games played", score.played)]
    else:
        first, second = "Your wins", "Computer's wins"
        rest = [("Unbeaten run", score.run), ("Best run", score.best_run)]
    rows = [(first, score.wins), (second, score.losses), ("Draws", score.draws), *rest]
    return lines(*(spread(muted(label), Text(str(number), "bold")) for label, number in rows))
