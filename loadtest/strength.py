"""How strong `hard` and `tough` are on the games that cannot be solved. Prints a Markdown table.

Exits with status 1 if a score misses its target.
"""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from loadtest.rig.release import MissingCommitError, Release
from loadtest.strength_players import level_move, mcts_move, release_move
from loadtest.strength_variants import BUILT_IN, RELATIVES, VARIANTS
from noughts.plugins._arena import Score
from noughts.rules import Move

EARLIER = "7ed109d"
OPPONENTS = ("earlier", "mcts", "medium", "hard")


class Player(NamedTuple):
    title: str
    move: Callable[[str, Sequence[Move], float, int], Move]
    seconds: float


class Match(NamedTuple):
    variant: str
    player: Player
    opponent: Player
    games: int
    least: float = 0.0
    most: float = 1.0
    opening: int = 0
    """How many moves are made at random before the players take over."""

    @property
    def target(self) -> str:
        if self.least and self.most < 1:
            return f"{self.least:.0%} to {self.most:.0%}"
        return f"{self.least:.0%} or more" if self.least else f"{self.most:.0%} or less"


def level(name: str, seconds: float | None = None) -> Player:
    """A level with no `seconds` does a fixed amount of work."""
    title = f"`{name}`, {seconds * 1000:g} ms" if seconds else f"`{name}`"
    return Player(title, partial(level_move, name), seconds or 1.0)


def matches(opponent: str, folder: Path) -> Iterator[Match]:
    if opponent == "earlier":
        path = Release.extract(EARLIER, folder).pythonpath
        earlier = Player(f"`hard` of {EARLIER}, 200 ms", partial(release_move, path), 0.2)
        for name in VARIANTS:
            games = 24 if name in RELATIVES else 60
            yield Match(name, level("hard", 0.01), earlier, games, least=0.5, opening=4)
    elif opponent == "mcts":
        mcts = Player("MCTS, 200 ms", mcts_move, 0.2)
        for name in ("four-in-a-row", "ultimate"):
            yield Match(name, level("hard", 0.2), mcts, 50, least=0.85)
    elif opponent == "medium":
        for name in BUILT_IN:
            yield Match(name, level("tough"), level("medium"), 400, least=0.75, most=0.95)
    else:
        for name in BUILT_IN:
            yield Match(name, level("tough"), level("hard", 0.05), 60, most=0.15)


def play(match: Match, number: int) -> int:
    """The player's result: 1, 0 or -1. Two games running have one opening, with seats swapped."""
    variant, seat = VARIANTS[match.variant], number % 2
    board, history = variant.start(), list[Move]()
    openings, seeds = Random(f"opening {number // 2}"), Random(number)
    # Marks that are strewn over a large open board would have no bearing on the game.
    middle = variant.width // 2, variant.height // 2
    open_board = not variant.falls and match.variant != "ultimate"
    while not board.outcome:
        if len(history) < match.opening:
            near = [m for m in board.moves if max(abs(m.x - middle[0]), abs(m.y - middle[1])) <= 3]
            move = openings.choice(near if open_board else board.moves)
        else:
            player = match.player if board.turn == seat else match.opponent
            move = player.move(match.variant, history, player.seconds, seeds.getrandbits(31))
        history.append(move)
        board = board.play(move)
    return 0 if board.outcome.winner is None else 1 if board.outcome.winner == seat else -1


def row(match: Match, score: Score, met: bool) -> str:
    low, high = score.interval
    return (
        f"| `{match.variant}` | {match.player.title} | {match.opponent.title} "
        f"| {score.wins}-{score.draws}-{score.losses} | {score.share:.0%} "
        f"| {low:.0%} to {high:.0%} | {match.target}{'' if met else ': **missed**'} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=OPPONENTS, action="append", help="only these rows")
    parser.add_argument("--variant", choices=VARIANTS, action="append", help="only these rows")
    parser.add_argument("--games", type=int, help="in each row, an even number (default 24 to 400)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="games at once")
    options = parser.parse_args()
    if options.games is not None and (options.games < 2 or options.games % 2):
        parser.error("--games must be even and at least 2, since seats are swapped")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    errors, missed, rows = Console(stderr=True), False, []
    with TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        try:
            chosen = [
                match
                for opponent in dict.fromkeys(options.against or OPPONENTS)
                for match in matches(opponent, Path(folder))
                if match.variant in (options.variant or VARIANTS)
            ]
        except MissingCommitError as error:
            parser.error(str(error))
        if not chosen:
            parser.error("no row has both that variant and that opponent")
        for match in chosen:
            games = options.games or match.games
            playing = pool.map(partial(play, match), range(games))
            title = f"{match.variant} against {match.opponent.title}"
            results = list(track(playing, title, games, console=errors))
            score = Score(*map(results.count, (1, 0, -1)))
            met = match.least <= score.share <= match.most
            missed |= not met
            rows.append(row(match, score, met))
    print("| Variant | Player | Opponent | Won-drawn-lost | Score | 95% interval | Target |")
    print("|---|---|---|---|---|---|---|", *rows, sep="\n")
    print(
        f"\nTimes are for each move. {options.jobs} at once on {os.cpu_count()} "
        f"{platform.machine()} cores, Python {platform.python_version()}."
    )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
