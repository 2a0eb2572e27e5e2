"""Every position of a small game, and counts of them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from noughts.ai._solver import Solution
from noughts.rules import Board, Move, Variant
from noughts.rules._progress import move_limit


@lru_cache(8)
def positions(variant: Variant) -> Mapping[Board, tuple[Move, ...]]:
    """Each position that can occur, earliest first, with one way to reach it. Solve first."""
    found: dict[Board, tuple[Move, ...]] = {variant.start(): ()}
    queue, limit = list(found), move_limit(variant)
    for board in queue:
        if len(found[board]) == limit:
            break
        for move in board.moves:
            if (after := board.play(move)) not in found:
                found[after] = (*found[board], move)
                queue.append(after)
    return found


@dataclass(frozen=True)
class Census:
    positions: int
    final: int
    up_to_symmetry: int
    drawn: int
    """Final positions with no winner."""
    drawn_up_to_symmetry: int
    endings: Counter[tuple[int, int | None]]
    """How many games there are of each length and winner."""
    several_lines: int
    """Games whose last move completes more than one line."""


def census(variant: Variant) -> Census:
    """Count a variant that only fills cells, and that the solver has shown to be small."""
    everywhere = positions(variant)
    ways = Counter([variant.start()])
    endings: Counter[tuple[int, int | None]] = Counter()
    several_lines = 0
    for board, history in everywhere.items():
        for move in board.moves:
            ways[board.play(move)] += ways[board]
        if end := board.outcome:
            endings[len(history), end.winner] += ways[board]
            several_lines += ways[board] * (len(end.lines) > 1)
    drawn = [board for board in everywhere if board.outcome and board.outcome.winner is None]
    return Census(
        positions=len(everywhere),
        final=sum(board.outcome is not None for board in everywhere),
        up_to_symmetry=len(set(map(_shape, everywhere))),
        drawn=len(drawn),
        drawn_up_to_symmetry=len(set(map(_shape, drawn))),
        endings=endings,
        several_lines=several_lines,
    )


def results(solution: Solution, variant: Variant) -> tuple[Counter[int | None], int]:
    """The positions between turns, by who wins them, and the number of those within a turn."""
    everywhere = positions(variant)
    between = [board for board in everywhere if board.outcome or board._mover != board.turn]
    winners = Counter(solution.value(board).winner for board in between)
    return winners, len(everywhere) - len(between)


def _shape(board: Board) -> tuple[str, ...]:
    """The same for all boards that are rotations or reflections of each other."""
    views = [board.rows, tuple(row[::-1] for row in board.rows)]
    if not board.variant.falls:
        views += [view[::-1] for view in views]
        if len(board.rows) == len(board.rows[0]):
            views += [tuple(map("".join, zip(*view, strict=True))) for view in views]
    return min(views)
