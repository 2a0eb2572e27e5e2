"""Which variants are given to a compiled search."""

import pytest

from noughts.ai import _compiled, _shapes, hard, tough
from noughts.ai._finding import Shape
from noughts.ai._shapes import shape_of
from noughts.rules import EMPTY, Board, Move, Outcome, Variant
from noughts.variants import FourInARow, Gomoku, Misere, Notakto, Ultimate, Wild
from tests.ai.games import ExactlyFive, ExactlyFour, FallingMisere, FiveFalling, named, sized
from tests.rules.boards import context, played


class OwnWords(Variant):
    """Four in a row, written with no help from the built-in one."""

    width, height, run = 7, 6, 4

    def moves(self, board):
        return [m for m in reversed(super().moves(board)) if board[m.x, m.y + 1] != EMPTY]

    def outcome(self, board):
        lines = self.lines(Board(self, board.rows))
        return Outcome("XO".index(board[lines[0][0]]), lines) if lines else None


@pytest.mark.parametrize(
    ("variant", "shape"),
    [
        (FourInARow(), Shape("falling", 7, 6, 4)),
        (OwnWords(), Shape("falling", 7, 6, 4)),
        (ExactlyFour(), Shape("falling", 7, 6, 4, exact=True)),
        (FiveFalling(), Shape("falling", 9, 7, 5)),
        (sized(FourInARow, 100, 100, 4), Shape("falling", 100, 100, 4)),
        (Gomoku(), Shape("lines", 15, 15, 5)),
        (ExactlyFive(), Shape("lines", 15, 15, 5, exact=True)),
        (sized(ExactlyFive, 100, 100, 5), Shape("lines", 100, 100, 5, exact=True)),
        (sized(Variant, 9, 9, 3), Shape("lines", 9, 9, 3)),
        (sized(Variant, 40, 1, 3), Shape("lines", 40, 1, 3)),
        (Ultimate(), Shape("nested", 9, 9, 3)),
    ],
    ids=named,
)
def test_the_shape_is_found_from_the_rules(variant, shape):
    assert shape_of(variant) == shape


def test_an_overline_tells_exact_rules_apart_wherever_one_fits():
    for rules, exact in [(Gomoku, False), (ExactlyFive, True), (ExactlyFour, True)]:
        for width, height, run in [(5, 4, 3), (5, 5, 4), (6, 7, 5), (10, 3, 4), (13, 13, 9)]:
            assert shape_of(sized(rules, width, height, run))[1:] == (width, height, run, exact)


def also_won_by(name, test):
    def outcome(self, board):
        won = board.last and test(board, *board.last)
        return Outcome(1 - board.turn) if won else Gomoku.outcome(self, board)

    return type(name, (Gomoku,), {"outcome": outcome})


def counting_only(name, test):
    def lines(self, board):
        return tuple(line for line in Gomoku.lines(self, board) if test(board, line))

    return type(name, (Gomoku,), {"lines": lines})


def forbidding(name, test):
    def moves(self, board):
        return [move for move in Gomoku.moves(self, board) if not test(board, move)]

    return type(name, (Gomoku,), {"moves": moves})


def marks(board):
    return sum(len(row) - row.count(EMPTY) for row in board.rows)


def makes_square(board, x, y, mark):
    corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
    return any(board[i, j] == board[i, y] == board[x, j] == mark for i, j in corners)


def has_corners(board, x, y, mark):
    return all(board.rows[j][i] == mark for i in (0, -1) for j in (0, -1))


def wraps(board, x, y, mark):
    return mark * 5 in board.rows[y] * 2


def captures(board, x, y, mark):
    other = "XO"[board.turn]
    return f"{mark}{other * 2}{mark}" in board.rows[y]


def has_an_open_end(board, line):
    (x, y), (next_x, next_y), (last_x, last_y) = line[0], line[1], line[-1]
    dx, dy = next_x - x, next_y - y
    return not board[x - dx, y - dy] == board[last_x + dx, last_y + dy] == "XO"[board.turn]


def makes_six(board, move):
    row = board.rows[move.y]
    return move.mark == "X" and "X" * 6 in f"{row[: move.x]}X{row[move.x + 1 :]}"


OTHER_RULES = [
    Misere,
    Wild,
    Notakto,
    also_won_by("Squares", makes_square),
    also_won_by("Corners", has_corners),
    also_won_by("Cylinder", wraps),
    also_won_by("Captures", captures),
    also_won_by("LastMove", lambda board, *_: marks(board) == len(board.rows) ** 2),
    also_won_by("Survival", lambda board, *_: marks(board) >= 200),
    counting_only(
        "NoDiagonals", lambda _, line: line[0][0] == line[1][0] or line[0][1] == line[1][1]
    ),
    counting_only("NoRims", lambda _, line: any(y for _, y in line)),
    counting_only("Caro", has_an_open_end),
    counting_only("OverlinesForO", lambda board, line: len(line) == 5 or not board.turn),
    forbidding("NoOverlines", makes_six),
    forbidding("FarThirdMove", lambda board, move: marks(board) == 2 and move[:2] == (7, 7)),
    forbidding("NewRow", lambda board, move: board.last and board.last.y == move.y),
]


@pytest.mark.parametrize("size", [15, 25])
@pytest.mark.parametrize("rules", OTHER_RULES)
def test_other_rules_for_lines_have_no_shape(rules, size):
    assert shape_of(sized(rules, size, size, 5)) is None


class MostBoardsWin(Ultimate):
    def outcome(self, board):
        held = [region.mark for region in self.regions(board)]
        lead = 0 if self.moves(board) else held.count("X") - held.count("O")
        return super().outcome(board) or (Outcome(int(lead < 0)) if lead else None)


class AnywhereUltimate(Ultimate):
    def moves(self, board):
        return super().moves(Board(self, board.rows, board.turn))


class Handicap(Gomoku):
    def start(self):
        return Board(self, ["X" + EMPTY * 14, *super().start().rows[1:]])


@pytest.mark.parametrize(
    "variant", [FallingMisere(), MostBoardsWin(), AnywhereUltimate(), Handicap()], ids=named
)
def test_other_relatives_have_no_shape(variant):
    assert shape_of(variant) is None


@pytest.mark.parametrize("level", [tough, hard])
def test_a_shape_that_gives_an_illegal_move_is_dropped(level, monkeypatch):
    variant = sized(FourInARow, 7, 6, 4)
    shape = shape_of(variant)

    class Floating:
        def search(*_):
            return _compiled.Finding(Move(0, 0, "O"), 0.0)

        def tough(*_):
            return Move(0, 0, "O")

    monkeypatch.setitem(_compiled._loaded, shape, Floating())
    board = played(variant, (3, 5))
    assert level(board, context()) in board.moves
    assert _shapes.shape_of(variant) is None
