"""Running the driver, and summing up its runs."""

import asyncio
import json
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from loadtest.bench.contenders import BenchError, Contender
from loadtest.rig import redis_program

Run = dict[str, Any]
Entry = tuple[Contender, str]
"""A contender, and the workload that it runs."""

PARTS = {"server_cpu": "server", "redis_cpu": "Redis", "workers_cpu": "workers"}
"""The figures of a run that add up to the CPU of the server side."""

_DRIVER = Path(__file__).parent / "driver" / "run.mjs"
_ROOMY = ("--expose-gc", "--min-semi-space-size=1024", "--max-semi-space-size=1024")
"""Room enough that the driver's own collector does not run while it times latencies."""


def drive(contender: Contender, workload: str, **options: int | str) -> Run:
    """Run a workload once, on a fresh server, and print its figures to standard error."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    print(f"{contender.title:16} {workload}", *flags, end=": ", file=sys.stderr, flush=True)
    node = ["node", *(_ROOMY if workload in ("steady", "swiss") else ()), str(_DRIVER)]
    programs = [f"--redis={asyncio.run(redis_program())}", "--", *contender.command]
    command = [*node, contender.name, workload, *flags, *programs]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise BenchError(f"{contender.title} failed in the workload {workload}.")
    run: Run = json.loads(done.stdout)
    print(_describe(run), file=sys.stderr)
    return run


def take_turns(entries: Sequence[Entry], rounds: int, **options: int) -> dict[Entry, list[Run]]:
    """Run each entry once a round. The order is reversed each round, so that drift favours none."""
    runs: dict[Entry, list[Run]] = {entry: [] for entry in entries}
    for number in range(rounds):
        for contender, workload in reversed(entries) if number % 2 else entries:
            runs[contender, workload].append(drive(contender, workload, **options))
    return runs


def median(runs: list[Run], figure: str) -> float:
    return float(statistics.median(run[figure] for run in runs))


def microseconds(runs: list[Run], part: str) -> float:
    """The median CPU time that one part of the server side spends on a move or a delivery."""
    return float(statistics.median(run[part] / run["count"] for run in runs)) * 1e6


def ratio(ours: list[Run], theirs: list[Run], figure: str) -> str:
    """The geometric mean and the range of each round's ratio, in which slow drift cancels out."""
    ratios = [one[figure] / other[figure] for one, other in zip(ours, theirs, strict=True)]
    spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if len(ratios) > 1 else ""
    return f"{statistics.geometric_mean(ratios):.2f}{spread}"


def _describe(run: Run) -> str:
    if "steps" in run:
        return "".join(f"\n    {_describe(step)}" for step in run["steps"])
    notes = []
    if "per_cpu_s" in run:
        notes.append(f"{run['per_cpu_s']:,.0f} per CPU-second")
    if "cpu" in run and "count" in run:
        split = (f"{name} {microseconds([run], part):.1f}" for part, name in PARTS.items())
        notes.append(f"µs each: {', '.join(split)}")
    if "cpu" in run:
        ours, driver = run["cpu"] / run["wall"], run["driver_cpu"] / run["wall"]
        notes.append(f"busy: server side {ours:.0%}, driver {driver:.0%}")
    shown = {"per_cpu_s", "cpu", "wall", "driver_cpu", "count", *PARTS}
    for name, value in run.items():
        if name not in shown:
            notes.append(f"{name} {value:.2f}" if isinstance(value, float) else f"{name} {value}")
    return "; ".join(notes)
