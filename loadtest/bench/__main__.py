"""python -m loadtest.bench [SECTION ...] [--against COMMIT] [--only NAME] [--python PATH]

Tables go to standard output, and each run's own figures to standard error.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from loadtest.bench import conditions, contenders, sections, tournaments
from loadtest.bench.arguments import parse
from loadtest.bench.comparisons import Comparisons
from loadtest.bench.plan import Plan
from loadtest.rig import MissingCommitError


def make_plan(arguments: argparse.Namespace, python: Path, folder: Path) -> Plan:
    title, baseline = "Noughts", None
    if arguments.against:
        baseline = contenders.earlier_commit(arguments.against, python, folder)
    elif arguments.against_python:
        other = contenders.environment_for(arguments.against_python)
        title = contenders.version(python)
        baseline = contenders.this_checkout(other, contenders.version(other))
    noughts = contenders.this_checkout(python, title)
    if noughts == baseline:
        raise contenders.BenchError("--python and --against-python name the same Python.")
    sizes = arguments.rounds, arguments.seconds, arguments.entrants
    return Plan(noughts, baseline, arguments.peers, arguments.workloads, *sizes)


def run(arguments: argparse.Namespace, folder: Path) -> None:
    if sys.platform != "linux" or not os.sched_getaffinity(0) >= {0, 1}:
        raise contenders.BenchError("The benchmark needs Linux, and cores 0 and 1.")
    other = arguments.python
    python = contenders.environment_for(other) if other else Path(sys.executable)
    plan = make_plan(arguments, python, folder)
    comparisons = Comparisons(plan)
    # Generators: a section is measured only when its lines are asked for.
    tables = {
        "games": comparisons.games(),
        "peers": comparisons.peers(),
        "latency": sections.latency(plan),
        "scale": sections.scale(plan),
        "matchmaking": sections.matchmaking(plan),
        "tournaments": tournaments.tables(plan),
    }
    print(conditions.describe(plan, python), "", sep="\n", flush=True)
    for name in arguments.sections:
        print(*tables[name], "", sep="\n", flush=True)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory(prefix="noughts-release-") as scratch:
            run(parse(), Path(scratch))
    except (contenders.BenchError, MissingCommitError) as error:
        sys.exit(str(error))
