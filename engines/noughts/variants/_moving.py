"""The games on three by three in which marks do not stay where they were put."""

from noughts.rules import EMPTY, Board, Cell, Move, Variant


class Infinite(Variant):
    """Three marks each. Your fourth removes your oldest.

    X moves first. Take turns to put your mark on an empty cell. Once you have three, each new one
    removes your oldest, which is drawn faint. You cannot take its cell in that move. The first to
    get three in a row wins. The game is a draw when a position occurs for the third time.
    """

    def play(self, board: Board, move: Move) -> Board:
        cells = [list(row) for row in board.rows]
        cells[move.y][move.x] = move.mark
        order = (*(board.memo or ()), (move.x, move.y))  # The taken cells, oldest first.
        if len(order) > 6:
            (x, y), order = order[0], order[1:]
            cells[y][x] = EMPTY
        return Board(self, map("".join, cells), 1 - board.turn, move, order)

    def faint(self, board: Board) -> list[Cell]:
        return [board.memo[0]] if board.memo and len(board.memo) == 6 else []


class Morris(Variant):
    """Place three marks each, then slide them.

    X moves first. Take turns to put your mark on an empty cell, until you have three each. From
    then on, lift one of your marks and put it down on an empty cell one step away: across, down,
    or along one of the two long diagonals. A mark that you lift must move. The first to get three
    in a row wins. The game is a draw when a position occurs for the third time.
    """

    def moves(self, board: Board) -> list[Move]:
        mark, free = "XO"[board.turn], super().moves(board)
        if board.memo:  # The cell of the mark that is lifted.
            return [move for move in free if _are_joined(board.memo, move)]
        own = [(x, y) for y in range(self.height) for x in range(self.width) if board[x, y] == mark]
        if len(own) < 3:
            return free
        return [Move(*cell, mark) for cell in own if any(_are_joined(cell, to) for to in free)]

    def play(self, board: Board, move: Move) -> Board:
        if board[move.x, move.y] != EMPTY:
            return Board(self, board.rows, board.turn, move, (move.x, move.y))
        cells = [list(row) for row in board.rows]
        cells[move.y][move.x] = move.mark
        if board.memo:
            x, y = board.memo
            cells[y][x] = EMPTY
        return Board(self, map("".join, cells), 1 - board.turn, move)

    def faint(self, board: Board) -> list[Cell]:
        return [board.memo] if board.memo else []


def _are_joined(cell: Cell, to: Move) -> bool:
    """The diagonals join only the corners and the centre, where x + y is even."""
    across, down = abs(to.x - cell[0]), abs(to.y - cell[1])
    return across + down == 1 or (across == down == 1 and sum(cell) % 2 == 0)
