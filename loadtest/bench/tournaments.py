"""The section on tournaments: an arena's waits, a Swiss's rounds, and the cost of a viewer."""

from collections.abc import Iterator

from loadtest.bench.plan import Plan
from loadtest.bench.runs import Run, drive

_PAGE = 40
_BUSY = "Server side busy | Driver busy"


def tables(plan: Plan) -> Iterator[str]:
    """The lines of three Markdown tables. Each figure is from one run."""
    yield from _arena(plan)
    yield ""
    yield from _swiss(plan)
    yield ""
    yield from _standings(plan)


def _arena(plan: Plan) -> Iterator[str]:
    run = drive(plan.noughts, "arena", entrants=plan.entrants, seconds=5 * plan.seconds)
    yield f"| Arena's entrants | Waits | Game to game, p50, s | p99, s | Longest, s | {_BUSY} |"
    yield "|---:" * 7 + "|"
    waits = " | ".join(f"{run[name] / 1000:.2f}" for name in ("p50_ms", "p99_ms", "max_ms"))
    yield f"| {plan.entrants:,} | {run['waits']:,} | {waits} | {_busy(run)} |"


def _swiss(plan: Plan) -> Iterator[str]:
    entrants = plan.entrants // 4 * 2
    run = drive(plan.noughts, "swiss", entrants=entrants, seconds=plan.seconds)
    quiet, *rounds, whole = run["steps"]
    yield (
        f"| Swiss of {entrants:,} | Until all have begun, s | Unrelated moves meanwhile"
        f" | p50, ms | p99, ms | Longest, ms | {_BUSY} |"
    )
    yield "|---" + "|---:" * 7 + "|"
    yield f"| No tournament | | {_moves(quiet)} | {_busy(quiet)} |"
    for each in rounds:
        yield f"| Round {each['round']} | {each['begun_ms'] / 1000:.2f} | {_moves(each)} | | |"
    yield f"| All rounds, with their play | | | | | | {_busy(whole)} |"


def _standings(plan: Plan) -> Iterator[str]:
    yield (
        "| Field | Bytes in an update: standings | Boards | Bytes a second | `watch_tournament`, ms"
        f" | CPU for each viewer, µs a second | {_BUSY} |"
    )
    yield "|---:" * 8 + "|"
    for field in sorted({_PAGE, plan.entrants // 4, plan.entrants, 2 * plan.entrants}):
        run = drive(
            plan.noughts,
            "standings",
            entrants=field,
            spectators=plan.entrants,
            seconds=plan.seconds,
        )
        sizes = (f"{run[name]:,.0f}" for name in ("standings_bytes", "boards_bytes", "bytes_per_s"))
        costs = f"{run['watch_ms']:.1f} | {run['viewer_us_per_s']:.0f}"
        yield f"| {field:,} | {' | '.join(sizes)} | {costs} | {_busy(run)} |"


def _moves(run: Run) -> str:
    return f"{run['moves']:,} | {run['p50_ms']:.1f} | {run['p99_ms']:.1f} | {run['max_ms']:.1f}"


def _busy(run: Run) -> str:
    return f"{run['cpu'] / run['wall']:.0%} | {run['driver_cpu'] / run['wall']:.0%}"
