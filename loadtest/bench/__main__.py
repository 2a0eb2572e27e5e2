"""python -m loadtest.bench [SECTION ...] [--rounds N] [--seconds N]

Tables go to standard output, and each run's own figures to standard error.
"""

import argparse
import os
import sys

from loadtest.bench import sections

SECTIONS = {
    section.__name__: section
    for section in (sections.peers, sections.latency, sections.scale, sections.matchmaking)
}

parser = argparse.ArgumentParser(description="Measure Noughts beside Colyseus and boardgame.io.")
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
parser.add_argument("--rounds", type=int, default=3, help="runs behind each median")
parser.add_argument("--seconds", type=int, default=10, help="length of each run")
arguments = parser.parse_args()
if unknown := set(arguments.sections) - set(SECTIONS):
    parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
if sys.platform != "linux" or not os.sched_getaffinity(0) >= {0, 1}:
    parser.error("the benchmark needs Linux, and cores 0 and 1")
for name in arguments.sections or SECTIONS:
    print(*SECTIONS[name](arguments.rounds, arguments.seconds), "", sep="\n", flush=True)
