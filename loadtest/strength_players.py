"""The players of `loadtest.strength`. Run as a program, it serves moves of whichever `hard` is on
its path, a line of JSON for each."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache, reduce
from pathlib import Path
from random import Random

from loadtest.strength_variants import VARIANTS
from noughts import ai
from noughts.rules import Board, Context, Move


def level_move(level: str, name: str, history: Sequence[Move], seconds: float, seed: int) -> Move:
    board = reduce(Board.play, history, VARIANTS[name].start())
    _warm_up(level, name)
    move: Move = getattr(ai, level)(board, Context(Random(seed), seconds))
    return move


def release_move(path: str, name: str, history: Sequence[Move], seconds: float, seed: int) -> Move:
    """The move of `hard` in the release whose PYTHONPATH is `path`."""
    process = _release(path)
    assert process.stdin and process.stdout
    print(json.dumps([name, history, seconds, seed]), file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        raise RuntimeError(f"The earlier release ended with status {process.wait()}.")
    return Move(*json.loads(answer))


def mcts_move(name: str, history: Sequence[Move], seconds: float, seed: int) -> Move:
    """OpenSpiel's C++ bot: UCT with c = 2, one random rollout a leaf, and its solver."""
    import pyspiel  # type: ignore[import-not-found]

    from loadtest.referee import Referee

    referee, rng = Referee(name, VARIANTS[name]), Random(seed)
    for move in history:
        referee.play(move)
    legal, state, actions = referee.legal(), referee.state, list[int]()
    steps = len(next(iter(legal.values())))
    for _ in range(steps):
        bot = pyspiel.MCTSBot(
            referee.game,
            pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)),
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


@cache
def _warm_up(level: str, name: str) -> None:
    """Keep what is done once for a variant out of the first move's time, in any release."""
    getattr(ai, level)(VARIANTS[name].start(), Context(Random(0), 0))


@cache
def _release(path: str) -> subprocess.Popen[str]:
    """It ends when its input closes, which is when this process does."""
    return subprocess.Popen(
        [sys.executable, "-m", "loadtest.strength_players"],
        cwd=Path(__file__).resolve().parents[1],
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


if __name__ == "__main__":
    for line in sys.stdin:
        name, moves, seconds, seed = json.loads(line)
        history = [Move(*move) for move in moves]
        print(json.dumps(level_move("hard", name, history, seconds, seed)), flush=True)
