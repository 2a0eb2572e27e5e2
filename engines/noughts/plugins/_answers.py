"""Reading what an engine returns as a move."""

import operator
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, cast

from noughts.rules import Board, IllegalMove, Move


def read_answer(board: Board, answer: Any) -> Move:
    """A `Move`, or any sequence of `x, y, mark`. The mark may be left out where there is one.

    Raises `IllegalMove` with the cause.
    """
    if answer is None:
        raise IllegalMove("None is not a Move(x, y, mark). A `return` may be missing.")
    if type(answer) is not Move and not isinstance(answer, str | bytes | set | dict):
        with suppress(TypeError, OverflowError):
            answer = _as_move(board, answer)
    if not isinstance(answer, tuple):
        shown = reprlib.repr(answer)
        raise IllegalMove(f"{shown} is not a Move(x, y, mark). Return one of `board.moves`.")
    board.play(cast(Move, answer))
    # The variant's own move. `last` will not do, as a variant's `play` may set it to anything.
    x, y, mark = board.moves[board.moves.index(answer)]
    return Move(operator.index(x), operator.index(y), str(mark))


def _as_move(board: Board, answer: Iterable[Any]) -> object:
    match list(islice(answer, 4)):
        case [x, y, str(mark)]:
            return Move(_whole(x), _whole(y), str(mark))
        case [x, y]:
            cell = _whole(x), _whole(y)
            marks = [move[2] for move in board.moves if move[:2] == cell]
            if len(marks) > 1:
                raise IllegalMove(f"{cell} needs its mark too: {' or '.join(marks)}.")
            return Move(*cell, marks[0] if marks else "")
    return answer


def _whole(number: Any) -> int:
    is_whole_float = isinstance(number, float) and number.is_integer()
    return int(number) if is_whole_float else operator.index(number)
