from itertools import product

from noughts.rules import EMPTY, Board, Cell, Move, Outcome, Variant

DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


class Reversi(Variant):
    """Trap marks to flip them. Most marks wins.

    X moves first. Put your mark so that it traps a straight run of your opponent's marks between
    itself and another of yours. Every trapped mark becomes yours. If you have no such move, your
    turn is skipped. When neither of you has one, whoever has more marks wins.
    """

    width, height = 6, 6

    def start(self) -> Board:
        return Board(self, ["......", "......", "..OX..", "..XO..", "......", "......"])

    def moves(self, board: Board) -> list[Move]:
        return [move for move in super().moves(board) if trapped(board, move)]

    def play(self, board: Board, move: Move) -> Board:
        cells = [list(row) for row in board.rows]
        for x, y in [(move.x, move.y), *trapped(board, move)]:
            cells[y][x] = move.mark
        after = Board(self, map("".join, cells), 1 - board.turn, move)
        if after.moves:
            return after
        return Board(self, after.rows, board.turn, move)  # The other seat is skipped.

    def outcome(self, board: Board) -> Outcome | None:
        # `play` skips a seat that has no move, so if this one has none, nobody has.
        if any(trapped(board, move) for move in super().moves(board)):
            return None
        lead = str(board).count("X") - str(board).count("O")
        return Outcome(None if lead == 0 else 0 if lead > 0 else 1)


def trapped(board: Board, move: Move) -> list[Cell]:
    """The cells whose marks the move would flip."""
    found = []
    for dx, dy in DIRECTIONS:
        x, y, run = move.x + dx, move.y + dy, []
        while (mark := board[x, y]) not in (move.mark, EMPTY, None):
            run.append((x, y))
            x, y = x + dx, y + dy
        if mark == move.mark:
            found += run
    return found
