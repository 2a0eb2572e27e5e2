"""The games of `loadtest.strength`. An earlier release imports this too, to play the same ones."""

from noughts.rules import Board, Line, Variant
from noughts.variants import FourInARow, Gomoku, Ultimate


class ExactlyFive(Gomoku):
    def lines(self, board: Board) -> tuple[Line, ...]:
        return tuple(line for line in super().lines(board) if len(line) == self.run)


class SmallGomoku(Gomoku):
    width, height = 11, 11


class WideFour(FourInARow):
    width, height = 8, 7


class FiveFalling(FourInARow):
    width, height, run = 9, 7, 5


BUILT_IN: dict[str, Variant] = {
    "four-in-a-row": FourInARow(),
    "ultimate": Ultimate(),
    "gomoku": Gomoku(),
}
RELATIVES: dict[str, Variant] = {
    "exactly-five": ExactlyFive(),
    "gomoku-11x11": SmallGomoku(),
    "four-in-a-row-8x7": WideFour(),
    "five-in-a-row-9x7": FiveFalling(),
}
VARIANTS = BUILT_IN | RELATIVES
