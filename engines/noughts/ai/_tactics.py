"""What can be seen one move ahead, under any rules."""

from collections.abc import Iterable, Sequence
from functools import cache

from noughts.ai._turns import handed_over
from noughts.rules import EMPTY, Board, Move
from noughts.rules._grid import filled
from noughts.rules._progress import only_fills

# With more replies than this, trying each after every move would take most of a second.
_FEW_REPLIES = 40


def after(board: Board, move: Move) -> Board:
    """`board.play` for one of `board.moves`, without the search for it among thousands."""
    x, y, mark = move
    if not only_fills(board.variant) or board[x, y] != EMPTY:
        return board.play(move)  # which also says what is wrong with a variant
    rows = filled(board.rows, x, y, mark)
    return Board(board.variant, rows, 1 - board.turn, Move(x, y, mark), board.memo)


def winner_after(board: Board, move: Move) -> int | None:
    """The seat that has won once `move` is played, if one has."""
    # Asking the variant spares the board from listing its moves to tell a draw from a live game.
    end = board.variant.outcome(after(board, move))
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
    """The same marks with the other seat to move, or as near to that as the rules allow."""
    if not only_fills(board.variant):
        return handed_over(board)  # Its memo may make no sense with the other seat to move.
    return Board(board.variant, board.rows, 1 - board.turn, board.last, board.memo)


def threats(board: Board) -> list[Move]:
    """The moves with which the seat that is waiting would win, if it were its turn."""
    waiting = passed(board)
    return wins(waiting) if waiting.turn != board.turn else []


def dangers(board: Board) -> dict[Move, int]:
    """For each of the `survivors`, the number of winning replies that it leaves."""
    waiting = passed(board)
    standing = wins(waiting)
    harmless = set(waiting.moves).difference(standing)

    def danger(move: Move) -> int:
        made = after(board, move)
        if made.outcome:
            # Counted as if play went on, so that a win is a block only where it is both.
            return sum(threat[:2] != move[:2] for threat in standing)
        if len(made.moves) <= _FEW_REPLIES:
            return len(wins(made))
        # A harmless reply stays harmless, unless it can build on the mark just placed.
        suspects = [r for r in made.moves if r.mark == move.mark or r not in harmless]
        return len(wins(made, suspects))

    return {move: danger(move) for move in survivors(board)}


def safest(danger: dict[Move, int]) -> list[Move]:
    """The moves that leave the fewest winning replies."""
    least = min(danger.values())
    return [move for move, replies in danger.items() if replies == least]


def central(board: Board, moves: Sequence[Move]) -> list[Move]:
    """Those of `moves` that lie on the most possible lines: the centre, then corners."""
    lines = lines_per_cell(len(board.rows[0]), len(board.rows), board.variant.run)
    counts = [lines[y][x] for x, y, _ in moves]
    most = max(counts)
    return [move for move, count in zip(moves, counts, strict=True) if count == most]


@cache
def lines_per_cell(width: int, height: int, run: int) -> list[list[int]]:
    """How many stretches of `run` cells each cell lies on, row by row."""

    def along(behind: int, ahead: int) -> int:
        return max(0, behind + ahead + 2 - run)

    @cache
    def through(left: int, right: int, up: int, down: int) -> int:
        slanting = along(min(left, up), min(right, down)) + along(min(left, down), min(right, up))
        return along(left, right) + along(up, down) + slanting

    def room(size: int) -> list[tuple[int, int]]:
        """The cells to either side of each, as far as a stretch through it can reach."""
        return [(min(n, run - 1), min(size - 1 - n, run - 1)) for n in range(size)]

    columns = room(width)
    return [[through(*across, *down) for across in columns] for down in room(height)]
