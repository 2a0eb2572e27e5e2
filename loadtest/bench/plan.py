"""What a run of the benchmark is asked to measure."""

from dataclasses import dataclass
from typing import NamedTuple

from loadtest.bench.contenders import Contender


class Workload(NamedTuple):
    """A row of the tables that compare contenders."""

    title: str
    figure: str = "per_cpu_s"
    form: str = ",.0f"


GAMES = {
    "rated": Workload("Rated: moves per CPU-second"),
    "two-servers": Workload("Rated, on two servers: moves per CPU-second"),
    "friends": Workload("Friends: moves per CPU-second"),
    "gomoku": Workload("Friends in gomoku: moves per CPU-second"),
    "computer": Workload("Against the computer: moves per CPU-second"),
}
WORKLOADS = GAMES | {
    "fanout": Workload("Deliveries to 1,000 watchers per CPU-second"),
    "memory": Workload("KiB per seated connection", "kib_per_connection", ".1f"),
}


@dataclass(frozen=True)
class Plan:
    noughts: Contender
    earlier: Contender | None
    only: list[str]
    """The workloads that were picked. Empty means all."""
    rounds: int
    seconds: int

    def picks(self, workload: str) -> bool:
        return not self.only or workload in self.only
