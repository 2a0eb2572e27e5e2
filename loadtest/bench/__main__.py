"""python -m loadtest.bench [SECTION ...] [--against COMMIT] [--only WORKLOAD] [--python PATH]

Tables go to standard output, and each run's own figures to standard error.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from loadtest.bench import comparisons, contenders, sections
from loadtest.bench.plan import WORKLOADS, Plan
from loadtest.rig import MissingCommitError

SECTIONS = {
    "games": comparisons.games,
    "peers": comparisons.peers,
    "latency": sections.latency,
    "scale": sections.scale,
    "matchmaking": sections.matchmaking,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m loadtest.bench",
        description="Measure Noughts beside an earlier commit, Colyseus and boardgame.io.",
    )
    add = parser.add_argument
    add("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    add("--against", metavar="COMMIT", help="in games, also run this commit and give the ratios")
    add(
        "--only",
        metavar="WORKLOAD,...",
        type=lambda text: text.split(","),
        action="extend",
        default=[],
        help=f"only these rows of games, or of peers if it is named: {', '.join(WORKLOADS)}",
    )
    add("--python", metavar="PATH", help="run Noughts, and the earlier commit, on this Python")
    add("--rounds", type=int, default=3, help="runs behind each median")
    add("--seconds", type=int, default=10, help="length of each run")
    arguments = parser.parse_args()
    names = arguments.sections = arguments.sections or (["games"] if arguments.only else SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    if arguments.only and not set(names) <= {"games", "peers"}:
        parser.error("--only applies to the sections games and peers")
    offered = list(WORKLOADS) if "games" in names else comparisons.WITH_PEERS
    if unknown := set(arguments.only) - set(offered):
        parser.error(f"no workload {', '.join(unknown)}; choose from {', '.join(offered)}")
    if arguments.against and "games" not in names:
        parser.error("--against applies to the section games")
    if min(arguments.rounds, arguments.seconds) < 1:
        parser.error("--rounds and --seconds must be at least 1")
    if sys.platform != "linux" or not os.sched_getaffinity(0) >= {0, 1}:
        parser.error("the benchmark needs Linux, and cores 0 and 1")
    return arguments


def run(arguments: argparse.Namespace, folder: Path) -> None:
    other, against = arguments.python, arguments.against
    python = contenders.environment_for(other) if other else Path(sys.executable)
    plan = Plan(
        noughts=contenders.this_checkout(python),
        earlier=contenders.earlier_commit(against, python, folder) if against else None,
        only=arguments.only,
        rounds=arguments.rounds,
        seconds=arguments.seconds,
    )
    print(f"{contenders.version(python)}; rounds: {plan.rounds}, of {plan.seconds} s each\n")
    for name in arguments.sections:
        print(*SECTIONS[name](plan), "", sep="\n", flush=True)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory(prefix="noughts-release-") as scratch:
            run(parse(), Path(scratch))
    except (contenders.BenchError, MissingCommitError) as error:
        sys.exit(str(error))
