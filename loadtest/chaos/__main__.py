"""python -m loadtest.chaos [--seed N] [--tables N] [--faults N] [--moves N]"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from loadtest.chaos import checker
from loadtest.chaos.run import Plan, run
from loadtest.rig import Redis


async def main(plan: Plan, folder: Path) -> bool:
    began, redis = time.monotonic(), Redis(folder / "redis")
    try:
        result = await run(plan, await redis.start(), folder)
        stored = await checker.read(redis)
    finally:
        redis.kill()
    games, logs = stored.games.values(), result.ledger.tournaments
    found = checker.violations(result.ledger, stored)
    rated = sum(game.traits.rated for game in games)
    rows = {
        "Faults": f"{result.faults.total()}: {_tally(result.faults)}",
        "Moves stored": f"{sum(len(game.history) for game in games):,}",
        "Games": f"{len(games):,}, {plan.tables} at a time; {rated:,} rated",
        "Endings": _tally(Counter(game.end.reason for game in games if game.end)),
        "Tournaments": f"{len(logs):,}: {_tally(Counter(log.shown.format for log in logs))}",
        "Their endings": _tally(Counter(log.shown.ending or "none" for log in logs)),
        "Their results": _tally(Counter(each.result for log in logs for each in log.results)),
        "Violations": len(found),
        "Server tracebacks": result.tracebacks,
        "Seconds": round(time.monotonic() - began),
    }
    print(f"| Seed {plan.seed} | |\n|---|---|")
    print(*(f"| {name} | {value} |" for name, value in rows.items()), *found[:20], sep="\n")
    return not found and not result.tracebacks


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Games under faults, then a check of the store.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=300, help="games at a time")
    parser.add_argument("--faults", type=int, default=105)
    parser.add_argument("--moves", type=int, default=100_000, help="acknowledged, at least")
    parser.add_argument("--seconds", type=float, default=1800, help="fail if it takes longer")
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and data")
    arguments = vars(parser.parse_args())
    with tempfile.TemporaryDirectory(prefix="noughts-chaos-") as scratch:
        folder = arguments.pop("keep") or Path(scratch)
        sys.exit(0 if asyncio.run(main(Plan(**arguments), folder.resolve())) else 1)
