"""How likely a level is to play each move, so that its replies can be drawn without running it."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, NoReturn

from noughts.rules import Board, Context, Engine, Move


class _Rolled(Exception):
    """The level rolled a die that the script has no number for."""


class _Chose(Exception):
    """The level made its final choice, among equal moves."""


class _Script(Random):
    def __init__(self, rolls: tuple[int, ...]) -> None:
        self._rolls = iter(rolls)

    def randrange(self, sides: int) -> int:  # type: ignore[override]
        if (roll := next(self._rolls, None)) is None:
            raise _Rolled(sides)
        return roll

    def choice(self, moves: Sequence[Any]) -> NoReturn:  # type: ignore[override]
        raise _Chose(moves)


def odds(level: Engine, board: Board) -> dict[Move, float]:
    """The chance of each move that a built-in level may play on a board of a solved variant.

    There a level takes its chances only from `rng.randrange`, and ends with `rng.choice`.
    """
    chances: defaultdict[Move, float] = defaultdict(float)
    scripts: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    for rolls, chance in scripts:
        try:
            moves = [level(board, Context(_Script(rolls), 1.0))]
        except _Rolled as rolled:
            (sides,) = rolled.args
            scripts += [((*rolls, roll), chance / sides) for roll in range(sides)]
            continue
        except _Chose as chose:
            (moves,) = chose.args
        for move in moves:
            chances[move] += chance / len(moves)
    return dict(chances)
