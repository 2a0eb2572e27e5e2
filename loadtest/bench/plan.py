"""What a run of the benchmark is asked to measure."""

from dataclasses import dataclass
from typing import NamedTuple

from loadtest.bench.contenders import Contender


class Workload(NamedTuple):
    """A row of the tables that compare contenders."""

    title: str
    beside: str | None = None
    """The workload of the peers that it is set beside, if they have one like it."""
    figure: str = "per_cpu_s"
    form: str = ",.0f"
    noisy: bool = True
    """False if one run is enough."""


WORKLOADS = {
    "rated": Workload("Rated: moves per CPU-second", "friends"),
    "two-servers": Workload("Rated, on two servers: moves per CPU-second"),
    "friends": Workload("Friends: moves per CPU-second", "friends"),
    "gomoku": Workload("Friends in gomoku: moves per CPU-second"),
    "computer": Workload("Against the computer: moves per CPU-second"),
    "fanout": Workload("Deliveries to 1,000 watchers per CPU-second", "fanout"),
    "memory": Workload(
        "KiB per seated connection", "memory", "kib_per_connection", ".1f", noisy=False
    ),
}

ENTRANTS = 1000
"""In the arena, at full size. The other tournaments are sized in proportion."""


@dataclass(frozen=True)
class Plan:
    noughts: Contender
    baseline: Contender | None
    """An earlier commit, or this checkout on another Python."""
    peers: tuple[Contender, ...]
    workloads: tuple[str, ...]
    rounds: int
    seconds: int
    entrants: int = ENTRANTS
