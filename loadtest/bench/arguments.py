"""The benchmark's command line."""

import argparse
from collections.abc import Sequence

from loadtest.bench.contenders import PEERS
from loadtest.bench.plan import ENTRANTS, WORKLOADS

SECTIONS = ("games", "peers", "latency", "scale", "matchmaking", "tournaments")
_PEERS = [peer.name for peer in PEERS]


def parse(words: Sequence[str] | None = None) -> argparse.Namespace:
    """The arguments, with the `sections`, `workloads` and `peers` that they pick."""
    parser = _parser()
    arguments = parser.parse_args(words)
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    only, choices = set(arguments.only), [*WORKLOADS, *_PEERS]
    if unknown := only - set(choices):
        parser.error(f"no workload or peer {', '.join(unknown)}; choose from {', '.join(choices)}")
    if min(arguments.rounds, arguments.seconds) < 1:
        parser.error("--rounds and --seconds must be at least 1")

    peers = tuple(peer for peer in PEERS if peer.name in only)
    usual = (["games", "peers"] if peers else ["games"]) if only else list(SECTIONS)
    sections = arguments.sections = arguments.sections or usual
    arguments.workloads = tuple(name for name in WORKLOADS if name in only) or tuple(WORKLOADS)
    arguments.peers = (peers or PEERS) if "peers" in sections else ()

    if only and not set(sections) <= {"games", "peers"}:
        parser.error("--only applies to the sections games and peers")
    if peers and "peers" not in sections:
        parser.error(f"{peers[0].name} runs in the section peers")
    if "peers" in sections and not any(WORKLOADS[name].beside for name in arguments.workloads):
        parser.error(f"the peers have no workload like {', '.join(arguments.workloads)}")
    if (arguments.against or arguments.against_python) and "games" not in sections:
        parser.error("--against and --against-python apply to the section games")
    if arguments.entrants != ENTRANTS and "tournaments" not in sections:
        parser.error("--entrants applies to the section tournaments")
    if not 40 <= arguments.entrants <= ENTRANTS:
        parser.error(f"--entrants must be from 40 to {ENTRANTS}")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m loadtest.bench",
        description="Measure Noughts beside an earlier commit, Colyseus and boardgame.io.",
    )
    add = parser.add_argument
    add("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    add(
        "--only",
        metavar="NAME,...",
        type=lambda text: text.split(","),
        action="extend",
        default=[],
        help=f"only these workloads ({', '.join(WORKLOADS)}) and peers ({', '.join(_PEERS)})",
    )
    add("--python", metavar="PATH", help="run Noughts, and the earlier commit, on this Python")
    against = parser.add_mutually_exclusive_group().add_argument
    against("--against", metavar="COMMIT", help="compare with this commit, on the same Python")
    against("--against-python", metavar="PATH", help="compare with the same code on this Python")
    add("--rounds", type=int, default=3, help="runs behind each median (default: %(default)s)")
    add("--seconds", type=int, default=4, help="length of each run (default: %(default)s)")
    add(
        "--entrants",
        type=int,
        default=ENTRANTS,
        help="size of the arena, which the other tournaments follow (default: %(default)s)",
    )
    return parser
