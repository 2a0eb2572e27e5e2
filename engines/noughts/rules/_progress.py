"""A game so far, as whoever runs it sees it: the server, the arena or the environment."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import index
from typing import Literal

from noughts.rules._board import Board, IllegalMove
from noughts.rules._effect import Effect, effect_of
from noughts.rules._values import Cell, Move, Outcome
from noughts.rules._variant import Variant

Draw = Literal["repetition", "length"]


def only_fills(variant: Variant) -> bool:
    """Whether each move fills one empty cell and passes the turn, so that every game ends."""
    return not variant._overrides_play


def move_limit(variant: Variant) -> int | None:
    """The number of moves after which a game is drawn, if there is one."""
    return None if only_fills(variant) else variant.max_moves


def faint_cells(board: Board) -> tuple[Cell, ...]:
    """What the variant's `faint` says, in Python's own types. A finished board has none."""
    if not board.variant._overrides_faint or board.outcome:
        return ()
    return tuple((index(x), index(y)) for x, y in board.variant.faint(board))


class Progress:
    """A board with those before it, which a board alone knows nothing of. It is immutable."""

    __slots__ = ("_hash", "board", "count", "draw", "effect", "move", "previous")

    def __init__(
        self, board: Board, previous: Progress | None = None, move: Move | None = None
    ) -> None:
        """`Progress(variant.start())` is a new game."""
        self.board = board
        self.previous = previous
        self.move = move
        self.count: int = previous.count + 1 if previous else 0
        """How many moves have been made."""
        self.draw: Draw | None = None
        """Why the game is drawn although the board has moves left."""
        self.effect: Effect | None = None
        """What the last move did, unless it only put its mark on an empty cell."""
        if (limit := move_limit(board.variant)) is None:
            return
        self._hash = hash(board)
        if previous and move:
            self.effect = effect_of(previous.board, move, board, previous.move, previous.effect)
            if board.outcome is None:
                by_length: Draw | None = "length" if self.count >= limit else None
                self.draw = "repetition" if self.occurrences() >= 3 else by_length

    @classmethod
    def of(cls, variant: Variant, history: Iterable[Move]) -> Progress:
        return reduce(cls.after, history, cls(variant.start()))

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(None) if self.draw else self.board.outcome

    @property
    def moves(self) -> tuple[Move, ...]:
        return () if self.draw else self.board.moves

    @property
    def mover(self) -> int | None:
        """The seat that made the last move."""
        return self.previous.board.turn if self.previous else None

    @property
    def faint(self) -> tuple[Cell, ...]:
        return () if self.draw else faint_cells(self.board)

    def after(self, move: Move) -> Progress:
        """The game after `move`. Raises `IllegalMove`."""
        if self.draw:
            raise IllegalMove("The game is over.")
        board, moves = self.board.play(move), self.board.moves
        return Progress(board, self, moves[moves.index(move)])

    def occurrences(self) -> int:
        """How often this board has occurred in the game, counting now."""
        if only_fills(self.board.variant):
            return 1
        found, earlier = 1, self.previous
        while earlier is not None:
            if earlier._hash == self._hash and earlier.board == self.board:
                found += 1
            earlier = earlier.previous
        return found

    def steps(self) -> list[Progress]:
        """The start, and the game after each move."""
        steps = [self]
        while previous := steps[-1].previous:
            steps.append(previous)
        return steps[::-1]
