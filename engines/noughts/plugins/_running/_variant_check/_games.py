"""Random games of a variant, with every hook checked on every board."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from noughts.plugins._errors import summarise
from noughts.plugins._running._variant_check._hooks import (
    DIFFERENT,
    Breach,
    check_board,
    check_last,
    check_start,
)
from noughts.plugins._running._variant_check._names import review_names
from noughts.plugins._running._variant_check._play import (
    check_memo,
    check_play,
    has_unjudged_line,
    shown,
)
from noughts.rules import EMPTY, Board, Move, Variant
from noughts.rules._board import BrokenRules
from noughts.rules._progress import Progress, only_fills

_MOVES_PER_ALLOWANCE = 100
"""A longer game is given more time."""


class _Visit(NamedTuple):
    board: Board
    answers: object
    move: Move | None = None
    after: Board | None = None


def examine(variant: Variant, positions: int, alive: Callable[[], None]) -> dict[str, Any]:
    """Play until about this many positions have been seen. Stop at the first fault."""
    games, found = _Games(variant, alive), review_names(variant)._asdict()
    try:
        games.play(positions)
    except Exception as error:
        board = games.board
        is_ours = isinstance(error, Breach | BrokenRules)
        fault = str(error).rstrip(".") if is_ours else f"it raised {summarise(error)}"
        if board.memo is not None:
            fault += f". The board's memo is {shown(board.memo)}"
        last = board.last if isinstance(board.last, Move) else None
        return found | {"fault": fault, "rows": [str(row) for row in board.rows], "last": last}
    seen = {"games": games.count, "draws": games.draws, "unjudged": games.unjudged}
    return found | seen | {"fault": None}


class _Games:
    """`board` is the one that is being checked, for the report if it fails."""

    def __init__(self, variant: Variant, alive: Callable[[], None]) -> None:
        self._variant, self._alive, self._rng = variant, alive, Random(0)
        self._visits: list[_Visit] = []
        self.board = variant.start()
        self.count = 0
        self.draws = {"repetition": 0, "length": 0}
        self.unjudged: tuple[str, ...] | None = None
        """A board with a line that the default `outcome` got wrong."""

    def play(self, positions: int) -> None:
        check_memo("start()", self.board, self._variant.start())
        check_start(self._variant, self.board)
        while len(self._visits) < positions:
            self._play_one()
        if {visit.after.turn for visit in self._visits if visit.after} == {0}:
            cure = "write Board(self, rows, 1 - board.turn, move)"
            raise Breach(f"play() never gave the turn to seat 1; {cure}")
        # Again, backwards and on a new instance, so that chance and kept state both show.
        fresh = type(self._variant)()
        for board, answers, move, after in reversed(self._visits):
            self.board = board
            self._alive()
            if check_board(fresh, self.board) != answers:
                raise Breach(DIFFERENT)
            if move and not only_fills(fresh):
                check_play(fresh, self.board, move, after)

    def _play_one(self) -> None:
        variant, history = self._variant, list[Move]()
        game = Progress(variant.start())
        while True:
            if game.count % _MOVES_PER_ALLOWANCE == 0:
                self._alive()
            self.board = board = game.board
            answers = check_board(variant, board)
            if not game.moves:
                break
            move = self._choose(board)
            after = None if only_fills(variant) else check_play(variant, board, move)
            check_last(variant, board, history, move)
            self._visits.append(_Visit(board, answers, move, after))
            history.append(move)
            game = self._advance(game, move)
        self._visits.append(_Visit(board, answers))
        self.count += 1
        if game.draw:
            self.draws[game.draw] += 1

    def _advance(self, game: Progress, move: Move) -> Progress:
        """`Progress` judges the new board, so that one's hooks are checked first."""
        if not only_fills(self._variant):
            self.board = game.board.play(move)
            check_board(self._variant, self.board)
            if not self.unjudged and has_unjudged_line(self.board):
                self.unjudged = self.board.rows
        return game.after(move)

    def _choose(self, board: Board) -> Move:
        """One move on a taken cell among hundreds on empty ones would hardly ever be tried."""
        taken = [move for move in board.moves if board[move.x, move.y] != EMPTY]
        return self._rng.choice(taken if taken and self._rng.random() < 0.5 else board.moves)
