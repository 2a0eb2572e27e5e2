"""The order of a tournament's entrants."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from noughts.server.tournament.entrant import Entrant

PAGE = 40


class Row(NamedTuple):
    place: int
    """Counted from 0, with no ties."""
    rank: int
    entrant: Entrant
    tiebreak: float
    namesake: int


class Standings:
    """By points, then by Sonneborn-Berger, or in an arena by wins. Those still level share a rank,
    and are listed in the order in which they joined."""

    def __init__(self, field: Collection[Entrant], is_arena: bool) -> None:
        names: Counter[str] = Counter()
        unordered = []
        for entrant in field:
            name = entrant.seat.name.casefold()
            names[name] += 1
            second = entrant.wins if is_arena else entrant.tiebreak
            unordered.append(((entrant.points, second), entrant, names[name]))
        unordered.sort(key=lambda each: each[0], reverse=True)

        self.rows: list[Row] = []
        rank, above = 0, None
        for place, (score, entrant, namesake) in enumerate(unordered):
            if score != above:
                rank, above = place + 1, score
            self.rows.append(Row(place, rank, entrant, 0 if is_arena else score[1], namesake))
        self.row_of = {row.entrant: row for row in self.rows}
        self.paused = sum(entrant.state == "paused" for entrant in field)

    def page(self, number: int) -> list[Row]:
        return self.rows[(number - 1) * PAGE : number * PAGE]
