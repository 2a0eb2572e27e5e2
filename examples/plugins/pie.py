from noughts.rules import Board, Move, Variant


class Pie(Variant):
    """Five in a row wins, but O may take over the first mark.

    X moves first. On its first turn, O either plays as usual or chooses X's mark, which then
    becomes an O. So X should open with a move that is neither too good nor too bad. The first to
    get five or more in a row wins.
    """

    title = "Pie rule"
    width, height, run = 15, 15, 5

    def moves(self, board: Board) -> list[Move]:
        moves = super().moves(board)
        if board.turn == 1 and len(moves) == self.width * self.height - 1:
            y, x = divmod("".join(board.rows).index("X"), self.width)
            moves.append(Move(x, y, "O"))
        return moves

    def play(self, board: Board, move: Move) -> Board:
        # The default writes over the X, but only rules that override `play` may offer a taken cell.
        return super().play(board, move)
