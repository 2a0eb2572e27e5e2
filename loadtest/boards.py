"""Random games through `Board`, beside an earlier commit and OpenSpiel. Prints a Markdown table."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from loadtest.bench.runs import Run, median, ratio
from loadtest.referee import GAMES
from loadtest.rig import Release

VARIANTS = ["classic", "four-in-a-row", "ultimate", "gomoku"]
_PLAYER = Path(__file__).with_name("random_games.py")


def measure(library: str, name: str, seconds: float, release: Release | None = None) -> Run:
    """One run, in a new process."""
    env = os.environ | ({"PYTHONPATH": release.pythonpath} if release else {})
    command = [sys.executable, "-P", str(_PLAYER), library, name, str(seconds)]
    return {"games": float(subprocess.check_output(command, env=env))}


def row(name: str, earlier: Release, rounds: int, seconds: float) -> str:
    """The three take turns, and their order is reversed each round."""
    contenders = [("board", name, None), ("board", name, earlier), ("openspiel", GAMES[name], None)]
    runs: list[list[Run]] = [[], [], []]
    for number in range(rounds):
        for index in (2, 1, 0) if number % 2 else (0, 1, 2):
            library, game, release = contenders[index]
            runs[index].append(measure(library, game, seconds, release))
    medians = [f"{median(each, 'games'):,.0f}" for each in runs]
    ratios = [ratio(runs[0], other, "games") for other in runs[1:]]
    return f"| {' | '.join([f'`{name}`', *medians, *ratios])} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m loadtest.boards", description=__doc__)
    parser.add_argument("--against", default="7ed109d", metavar="COMMIT")
    parser.add_argument("--variant", choices=VARIANTS, action="append", help="only these rows")
    parser.add_argument("--rounds", type=int, default=7, help="the runs behind each median")
    parser.add_argument("--seconds", type=float, default=1, help="the CPU time of each run")
    options = parser.parse_args()
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be more than 0")
    with tempfile.TemporaryDirectory() as folder:
        earlier = Release.extract(options.against, Path(folder))
        others = [earlier.commit, "OpenSpiel"]
        titles = ["Games per CPU-second", "Noughts", *others, *(f"÷ {each}" for each in others)]
        print(f"| {' | '.join(titles)} |\n|---|{'---:|' * 5}")
        for name in options.variant or VARIANTS:
            print(row(name, earlier, options.rounds, options.seconds), flush=True)


if __name__ == "__main__":
    main()
