"""An entrant, their pairing and their results."""

from dataclasses import dataclass, field
from typing import Literal

from noughts.server.game.model import Seat
from noughts.server.tournament.entries import Stop, Trouble

Letter = Literal["W", "D", "L"]
ResultKind = Literal["win", "draw", "forfeit", "bye", "void"]
_POINTS = {"W": 1.0, "D": 0.5, "L": 0.0}
_BYE = 2.0
_RECENT = 10


@dataclass(slots=True, eq=False)
class Entrant:
    seat: Seat
    ready_at: int
    """When their rest is over."""
    state: Literal["active"] | Stop = "active"
    trouble: Trouble | None = None
    """If they are active, why they are being waited for. If not, why they were paused."""
    missing_since: int = 0
    changes: int = 0
    """How often they have gone on after a pause, or been renamed."""
    has_taken_part: bool = False
    """They were there to the end of a game, so if they are paused they may well come back."""
    game: str | None = None
    pairing: "Pairing | None" = None
    last_opponent: "Entrant | None" = None
    lead: int = 0
    """Their games in the first seat, less those in the second."""
    last_seat: int = 0
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    recent: str = ""
    against: dict["Entrant", float] = field(default_factory=dict)
    """Their points against each opponent whom they have met."""
    results: list["Result"] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.seat.id

    @property
    def is_active(self) -> bool:
        return self.state == "active"

    @property
    def is_on_a_run(self) -> bool:
        """Whether their next game of an arena counts double."""
        return self.recent.endswith("WW")

    @property
    def tiebreak(self) -> float:
        """Sonneborn-Berger."""
        return sum(points * opponent.points for opponent, points in self.against.items())

    def score(self, opponent: "Entrant", letter: Letter | None, in_arena: bool) -> float:
        """Count a game, and return its points. A void game has no letter."""
        points = 0.0
        if letter:
            points = _POINTS[letter] * ((4 if self.is_on_a_run else 2) if in_arena else 1)
            self.wins += letter == "W"
            self.draws += letter == "D"
            self.losses += letter == "L"
            self._add(points, letter)
        self.against[opponent] = self.against.get(opponent, 0) + points
        return points

    def score_bye(self) -> float:
        self.byes += 1
        self._add(_BYE, "B")
        return _BYE

    def _add(self, points: float, letter: str) -> None:
        self.points += points
        self.recent = (self.recent + letter)[-_RECENT:]


@dataclass(slots=True, eq=False)
class Pairing:
    """Two games of a round, one in each seat."""

    seats: tuple[Entrant, Entrant]
    """For the next game."""
    ready_at: int
    played: int = 0

    def opponent_of(self, entrant: Entrant) -> Entrant:
        return self.seats[self.seats[0] is entrant]


@dataclass(slots=True, frozen=True)
class Result:
    game: str | None
    round: int
    players: tuple[Entrant, ...]
    points: tuple[float, ...]
    winner: int | None
    kind: ResultKind
