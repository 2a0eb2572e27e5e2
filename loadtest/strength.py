"""How strong `hard` is on the games that it cannot solve. Prints a Markdown table.

Exits with status 1 if a score against `medium` is below its target.
"""

import argparse
import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import pyspiel  # type: ignore[import-not-found]
from rich.console import Console
from rich.progress import track

from loadtest.referee import Referee
from noughts.ai import hard, medium
from noughts.plugins._arena import Score
from noughts.rules import Context, Move
from noughts.variants import FourInARow, Gomoku, Ultimate

VARIANTS = {"four-in-a-row": FourInARow(), "ultimate": Ultimate(), "gomoku": Gomoku()}
TARGETS = {"four-in-a-row": 0.9, "ultimate": 0.9, "gomoku": 0.75}


def mcts_move(referee: Referee, seconds: float, rng: Random) -> Move:
    """OpenSpiel's C++ bot: UCT with c = 2, one random rollout a leaf, and its solver."""
    legal, state, actions = referee.legal(), referee.state.clone(), list[int]()
    steps = len(next(iter(legal.values())))
    for _ in range(steps):
        evaluator = pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31))
        bot = pyspiel.MCTSBot(
            referee.game,
            evaluator,
            uct_c=2,
            max_simulations=10**9,
            max_memory_mb=1000,
            solve=True,
            seed=rng.getrandbits(31),
            verbose=False,
            max_wall_clock_time=seconds / steps,
        )
        actions.append(bot.step(state))
        state.apply_action(actions[-1])
    return next(move for move, needed in legal.items() if needed == tuple(actions))


def play(name: str, opponent: str, seconds: float, number: int) -> tuple[int, list[float]]:
    """`hard`'s result (1, 0 or -1), and the longest that it and its opponent took over a move."""
    referee, rng, seat = Referee(name, VARIANTS[name]), Random(number), number % 2
    slowest = [0.0, 0.0]
    while not (board := referee.board).outcome:
        started = time.monotonic()
        if board.turn != seat and opponent == "MCTS":
            move = mcts_move(referee, seconds, rng)
        else:
            engine = hard if board.turn == seat else medium
            move = engine(board, Context(Random(rng.random()), seconds))
        side = board.turn != seat
        slowest[side] = max(slowest[side], time.monotonic() - started)
        referee.play(move)
    winner = referee.winner()
    return 0 if winner is None else 1 if winner == seat else -1, slowest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="against medium")
    parser.add_argument("--mcts-games", type=int, default=40, help="against OpenSpiel's MCTS")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each move")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="games at once")
    parser.add_argument("--variant", choices=VARIANTS, action="append")
    options = parser.parse_args()
    errors, short = Console(stderr=True), False
    rows = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for opponent, games in (("`medium`", options.games), ("MCTS", options.mcts_games)):
            for name in (options.variant or VARIANTS) if games > 0 else ():
                match = pool.map(partial(play, name, opponent, options.seconds), range(games))
                played = list(track(match, f"{name}, {opponent}", games, console=errors))
                score = Score(*(sum(r == result for r, _ in played) for result in (1, 0, -1)))
                ours, theirs = (max(times[side] for _, times in played) for side in (0, 1))
                low, high = score.interval
                short |= opponent != "MCTS" and score.share < TARGETS[name]
                rows.append(
                    f"| `{name}` | {opponent} | {score.wins}-{score.draws}-{score.losses} "
                    f"| {score.share:.0%} | {low:.0%} to {high:.0%} "
                    f"| {ours:.2f} s, {theirs:.2f} s |"
                )
    print("| Variant | Opponent | Won-drawn-lost | Score | 95% interval | Slowest move of each |")
    print("|---|---|---|---|---|---|", *rows, sep="\n")
    print(
        f"\n{options.seconds:g} s a move, {options.jobs} games at once on {os.cpu_count()} "
        f"{platform.machine()} cores, Python {platform.python_version()}."
    )
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
