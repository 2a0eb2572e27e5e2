"""Running the driver, and taking medians over its runs."""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

Run = dict[str, Any]
CONTENDERS = {"noughts": "Noughts", "colyseus": "Colyseus", "boardgameio": "boardgame.io"}

_DRIVER = Path(__file__).parent / "driver" / "run.mjs"
_ROOMY = ("--expose-gc", "--min-semi-space-size=1024", "--max-semi-space-size=1024")
"""Room enough that the driver's own collector does not run while it times latencies."""


def drive(contender: str, workload: str, **options: int) -> Run:
    flags = [f"--{name}={value}" for name, value in options.items()]
    print(contender, workload, *flags, end=" ", file=sys.stderr, flush=True)
    command = [
        "node",
        *(_ROOMY if workload == "steady" else ()),
        str(_DRIVER),
        contender,
        workload,
        *flags,
    ]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(output.strip(), file=sys.stderr)
    run: Run = json.loads(output)
    return run


def side_by_side(workload: str, rounds: int, **options: int) -> dict[str, list[Run]]:
    """Contenders take turns, so that a drift in the machine's speed falls on all of them."""
    runs: dict[str, list[Run]] = {contender: [] for contender in CONTENDERS}
    for _ in range(rounds):
        for contender, found in runs.items():
            found.append(drive(contender, workload, **options))
    return runs


def median(runs: list[Run], figure: str) -> float:
    return float(statistics.median(run[figure] for run in runs))
