"""How long solving takes, and a `hard` move after it. Prints a Markdown table.

Exits with status 1 if a figure misses its target.
"""

import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from noughts.ai import hard, solve
from noughts.ai._census import positions
from noughts.plugins import Registry
from noughts.rules import Board, Context

RUNS = 5
SOLVE_TARGETS = {"classic": 0.3, "wild": 1.5, "infinite": 3}
MOVE_TARGET = 500e-6


def measure(name: str) -> tuple[float, int, float]:
    """CPU seconds to solve, positions (0 if there are too many), and mean seconds for a move."""
    variant = Registry.load().variant(name).variant
    started = time.process_time()
    solution = solve(variant)
    solving = time.process_time() - started
    if solution is None:
        return solving, 0, 0.0
    everywhere = positions(variant)
    # New boards, so that nothing they have cached is of help.
    boards = [Board(variant, b.rows, b.turn, b.last, b.memo) for b in everywhere if b.moves]
    ctx = Context(Random(0), 1.0)
    started = time.process_time()
    for board in boards:
        hard(board, ctx)
    return solving, len(everywhere), (time.process_time() - started) / len(boards)


def main() -> int:
    print("| Variant | Positions | First solving | A `hard` move after it |\n|---|---|---|---|")
    short = False
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for name in Registry.load().variants:
            solving, size, move = map(median, zip(*fresh.map(measure, [name] * RUNS), strict=True))
            short |= solving > SOLVE_TARGETS.get(name, solving) or move > MOVE_TARGET
            if size:
                print(f"| `{name}` | {size:,} | {solving * 1e3:.0f} ms | {move * 1e6:.1f} µs |")
            else:
                print(f"| `{name}` | too many | gives up in {solving * 1e3:.1f} ms | searches |")
    print(
        f"\nMedian CPU times of {RUNS} runs, each in a new process, on one of {os.cpu_count()} "
        f"{platform.machine()} cores, Python {platform.python_version()}. "
        "A move is the mean over every position."
    )
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
