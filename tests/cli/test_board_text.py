"""Boards and moves are read as people type them, and as programs print them."""

import re
from itertools import islice
from random import Random

import pytest

from noughts.ai._sizes import random_game
from noughts.cli._board_view import board_lines
from noughts.cli._mistake import Mistake
from noughts.cli._move_text import read_last, read_moves
from noughts.cli._solve_input import find_boards, find_position, read_position, read_rows
from noughts.rules import Move, Variant
from noughts.variants import Classic, FourInARow, Gomoku, Notakto, Ultimate, Wild


@pytest.mark.parametrize(
    "text",
    [
        "XX./OO./...",
        "xx-/00-/---",
        "xx_|oo_|___",
        "XX.\r\nOO.\r\n...\r\n",
        "XX.\\nOO.\\n...",
        "XX. OO. ...",
        "XX.OO....",
        "XX OO    ",
        "X X . / O O . / . . .",
        "X|X|.\nO|O|.\n.|.|.",
        "x,x,.,o,o,.,.,.,.",
        "XX /OO /   ",
        "x|x| \no|o| \n | | ",
        "x|x|.\n-----\no|o|.\n-----\n.|.|.",
        " X | X |\n---+---+---\n O | O |\n---|---|---\n   |   |",
        "+-+-+-+\n|X|X| |\n|O|O| |\n| | | |\n+-+-+-+",
        "XX./OO./\N{HORIZONTAL ELLIPSIS}",
        "X|X|-\n-|-|-\nO|O|-\n-|-|-\n-|-|-",
        "_X_|_X_|___\n_O_|_O_|___\n   |   |   ",
        "[X][X][ ]\n[O][O][ ]\n[ ][ ][ ]",
        "X | X | 3\nO | O | 6\n7 | 8 | 9",
        "\ufeff```\nXX-\nOO-\n---\n```",
        "\x1b[1mX\x1b[0mX.\nOO.\n...",
        "❌❌⬜\n⭕️⭕️⬜\n⬜⬜⬜",
    ],
)
def test_a_board_is_read_as_people_type_it(text):
    assert read_rows(text, Classic()) == ("XX.", "OO.", "...")


@pytest.mark.parametrize(
    "text",
    [
        "[['X','O',' '],[' ','X',' '],[' ',' ','O']]",
        "[[X,O, ],[ ,X, ],[ , ,O]]",
        '[["X", "O", null], [null, "X", null], [null, null, "O"]]',
        '[\n  [\n    "X",\n    "O",\n    ""\n  ],\n  ["", "X", ""],\n  ["", "", "O"]\n]',
        "board = ['x', 'o', None, None, 'x', None, None, None, 'o']",
        "('XO.', '.X.', '..O')",
        '{"variant": "classic", "rows": ["XO.", ".X.", "..O"], "turn": 0, "legal": [[2, 0, "X"]]}',
        "<Classic XO./.X./..O, seat 0 to move>",
        "[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' 'O']]",
        "array([['X', 'O', ''],\n       ['', 'X', ''],\n       ['', '', 'O']], dtype='<U1')",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
        "[[1, 2, 0], [0, 1, 0], [0, 0, 2]]",
        "120/010/002",
        "x,o,b,b,x,b,b,b,o",
        "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,o,b,b,x,b,b,b,o,negative\n",
        "X,O,,,X,,,,O",
        "X;O;\r\n;X;\r\n;;O\r\n;;\r\n",
        "X\tO\t\n\tX\t\n\t\tO",
        ',0,1,2\n0,"X","O",""\n1,"","X",""\n2,"","","O"',
        " X │ O │   \n───┼───┼───\n   │ X │   \n───┼───┼───\n   │   │ O ",
        "╔═╦═╦═╗\n║X║O║ ║\n╠═╬═╬═╣\n║ ║X║ ║\n╠═╬═╬═╣\n║ ║ ║O║\n╚═╩═╩═╝",
        "    a   b   c\n  ┌───┬───┬───┐\n3 │ X │ O │   │ 3\n2 │   │ X │   │ 2\n1 │   │   │ O │ 1",
        "  0 1 2\n0 X O .\n1 . X .\n2 . . O",
        "A  X | O |  \n  ---+---+---\nB    | X |  \n  ---+---+---\nC    |   | O\n   1   2   3",
        "|   | a | b | c |\n|---|:-:|---|---|\n| 1 | X | O |   |\n| 2 |   | X |   |\n| 3 | | | O |",
        "Classic\n         \n  X O .  \n  . X .  \n  . . O  \n\nX is to move.",
    ],
)
def test_a_board_is_read_as_programs_print_it(text):
    assert read_rows(text, Classic()) == ("XO.", ".X.", "..O")


@pytest.mark.parametrize("variant", [Classic(), FourInARow(), Ultimate(), Gomoku()])
def test_a_board_is_read_as_ask_and_replay_draw_it_with_its_last_move(variant):
    *_, board = islice(random_game(variant.start(), Random(3)), 25)
    line = board.outcome.lines[0] if board.outcome and board.outcome.lines else ()
    found = read_position("\n".join(board_lines(board, line)), variant, None).board
    assert (found.rows, found.last) == (board.rows, board.last)


