"""The parts of the benchmark. Each yields the lines of a Markdown table."""

import asyncio
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from loadtest.bench import pairing
from loadtest.bench.plot import plot_latency
from loadtest.bench.runs import CONTENDERS, drive, median, side_by_side

PLOT = Path(__file__).parents[2] / "docs" / "images" / "latency.svg"
_RATES = (1000, 2500, 4000, 5000, 6500)


def peers(rounds: int, seconds: int) -> Iterator[str]:
    yield f"| | {' | '.join(CONTENDERS.values())} | Noughts ÷ Colyseus | Noughts ÷ boardgame.io |"
    yield "|---|---:|---:|---:|---:|---:|"
    for title, workload, figure, form in (
        ("Moves per CPU-second", "moves", "per_cpu_s", ",.0f"),
        ("Deliveries to 1,000 watchers per CPU-second", "fanout", "per_cpu_s", ",.0f"),
        ("KiB per seated connection", "idle", "kib_per_connection", ".1f"),
    ):
        runs = side_by_side(workload, rounds, seconds=seconds)
        ours, *theirs = (median(found, figure) for found in runs.values())
        cells = [format(value, form) for value in (ours, *theirs)]
        yield f"| {title} | {' | '.join([*cells, *(f'{ours / value:.2f}' for value in theirs)])} |"
    crashes = side_by_side("crash", 1).values()
    survives = ["yes" if found[0]["continued"] else "no" for found in crashes]
    yield f"| A game continues after `kill -9` | {' | '.join(survives)} | | |"


def latency(rounds: int, seconds: int) -> Iterator[str]:
    yield "| Moves a second | p50, ms | p99, ms | Server's share of the core | Redis's share |"
    yield "|---:|---:|---:|---:|---:|"
    points = []
    for rate in _RATES:
        runs = [drive("noughts", "steady", rate=rate, seconds=seconds) for _ in range(rounds)]
        p50, p99, wall, cpu, redis = (
            median(runs, name) for name in ("p50_ms", "p99_ms", "wall", "cpu", "children_cpu")
        )
        points.append((rate, p50, p99))
        shares = f"{(cpu - redis) / wall:.0%} | {redis / wall:.0%}"
        yield f"| {rate:,} | {p50:.1f} | {p99:.1f} | {shares} |"
    plot_latency(points, PLOT)


def scale(rounds: int, seconds: int) -> Iterator[str]:
    few, many = [], []
    for _ in range(rounds):
        few.append(drive("noughts", "moves", seconds=seconds))
        many.append(drive("noughts", "moves", games=2000, seconds=seconds))
    stored = drive("noughts", "history", seconds=seconds)
    base = median(few, "per_cpu_s")
    redis = statistics.median(run["children_cpu"] / run["count"] for run in few) * 1e6
    memory = ", ".join(f"{mib:.1f}" for mib in stored["rss_mib"])
    yield "| | |"
    yield "|---|---|"
    split = f"{1e6 / base - redis:.0f} µs in the server, {redis:.0f} µs in Redis"
    yield f"| CPU per move with 200 games | {split} |"
    yield f"| With 2,000 games | {base / median(many, 'per_cpu_s'):.2f} times that |"
    yield f"| With 100,000 finished games stored | {base / stored['per_cpu_s']:.2f} times that |"
    yield f"| Redis memory per finished classic game | {stored['bytes_per_game']:.0f} bytes |"
    yield f"| Server memory after each 10,000 games, MiB | {memory} |"


def matchmaking(rounds: int, seconds: int) -> Iterator[str]:
    yield "| Others waiting | Seek to game, p50, ms | p99, ms | Share of a core while they wait |"
    yield "|---:|---:|---:|---:|"
    for waiting in (0, 10_000):
        with tempfile.TemporaryDirectory(prefix="noughts-bench-") as folder:
            times, idle = asyncio.run(pairing.measure(Path(folder), waiting, seconds))
        cuts = statistics.quantiles(times, n=100)
        yield f"| {waiting:,} | {cuts[49]:.1f} | {cuts[98]:.1f} | {idle:.1%} |"
