from collections import Counter

from noughts.rules import Board, Context, Move, engine


@engine(title="The Sampler", variants=["classic", "four-in-a-row"])
def sampler(board: Board, ctx: Context) -> Move:
    """Plays each move out at random, many times, and keeps the luckiest."""
    points: Counter[Move] = Counter()
    for _ in range(100):
        for move in board.moves:
            after = board.play(move)
            while not (end := after.outcome):
                after = after.play(ctx.rng.choice(after.moves))
            points[move] += {board.turn: 2, None: 1}.get(end.winner, 0)
        if ctx.time_left() < 0.05:
            break
    return points.most_common(1)[0][0]
