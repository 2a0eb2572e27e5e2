"""Positions on which the rules of games of lines tend to differ, and that random games miss."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from noughts.ai._finding import Shape
from noughts.ai._shape_rules import is_won
from noughts.rules import EMPTY, Board, Cell, Move, Variant

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_ATTEMPTS = 8


class _Figure(NamedTuple):
    """Cells for the mover's marks, of which the first is filled last, and for the opponent's."""

    own: Sequence[Cell]
    others: Sequence[Cell] = ()
    suspect: bool = False
    """Some games forbid the move that completes it."""
    place: tuple[float, float] | None = None
    """How far to put it across and down the room that there is for it. The default is anywhere."""


class Trial(NamedTuple):
    """A board that nobody has won, and the board after a move on it."""

    before: Board
    after: Board
    suspect: bool


def trials(variant: Variant, shape: Shape, rng: Random, *, thorough: bool) -> Iterator[Trial]:
    """Each figure that fits, with as many marks of each kind as a game would have.

    If not `thorough`, most figures are made by only one of the seats.
    """
    for (number, figure), seat in product(enumerate(_figures(shape)), (0, 1)):
        if not (thorough or figure.suspect or number % 2 == seat):
            continue
        if marks := _placed(figure, seat, shape, rng):
            attempts = (_trial(variant, shape, dict(marks), seat, rng) for _ in range(_ATTEMPTS))
            if trial := next(filter(None, attempts), None):
                yield trial._replace(suspect=figure.suspect)
    yield from _crowded(variant, shape)


def _figures(shape: Shape) -> Iterator[_Figure]:
    width, height, run = shape.width, shape.height, shape.run
    for step in _DIRECTIONS:
        # The foot of the board is where a line can surely be built if marks fall.
        yield _Figure(_line(step, run + 1, run // 2), suspect=True, place=(0.5, 1))
        yield _Figure(_line(step, 2 * run - 1, run - 1), place=(0.5, 1))
        top = 0 if step[1] > 0 else run - 1
        for place in ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0.5)):
            yield _Figure(_line(step, run, top), place=place)
        yield _Figure(_line(step, run - 1))
        first, *inner, last = _line(step, run + 2)
        yield _Figure(inner, [first, last])
        yield _Figure([first, *inner[1:]])
        # Lines that leave by one edge and come back by the other.
        yield _Figure([(x % width, y) for x, y in _line(step, run, 1)], place=(0, 1))
        yield _Figure([(x, y % height) for x, y in _line(step, run, 1)], place=(0.5, 0))
        first, *inner, last = _line(step, 4)
        yield _Figure([first, last], inner)
    for lengths in ((run - 2, run - 2), (run - 1, run - 1), (run, run), (run, run + 1)):
        across, slanting = (_line((1, dy), n, n // 2) for dy, n in enumerate(lengths))
        yield _Figure(across + slanting, suspect=True, place=(0.5, 0.5))
    around = [(0, -1), (1, 0), (-1, 0), (0, 1)]
    yield _Figure(around, [(0, 0)])
    yield _Figure([*around, (0, 0)])
    yield _Figure(list(product((0, 1), (0, 1))))
    yield _Figure(list(product((0, width - 1), (0, height - 1))))
    yield _Figure([(x, x % 2) for x in range(width)])
    yield _Figure([(y % 2, y) for y in range(height)])


def _line(step: Cell, length: int, start: int = 0) -> list[Cell]:
    """A line through (0, 0), which comes first in the list and is number `start` in the line."""
    offsets = sorted(range(-start, length - start), key=abs)
    return [(step[0] * n, step[1] * n) for n in offsets]


def _placed(figure: _Figure, seat: int, shape: Shape, rng: Random) -> dict[Cell, str]:
    """The figure's marks on the board, or none if it does not fit."""
    marks = dict.fromkeys(figure.own, "XO"[seat]) | dict.fromkeys(figure.others, "OX"[seat])
    xs, ys = zip(*marks, strict=True)
    room = shape.width - 1 - max(xs) + min(xs), shape.height - 1 - max(ys) + min(ys)
    across, down = figure.place or (rng.random(), rng.random())
    dx, dy = round(across * room[0]) - min(xs), round(down * room[1]) - min(ys)
    return {(x + dx, y + dy): mark for (x, y), mark in marks.items()} if min(room) >= 0 else {}


def _trial(
    variant: Variant, shape: Shape, marks: dict[Cell, str], seat: int, rng: Random
) -> Trial | None:
    """Add marks to hold up the figure and to even out the turns, unless they spoil it."""
    last, falls = next(iter(marks)), shape.kind == "falling"
    # For each column, the row of its highest mark.
    tops = dict(sorted(marks, reverse=True)) if falls else {}
    if falls and tops[last[0]] != last[1]:
        return None
    phase = rng.randrange(4)
    for x, top in tops.items():
        for y in range(top + 1, shape.height):
            marks.setdefault((x, y), _no_lines(x + phase, y))
    lead = 2 * list(marks.values()).count("X") - len(marks) - (1 - seat)
    for _ in range(4 * abs(lead)):
        x = rng.randrange(shape.width)
        y = tops.get(x, shape.height) - 1 if falls else rng.randrange(shape.height)
        if lead and y >= 0 and (x, y) not in marks and not (falls and x == last[0]):
            marks[x, y], tops[x] = "XO"[lead > 0], y
            lead += 1 if lead < 0 else -1
    move = Move(*last, marks.pop(last))
    tops[move.x] = move.y + 1
    uncovered = [cell for cell in tops.items() if cell in marks] if falls else marks
    replies = [Move(*cell, marks[cell]) for cell in uncovered if marks[cell] != move.mark]
    if lead or not replies:
        return None
    rows = [EMPTY * shape.width] * shape.height
    for cell, mark in marks.items():
        _put(rows, Move(*cell, mark))
    if any(is_won(shape, rows, mark) for mark in "XO"):
        return None
    before = Board(variant, rows, seat, replies[-1])
    _put(rows, move)
    return Trial(before, Board(variant, rows, 1 - seat, move), False)


def _crowded(variant: Variant, shape: Shape) -> Iterator[Trial]:
    """Boards filled from the foot with no line, up to a full one, which should be a draw."""
    # At this phase the rows have as many marks of one kind as of the other, or one more X.
    pattern = ["".join(_no_lines(x + 1, y) for x in range(shape.width)) for y in (0, 1)]
    pattern.sort(key=lambda row: -row.count("X"))
    for filled in sorted({-(-shape.height * part // 4) for part in range(1, 5)} - {1}):
        top = shape.height - filled
        rows = [EMPTY * shape.width] * top + [pattern[n % 2] for n in reversed(range(filled))]
        seat = 1 - filled * shape.width % 2
        move, reply = (Move(rows[top].find(m), top, m) for m in ("XO"[seat], "OX"[seat]))
        if min(move.x, reply.x) >= 0:
            after = Board(variant, rows, 1 - seat, move)
            _put(rows, move._replace(mark=EMPTY))
            yield Trial(Board(variant, rows, seat, reply), after, True)


def _no_lines(x: int, y: int) -> str:
    """The mark for a cell, in a pattern that never has three in a row."""
    return "XO"[(x // 2 + y) % 2]


def _put(rows: list[str], move: Move) -> None:
    rows[move.y] = rows[move.y][: move.x] + move.mark + rows[move.y][move.x + 1 :]
