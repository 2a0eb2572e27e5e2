"""Varied first moves, so that engines that use no chance play different games."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from noughts.ai import Solution, solve
from noughts.ai._glances import glance
from noughts.ai._tactics import wins
from noughts.rules import Board, Context, Move, Variant
from noughts.rules._progress import Progress, only_fills

Opening = tuple[Move, ...]

_MISSES = 300
"""After this many tries in a row that find nothing new, a length of opening is used up."""
_WIDE = 25
"""With more moves than this to choose from, only those near the centre are played."""
_LONGEST_TURN = 20
"""An opening may run on for this many moves, to finish the turn that it is in."""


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
    """Each leads to a new position between two turns, which is neither over nor won at once."""
    solution, start = solve(variant), variant.start()
    longest = min(variant.width * variant.height // 2 + 1, 10)
    shortest = min(2 if solution else 4, longest)
    lengths = [*range(shortest, longest + 1), *range(shortest - 1, 0, -1)]
    seen: set[Board] = set()
    for guide in (solution, None) if solution else (None,):
        for length in lengths:
            misses = 0
            while misses < _MISSES:
                game, moves = _walk(start, length, guide, rng)
                is_usable = game.board not in seen and game.moves and not _is_mid_turn(game)
                if is_usable:
                    seen.add(game.board)
                if is_usable and not _wins_at_once(game.board):
                    misses = 0
                    yield moves
                else:
                    misses += 1


def _walk(
    start: Board, length: int, guide: Solution | None, rng: Random
) -> tuple[Progress, Opening]:
    """Play at random. With a `guide`, play only moves that keep the result of best play."""
    game, played = Progress(start), list[Move]()
    while game.moves and game.count < length + _LONGEST_TURN * _is_mid_turn(game):
        moves = _keeping_value(game.board, guide) if guide else game.moves
        x, y, mark = rng.choice(_near_centre(game.board, moves))
        played.append(Move(int(x), int(y), str(mark)))
        game = game.after(played[-1])
    return game, tuple(played)


def _is_mid_turn(game: Progress) -> bool:
    return game.mover == game.board.turn


def _wins_at_once(board: Board) -> bool:
    """Whether the seat to move can win before the other has a move."""
    if only_fills(board.variant):
        return bool(wins(board))
    return bool(glance(board, Context(Random(0), inf)).wins())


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
