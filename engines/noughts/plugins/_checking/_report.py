"""What `check` found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from noughts.rules import Board, Move


class _Fault(NamedTuple):
    message: str
    rows: tuple[str, ...] = ()


class Fault(_Fault):
    """A broken promise, and the board on which it was broken. It unpacks as those two."""

    last: Move | None = None
    """The move that led to the board."""
    ask: str | None = None
    """For an engine's fault, the command that repeats it."""


class Defeat(NamedTuple):
    """A game that the engine lost from `seat`: the board after each move, and its fatal move."""

    seat: int
    boards: tuple[Board, ...]
    losing_move: int | None


@dataclass
class Trial:
    """How an engine did on one variant."""

    variant: str
    asked: int = 0
    """Positions that it was given."""
    slowest: float = 0.0
    total: int | None = None
    """Positions in which there is a move to make, if the variant is solved."""
    perfect: int | None = None
    """Of those asked, the ones in which its move kept the best result."""
    defeat: Defeat | None = None
    """The shortest game that beats it, from a seat that does not start out lost."""
    exhaustive: bool = False
    """Whether the search for a defeat ran to its end. If not, there may be a shorter one."""
    games: int = 0
    """Games that it played to their end, with its memory kept."""


@dataclass
class Report:
    """The result of `check`. A weak engine is `ok`; only faults are not."""

    name: str
    kind: str
    faults: list[Fault] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        lines = [line for f in self.faults for line in (f.message, *f.rows, f.ask) if line]
        return "\n".join(lines or [f"The {self.kind} {self.name!r} passes."])
