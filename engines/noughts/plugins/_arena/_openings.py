"""Varied first moves, so that engines that use no chance play different games."""

from collections.abc import Iterator, Sequence
from random import Random

from noughts.ai import Solution, solve
from noughts.ai._tactics import wins
from noughts.rules import Board, Move, Variant

Opening = tuple[Move, ...]

_MISSES = 300
"""After this many tries in a row that find nothing new, a length of opening is used up."""
_WIDE = 25
"""With more moves than this to choose from, only those near the centre are played."""


class Openings:
    """The openings for a seed. They are made as they are needed, and repeat once all are used."""

    def __init__(self, variant: Variant, seed: int) -> None:
        self._fresh = _openings(variant, Random(f"{seed} openings"))
        self._made: list[Opening] = []

    def get(self, number: int) -> Opening:
        """This is empty only if the variant has no opening at all."""
        while number >= len(self._made) and (opening := next(self._fresh, None)):
            self._made.append(opening)
        return self._made[number % len(self._made)] if self._made else ()


def _openings(variant: Variant, rng: Random) -> Iterator[Opening]:
    """Each leads to a position of its own, in which the game is neither over nor won at once."""
    solution, start = solve(variant), variant.start()
    longest = min(variant.width * variant.height // 2 + 1, 10)
    shortest = min(2 if solution else 4, longest)
    lengths = [*range(shortest, longest + 1), *range(shortest - 1, 0, -1)]
    seen: set[Board] = set()
    for guide in (solution, None) if solution else (None,):
        for length in lengths:
            misses = 0
            while misses < _MISSES:
                board, moves = _walk(start, length, guide, rng)
                is_new = board not in seen
                seen.add(board)
                if is_new and board.moves and not wins(board):
                    misses = 0
                    yield moves
                else:
                    misses += 1


def _walk(board: Board, length: int, guide: Solution | None, rng: Random) -> tuple[Board, Opening]:
    """Play at random. With a `guide`, play only moves that keep the result of best play."""
    played: list[Move] = []
    while len(played) < length and board.moves:
        moves = _keeping_value(board, guide) if guide else board.moves
        x, y, mark = rng.choice(_near_centre(board, moves))
        played.append(Move(int(x), int(y), str(mark)))
        board = board.play(played[-1])
    return board, tuple(played)


def _keeping_value(board: Board, solution: Solution) -> Sequence[Move]:
    winner = solution.value(board).winner
    return [move for move in board.moves if solution.value(board.play(move)).winner == winner]


def _near_centre(board: Board, moves: Sequence[Move]) -> Sequence[Move]:
    variant = board.variant
    # On a board that is divided into regions, the edge is as much in play as the middle.
    if len(moves) <= _WIDE or variant.regions(board):
        return moves
    middle_x, middle_y = (variant.width - 1) / 2, (variant.height - 1) / 2
    distances = [max(abs(x - middle_x), abs(y - middle_y)) for x, y, _ in moves]
    reach = max(2.0, min(distances))
    return [move for move, distance in zip(moves, distances, strict=True) if distance <= reach]
