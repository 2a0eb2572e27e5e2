"""The sections that measure Noughts alone. Each yields the lines of a Markdown table."""

import asyncio
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from loadtest.bench import pairing
from loadtest.bench.plan import Plan
from loadtest.bench.plot import plot_latency
from loadtest.bench.runs import drive, median, microseconds

PLOT = Path(__file__).parents[2] / "docs" / "images" / "latency.svg"
_RATES = (1000, 2500, 4000, 5000, 6500)


def latency(plan: Plan) -> Iterator[str]:
    yield "| Moves a second | p50, ms | p99, ms | Server's share of the core | Redis's share |"
    yield "|---:|---:|---:|---:|---:|"
    rates = ",".join(map(str, _RATES))
    rounds = [
        drive(plan.noughts, "steady", rates=rates, seconds=plan.seconds) for _ in range(plan.rounds)
    ]
    points = []
    for step, rate in enumerate(_RATES):
        runs = [found["steps"][step] for found in rounds]
        p50, p99, wall, server, redis = (
            median(runs, name) for name in ("p50_ms", "p99_ms", "wall", "server_cpu", "redis_cpu")
        )
        points.append((rate, p50, p99))
        shares = f"{server / wall:.0%} | {redis / wall:.0%}"
        yield f"| {rate:,} | {p50:.1f} | {p99:.1f} | {shares} |"
    plot_latency(points, PLOT)


def scale(plan: Plan) -> Iterator[str]:
    few, many = [], []
    for _ in range(plan.rounds):
        few.append(drive(plan.noughts, "friends", seconds=plan.seconds))
        many.append(drive(plan.noughts, "friends", games=2000, seconds=plan.seconds))
    stored = drive(plan.noughts, "history", seconds=plan.seconds)
    base = median(few, "per_cpu_s")
    redis = microseconds(few, "redis_cpu")
    first, *_, last = stored["rss_mib"]
    yield "| | |"
    yield "|---|---|"
    split = f"{1e6 / base - redis:.0f} µs in the server, {redis:.0f} µs in Redis"
    yield f"| CPU per move with 200 games | {split} |"
    yield f"| With 2,000 games | {base / median(many, 'per_cpu_s'):.2f} times that |"
    yield f"| With 100,000 finished games stored | {base / stored['per_cpu_s']:.2f} times that |"
    yield f"| Redis memory per finished classic game | {stored['bytes_per_game']:.0f} bytes |"
    yield f"| Server memory after 10,000 games and after 100,000, MiB | {first:.1f}, {last:.1f} |"


def matchmaking(plan: Plan) -> Iterator[str]:
    yield "| Others waiting | Seek to game, p50, ms | p99, ms | Share of a core while they wait |"
    yield "|---:|---:|---:|---:|"
    for waiting in (0, 10_000):
        with tempfile.TemporaryDirectory(prefix="noughts-bench-") as folder:
            measuring = pairing.measure(plan.noughts.command, Path(folder), waiting, plan.seconds)
            times, idle = asyncio.run(measuring)
        cuts = statistics.quantiles(times, n=100)
        yield f"| {waiting:,} | {cuts[49]:.1f} | {cuts[98]:.1f} | {idle:.1%} |"
