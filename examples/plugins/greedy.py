from noughts.rules import Board, Context, Move


def greedy(board: Board, ctx: Context) -> Move:
    """Wins when it can."""
    for move in board.moves:
        if (end := board.play(move).outcome) and end.winner == board.turn:
            return move
    return ctx.rng.choice(board.moves)
