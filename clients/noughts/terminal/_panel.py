"""The parts of the column beside the board. All are `Text`, so that no name is read as markup."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.text import Text

from noughts.protocol import events, replies
from noughts.terminal import _palette as palette
from noughts.terminal._name_fitting import cut, labelled
from noughts.terminal._names import guest_label
from noughts.terminal._words import Telling, clock_face, own_mark, shared_name

WIDTH = 28
_LOW_TIME = 10
_MARKS_IN_A_LINE = 3


def spread(left: Text, right: Text, width: int = WIDTH) -> Text:
    """One line with something at each end. The left gives way."""
    return Text.assemble(cell(left, width - right.cell_len - 1), " ", right)


def cell(text: Text, width: int) -> Text:
    """Cut or padded to a column's width."""
    text = cut(text, width)
    text.truncate(max(1, width), pad=True)
    return text


def lines(*parts: Text | str | None) -> Text:
    return Text("\n").join(Text(p) if isinstance(p, str) else p for p in parts if p)


def muted(text: str) -> Text:
    return Text(text, palette.MUTED)


def name(telling: Telling, index: int, *, with_label: bool = True) -> Text:
    """A seat's mark and name, with a pointer if it is to move."""
    game, seat = telling.game, telling.game.seats[index]
    to_move = game.status == "playing" and game.turn == index
    mark, style = own_mark(telling.variant, index), "bold" if to_move else ""
    before = Text.assemble(
        ("▸ " if to_move else "  ", palette.INK),
        (f"{mark or index + 1} ", f"bold {palette.colour(mark)}"),
    )
    if game.mode == "self" or not seat:
        return before + Text(f"Player {index + 1}" if seat else "…", style)
    room = WIDTH - before.cell_len
    return before + (labelled(seat, style, room) if with_label else Text(seat.name, style))


def plate(telling: Telling, index: int, age: float, aside: Text | None = None) -> Text:
    """A seat: its mark, name and clock, and below them its labels, rating and `aside`."""
    game, seat = telling.game, telling.game.seats[index]
    face = Text()
    if game.clock and not (seat and seat.kind == "engine"):
        running = game.clock.running == index
        left = _time_left(game.clock, index, age)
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
    if seat and seat.tag and game.mode != "self":
        # Room is kept for a change of rating or a bot's value, so that the label stays as it is.
        is_tight = seat.rating is not None or seat.kind != "human"
        notes.insert(0, muted(f"#{seat.tag}" if is_tight else guest_label(seat)))
    below = Text("    ") + Text("  ").join(notes)
    if aside and below.cell_len + aside.cell_len < WIDTH:
        below = spread(below, aside)
    return lines(spread(name(telling, index, with_label=False), face), below)


def _time_left(clock: events.Clock, seat: int, age: float) -> float:
    return clock.remaining[seat] - (age if clock.running == seat else 0)


def headline(telling: Telling) -> Text:
    outcome, ink = telling.game.outcome, palette.INK
    if outcome:
        lost = outcome.winner is not None and telling.is_you(1 - outcome.winner)
        ink = palette.BAD if lost else palette.STRIKE
    return Text(telling.headline(), f"bold {ink}")


def verdict(telling: Telling, age: float, *, connected: bool) -> Text:
    """The turn or the result, with its cause, and below them whatever is counting down."""
    game = telling.game
    warnings = _countdowns(telling, age) if connected else ["Your connection is lost."]
    return lines(
        headline(telling),
        muted(telling.cause() or telling.side()),
        muted(telling.task()),
        *(Text(warning, palette.STRIKE) for warning in warnings if not game.outcome),
        muted("" if game.counted else "Continued after the end, so it does not count."),
    )


def _countdowns(telling: Telling, age: float) -> Iterator[str]:
    clock = telling.game.clock
    if not clock or telling.game.status != "playing":
        return

    def seconds(limit: float, seat: int) -> int:
        """No more than the seat's clock has, or than its first move may take."""
        first = clock.first_move if clock.running == seat else None
        limit = limit if first is None else min(limit, first)
        return ceil(max(0, min(limit - age, _time_left(clock, seat, age))))

    away = {i: s.away for i, s in enumerate(telling.game.seats) if s and s.away is not None}
    for seat, limit in away.items():
        if not telling.is_you(seat):
            yield f"{telling.who(seat)} is away: {seconds(limit, seat)} s to return."
    if clock.first_move is not None and (mover := clock.running) is not None:
        left = seconds(clock.first_move, mover)
        if telling.is_you(mover):
            cost = "you forfeit" if telling.game.tournament else "the game is called off"
            yield f"Move within {left} s, or {cost}."
        elif mover not in away:
            yield f"{telling.who(mover)} has {left} s for a first move."


def mark_choice(marks: Sequence[str], chosen: str) -> Text:
    faces = (
        Text(f"[{mark}]", f"bold {palette.PAPER} on {palette.colour(mark)}")
        if mark == chosen
        else Text(f" {mark} ", palette.colour(mark))
        for mark in marks
    )
    if len(marks) > _MARKS_IN_A_LINE:
        return lines(muted("Mark to play"), Text().join(faces))
    return muted("Mark to play  ") + Text(" ").join(faces)


def running_score(telling: Telling) -> Text | None:
    """The results of this game and of those that it is a rematch of."""
    game = telling.game
    if not (score := game.score) or game.tournament or game.mode in ("engine", "self"):
        return None
    first = telling.me or 0
    rows = [(telling.who(seat), score.wins[seat]) for seat in (first, 1 - first)]
    rows += [("Draws", score.draws)] if score.draws else []
    return lines(Text("Score", "bold"), _tally(rows))


def scoreboard(telling: Telling, score: replies.Scoreboard) -> Text:
    if telling.game.mode == "self":
        first, second = (f"{shared_name(telling.variant, seat)} wins" for seat in (0, 1))
        rest = [("Games played", score.played)]
    else:
        first, second = "Your wins", "Computer's wins"
        rest = [("Unbeaten run", score.run), ("Best run", score.best_run)]
    return _tally([(first, score.wins), (second, score.losses), ("Draws", score.draws), *rest])


def _tally(rows: Sequence[tuple[str, int]]) -> Text:
    return lines(*(spread(muted(label), Text(str(number), "bold")) for label, number in rows))