def test_a_variants_own_marks_mean_themselves():
    class Binary(Variant):
        def moves(self, board):
            return [Move(x, y, mark) for x, y, _ in super().moves(board) for mark in "01b"]

    assert read_rows("01b/---/...", Binary()) == ("01b", "...", "...")


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        (Classic(), "XX/OO./...", "Row 1 has 2 cells"),
        (Classic(), "XX/OO../...", "Row 1 has 2 cells"),
        (Classic(), "X. .... ...", "Row 1 has 2 cells"),
        (Classic(), "[['X','O'],[' ','X',' ',' '],[' ',' ','O']]", "Row 1 has 2 cells"),
        (Classic(), "XX./OO.", "has 2 rows"),
        (Classic(), "X..\n...\n...\n\nXO.\n...\n...", "has 6 rows"),
        (Classic(), "x,o,b,b", "has 4 cells"),
        (Classic(), "", "has 0 cells"),
        (Classic(), "X?./.../...", "'?' is not a mark"),
        (Classic(), "X2./.../...", "'2' is not a mark"),
        (Classic(), "O../.../...", "0 X and 1 O"),
        (Classic(), "XXX/OOO/...", "both X and O have a line"),
        (Classic(), "XXX/OO./O..", "play went on after a line of X"),
        (Notakto(), "XO./.../...", "'O' is not a mark"),
    ],
)
def test_an_impossible_board_names_its_cause(variant, text, cause):
    with pytest.raises(Mistake, match=re.escape(cause)):
        find_boards(read_rows(text, variant), variant)


def padded(variant, *rows):
    """These rows at the bottom left of the variant's board."""
    rows = ("",) * (variant.height - len(rows)) + rows
    return tuple(row.ljust(variant.width, ".") for row in rows)


@pytest.mark.parametrize(
    ("variant", "rows", "cause"),
    [
        (FourInARow(), ("X", ".O"), "column 1 has an empty cell below it"),
        (FourInARow(), ("X", "O"), "no series of legal moves"),
        (Gomoku(), ("XXXXX", "OOOOO"), "both X and O have a line"),
        (Gomoku(), ("XXXXX", "OOOO.O"), "play went on after a line of X"),
        (Ultimate(), ("X..O",), "no series of legal moves"),
    ],
)
def test_an_impossible_board_of_a_large_variant_names_its_cause(variant, rows, cause):
    with pytest.raises(Mistake, match=cause):
        find_position(padded(variant, *rows), variant, None)


def test_the_last_move_is_asked_for_only_if_it_matters_and_cannot_be_worked_out():
    class Knights(Variant):
        uses_last = True

        def moves(self, board):
            last = board.last
            return [move for move in super().moves(board) if not last or move.x != last.x]

    rows = ("XOX", "...", "...")
    with pytest.raises(Mistake, match=r"--last X,Y, such as [02],0,X or [02],0,X"):
        find_position(rows, Knights(), None)
    assert find_position(rows, Knights(), "a1").history == ((2, 0, "X"), (1, 0, "O"), (0, 0, "X"))
    with pytest.raises(Mistake, match="O at top middle cannot have been the last move"):
        find_position(rows, Knights(), "1,0")
    found = find_position(padded(Ultimate(), "", "", "X.O"), Ultimate(), None)
    assert found.history == ((0, 8, "X"), (2, 8, "O"))


@pytest.mark.parametrize(
    "text",
    [
        "1,1,X 2,0,O",
        " 1,1  2,0\n",
        "1, 1, x; 2, 0, o",
        "1,1,2,0",
        "B2,c1",
        "b2=X c1=O",
        "centre top right",
        "center, top-right",
        "row 2, column 2, row 1, column 3",
        '[[1, 1, "X"], [2, 0, "O"]]',
        "(Move(x=1, y=1, mark='X'), Move(x=2, y=0, mark='O'))",
    ],
)
def test_moves_are_read_as_people_write_them(text):
    assert read_moves(text, Classic()) == ((1, 1, "X"), (2, 0, "O"))


@pytest.mark.parametrize("text", ["4 4 1", "441", "4,4,1", "3,5 3,4 0,5", "d6 d5 column 1"])
def test_where_marks_fall_a_move_may_be_a_column(text):
    assert read_moves(text, FourInARow()) == ((3, 5, "X"), (3, 4, "O"), (0, 5, "X"))
    assert read_last("4", padded(FourInARow(), "...O", "X..X"), FourInARow()) == (3, 4, "O")


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        (Classic(), "1,1 1,1", "Move 2, '1,1', cannot be played: The cell (1, 1) is already taken"),
        (Classic(), "1,1,O", "must be X, not 'O'"),
        (Classic(), "3,3", "off the 3 by 3 board"),
        (Classic(), "b2 5", "Move 2, '5', cannot be read"),
        (Classic(), "a1 a2 b1 b2 c1 c2", "The game is over"),
        (Wild(), "b2", "may be X or O. Write it as 1,1,X"),
        (FourInARow(), "1111111", "Move 7, '1', cannot be played"),
        (Gomoku(), "centre", "cannot be read"),
    ],
)
def test_a_wrong_move_is_named_with_its_cause(variant, text, cause):
    with pytest.raises(Mistake, match=re.escape(cause)):
        read_moves(text, variant)
