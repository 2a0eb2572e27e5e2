"""Whether `hard` keeps the best result in four in a row, by bitbully. Prints a Markdown table.

Exits with status 1 if any move gives away a win or a draw.
"""

import argparse
import os
import platform
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median

import bitbully  # type: ignore[import-untyped]
from rich.console import Console
from rich.progress import track

from noughts.ai import hard
from noughts.ai._assess import prepare
from noughts.ai._compiled_falling._thinking import tables
from noughts.rules import Board, Context
from noughts.variants import FourInARow

Scores = dict[int, int]
"""bitbully's score for each column: above 0 for a win, and higher for a sooner one."""
Style = Callable[[Scores, Random], int]


def near_best(scores: Scores, rng: Random) -> int:
    """A column at most one step worse than the best."""
    return rng.choice([x for x in sorted(scores) if scores[x] >= max(scores.values()) - 1])


def at_random(scores: Scores, rng: Random) -> int:
    """Any column."""
    return rng.choice(sorted(scores))


def drop(board: Board, column: int) -> Board:
    """The board after a move in `column`."""
    return board.play(next(move for move in board.moves if move.x == column))


def result(score: int) -> int:
    """1 for a win, 0 for a draw, -1 for a loss."""
    return (score > 0) - (score < 0)


@dataclass
class Check:
    """One row of the table."""

    title: str
    seconds: float
    referee: bitbully.BitBully
    games: int = 0
    spoiled: int = 0
    times: list[float] = field(default_factory=list)

    def scores(self, columns: Sequence[int]) -> Scores:
        """The referee's view after `columns`."""
        return dict(self.referee.score_all_moves(bitbully.Board(list(columns))))

    def play(self, opening: Sequence[int], style: Style, rng: Random) -> None:
        """Play `hard` to the end against `style`. It has the first move after `opening`."""
        board, columns, spoiled = FourInARow().start(), list(opening), False
        for column in opening:
            board = drop(board, column)
        seat = board.turn
        while not board.outcome:
            scores = self.scores(columns)
            column = self._hard(board, rng) if board.turn == seat else style(scores, rng)
            if board.turn == seat and result(scores[column]) < result(max(scores.values())):
                print(f"After {columns}, {column} spoils the result.", file=sys.stderr)
                spoiled = True
            board = drop(board, column)
            columns.append(column)
        self.games += 1
        self.spoiled += spoiled

    def every_defence(self, moves: int, rng: Random) -> None:
        """Play `hard` first against every reply, for so many moves. A position counts as a game."""
        boards: dict[Board, list[int]] = {FourInARow().start(): []}
        for _ in range(0, moves, 2):
            following: dict[Board, list[int]] = {}
            for board, columns in boards.items():
                column = self._hard(board, rng)
                after, longer = drop(board, column), [*columns, column]
                self.games += 1
                if self.referee.score_move(bitbully.Board(columns), column) <= 0:
                    print(f"After {columns}, {column} does not win.", file=sys.stderr)
                    self.spoiled += 1
                else:
                    following |= {after.play(reply): [*longer, reply.x] for reply in after.moves}
            boards = following

    def opening(self, moves: int, style: Style, rng: Random) -> list[int]:
        """The first moves of a game that `style` plays against itself, and that goes on."""
        board, columns = FourInARow().start(), list[int]()
        while len(columns) < moves:
            columns.append(style(self.scores(columns), rng))
            if (board := drop(board, columns[-1])).outcome:
                board, columns = FourInARow().start(), []
        return columns

    def _hard(self, board: Board, rng: Random) -> int:
        # On a server, each move may go to a worker that has seen nothing of the game.
        for table in tables():
            table.fill(0)
        started = time.monotonic()
        move = hard(board, Context(Random(rng.random()), self.seconds))
        self.times.append(time.monotonic() - started)
        return move.x


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each row")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    prepare(FourInARow())
    rng, referee, errors = Random(options.seed), bitbully.BitBully(), Console(stderr=True)
    checks = [Check("First seat | every reply up to move 14 (positions)", options.seconds, referee)]
    with errors.status("Every defence"):
        checks[0].every_defence(14, rng)
    for start, lengths in (("First seat", (0,)), ("Either seat, after 14 moves", (14, 15))):
        for name, style in (("near-best", near_best), ("random", at_random)):
            checks.append(check := Check(f"{start} | {name}", options.seconds, referee))
            for game in track(range(options.games), f"{start}, {name}", console=errors):
                check.play(check.opening(lengths[game % len(lengths)], style, rng), style, rng)
    print("| `hard` plays | Other moves | Games | Best result kept | Median move | Slowest move |")
    print("|---|---|---|---|---|---|")
    for check in checks:
        print(
            f"| {check.title} | {check.games} | {check.games - check.spoiled} "
            f"| {median(check.times) * 1e3:.1f} ms | {max(check.times) * 1e3:.0f} ms |"
        )
    print(
        f"\n{options.seconds:g} s a move, from empty tables, on one of {os.cpu_count()} "
        f"{platform.machine()} cores, Python {platform.python_version()}."
    )
    return int(any(check.spoiled for check in checks))


if __name__ == "__main__":
    sys.exit(main())
