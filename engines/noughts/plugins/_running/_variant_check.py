"""What every variant must keep to, tried on random games. It runs in a worker."""

from collections.abc import Callable
from numbers import Integral
from random import Random
from typing import Any

from noughts.plugins._errors import summarise
from noughts.rules import EMPTY, Board, Move, Outcome, Region, Variant
from noughts.rules._progress import Progress, only_fills


class _Breach(Exception):
    pass


def examine(variant: Variant, positions: int, alive: Callable[[], None]) -> dict[str, Any]:
    """Play until about this many positions have been seen. Stop at the first fault."""
    rng, games = Random(0), 0
    seen: list[tuple[Board, tuple[Move, ...], object]] = []
    history: tuple[Move, ...] = ()
    board = variant.start()
    try:
        _check_start(variant, board)
        while len(seen) < positions:
            alive()
            board, history, games = variant.start(), (), games + 1
            game = Progress(board)
            while True:
                seen.append((board, history, _check_board(variant, board)))
                if not game.moves:
                    break
                _check_last(variant, board, history)
                move = rng.choice(board.moves)
                game = game.after(move)
                board, history = game.board, (*history, move)
        # Again, backwards and on a new instance, so that chance and kept state both show.
        fresh = type(variant)()
        while seen:
            alive()
            board, history, before = seen.pop()
            if _check_board(fresh, board) != before:
                raise _Breach("its hooks gave different answers for the same board")
    except Exception as error:
        fault = str(error) if isinstance(error, _Breach) else f"it raised {summarise(error)}"
        return {"fault": fault, "rows": [str(row) for row in board.rows], "games": games}
    return {"fault": None, "games": games}


def _check_start(variant: Variant, board: Board) -> None:
    width, height = variant.width, variant.height
    if [len(row) for row in board.rows] != [width] * height:
        raise _Breach(f"start() must give {height} rows of {width} cells, as height and width say")
    if board.turn != 0 or board.variant != variant:
        raise _Breach("start() must give a Board of this variant with seat 0 to move")
    if any(variant.start() != board for _ in range(5)):
        raise _Breach("start() must give the same board every time")
    if variant.outcome(board) is not None or variant.moves(board) in ([], ()):
        raise _Breach("the game is over before the first move")


def _check_board(variant: Variant, board: Board) -> object:
    """Check what each hook says of the board, and return all of it."""
    outcome = variant.outcome(board)
    if outcome is not None:
        if not isinstance(outcome, Outcome):
            raise _Breach(f"outcome() must return an Outcome or None, not {outcome!r}")
        if outcome.winner not in (0, 1, None):
            raise _Breach(f"the winner must be a seat (0 or 1) or None, not {outcome.winner!r}")
        if any(board[cell] is None for line in outcome.lines for cell in line):
            raise _Breach(f"outcome() gave a line that leaves the board: {outcome.lines}")
    moves = [] if outcome else _listed(variant.moves(board), Move, "moves")
    for move in moves:
        if not all(isinstance(n, Integral) and not isinstance(n, bool) for n in move[:2]):
            raise _Breach(f"moves() gave {move}, but x and y must be whole numbers")
        if board[move.x, move.y] is None:
            raise _Breach(f"moves() gave {move}, which is off the board")
        if board[move.x, move.y] != EMPTY and only_fills(variant):
            raise _Breach(f"moves() gave {move} on a taken cell, so a game might never end")
        if not (isinstance(move.mark, str) and len(move.mark) == 1 and move.mark not in ". "):
            raise _Breach(f"moves() gave {move}, but a mark is one character, such as 'X'")
    if len(set(moves)) < len(moves):
        raise _Breach("moves() gave the same move twice")
    if variant.falls and len({m.x for m in moves}) < len({m[:2] for m in moves}):
        raise _Breach("it sets falls, but moves() gave two cells in one column")
    regions = _listed(variant.regions(board), Region, "regions")
    for r in regions:
        corners = board[r.x, r.y], board[r.x + r.width - 1, r.y + r.height - 1]
        if None in corners or min(r.width, r.height) < 1:
            raise _Breach(f"regions() gave {r}, which is not a part of the board")
    return outcome, moves, regions


def _listed(answer: Any, kind: type, hook: str) -> list[Any]:
    try:
        iterator = iter(answer)
    except TypeError:
        raise _Breach(f"{hook}() must return a list of {kind.__name__}, not {answer!r}") from None
    items = list(iterator)
    for item in items:
        if not isinstance(item, kind):
            raise _Breach(f"{hook}() gave {item!r}, which is not a {kind.__name__}")
    return items


def _check_last(variant: Variant, board: Board, history: tuple[Move, ...]) -> None:
    """The solver takes boards that differ only in `last` to be one, unless told not to."""
    if variant.uses_last or len(history) < 3 or not only_fills(variant):
        return
    twin = Board(variant, board.rows, board.turn, history[-3], board.memo)
    if set(twin.moves) != set(board.moves):
        again = Board(variant, board.rows, board.turn, board.last, board.memo)
        if again.moves != board.moves:
            raise _Breach("its hooks gave different answers for the same board")
        raise _Breach("its rules depend on board.last, so it must set uses_last = True")
