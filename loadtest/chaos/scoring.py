"""A tournament's standings, worked out from its results. It shares no code with the server."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

_BYE = 2
_SHARES = {"W": 1.0, "D": 0.5, "L": 0.0}


class Result(NamedTuple):
    players: tuple[str, ...]
    """By seat."""
    letters: str
    """By seat, W, D or L. A bye is B, and a void game has none."""


@dataclass
class Row:
    rank: int = 0
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    tiebreak: float = 0


def recount(results: Iterable[Result], listed: Collection[str], is_arena: bool) -> dict[str, Row]:
    """The row of each player who is `listed`. `results` are oldest first."""
    letters: defaultdict[str, str] = defaultdict(str)
    meetings: list[tuple[str, str, str]] = []
    for result in results:
        for seat, letter in enumerate(result.letters):
            letters[result.players[seat]] += letter
            if letter != "B":
                meetings.append((result.players[seat], result.players[1 - seat], letter))

    score = _arena_points if is_arena else _points
    rows = {
        player: Row(0, score(letters[player]), *map(letters[player].count, "WDLB"))
        for player in {*letters, *listed}
    }
    if not is_arena:
        for player, opponent, letter in meetings:
            rows[player].tiebreak += _SHARES[letter] * rows[opponent].points

    def merit(player: str) -> tuple[float, float]:
        return rows[player].points, rows[player].wins if is_arena else rows[player].tiebreak

    for player in listed:
        rows[player].rank = 1 + sum(merit(other) > merit(player) for other in listed)
    return {player: rows[player] for player in listed}


def _points(letters: str) -> float:
    return sum(_BYE if letter == "B" else _SHARES[letter] for letter in letters)


def _arena_points(letters: str) -> float:
    return sum(
        _SHARES[letter] * (4 if letters[:index].endswith("WW") else 2)
        for index, letter in enumerate(letters)
    )
