"""What can be seen one move ahead, under any rules."""

from collections.abc import Iterable
from functools import cache

from noughts.rules import Board, Cell, Move

# With more replies than this, trying each after every move would take most of a second.
_FEW_REPLIES = 40


def winner_after(board: Board, move: Move) -> int | None:
    """The seat that has won once `move` is played, if one has."""
    # Asking the variant spares the board from listing its moves to tell a draw from a live game.
    end = board.variant.outcome(board.play(move))
    return end.winner if end else None


def wins(board: Board, among: Iterable[Move] | None = None) -> list[Move]:
    """The moves that win at once."""
    moves = board.moves if among is None else among
    return [move for move in moves if winner_after(board, move) == board.turn]


def survivors(board: Board) -> list[Move]:
    """The moves that do not lose at once, or all of them if all do."""
    moves = [move for move in board.moves if winner_after(board, move) != 1 - board.turn]
    return moves or list(board.moves)


def passed(board: Board) -> Board:
    """The same marks with the other seat to move."""
    return Board(board.variant, board.rows, 1 - board.turn, board.last)


def threats(board: Board) -> list[Move]:
    """The moves with which the seat that is waiting would win, if it were its turn."""
    return wins(passed(board))


def dangers(board: Board) -> dict[Move, int]:
    """For each of the `survivors`, the number of winning replies that it leaves."""
    waiting = passed(board)
    standing = wins(waiting)
    harmless = set(waiting.moves).difference(standing)

    def danger(move: Move) -> int:
        after = board.play(move)
        if after.outcome:
            # Counted as if play went on, so that a win is a block only where it is both.
            return sum(threat[:2] != move[:2] for threat in standing)
        if len(after.moves) <= _FEW_REPLIES:
            return len(wins(after))
        # A harmless reply stays harmless, unless it can build on the mark just placed.
        suspects = [r for r in after.moves if r.mark == move.mark or r not in harmless]
        return len(wins(after, suspects))

    return {move: danger(move) for move in survivors(board)}


def safest(danger: dict[Move, int]) -> list[Move]:
    """The moves that leave the fewest winning replies."""
    least = min(danger.values())
    return [move for move, replies in danger.items() if replies == least]


def central(board: Board, moves: list[Move]) -> list[Move]:
    """Those of `moves` that lie on the most possible lines: the centre, then corners."""
    lines = lines_per_cell(len(board.rows[0]), len(board.rows), board.variant.run)
    most = max(lines[move.x, move.y] for move in moves)
    return [move for move in moves if lines[move.x, move.y] == most]


@cache
def lines_per_cell(width: int, height: int, run: int) -> dict[Cell, int]:
    """How many stretches of `run` cells each cell lies on."""
    lines = {(x, y): 0 for x in range(width) for y in range(height)}
    for x, y in lines:
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if (x + dx * (run - 1), y + dy * (run - 1)) in lines:
                for step in range(run):
                    lines[x + dx * step, y + dy * step] += 1
    return lines
