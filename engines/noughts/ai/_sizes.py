"""Signs that a game is too large to solve, which show long before the budget would run out."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random

from noughts.rules import Board
from noughts.rules._progress import move_limit

_LONGEST_GAME = 300
"""Of a game that only fills cells, whose solving recurses for each move."""

# Each move fills a cell, so a game within the budget has nowhere near this many ways to be played:
# 18 cells filled in any order are already 262,144 positions, and only 6e15 games.
_HOPELESS_GAMES = 10**18
# The ways to play n moves, divided by their n! orders, are on average fewer than the positions.
_HOPELESS_POSITIONS = 10**10

_OPENING = 6
"""Moves that are left out of a sample, as all games share the few positions that they lead to."""
_MOST_STEPS = 20_000


class OverBudget(Exception):
    pass


def random_game(board: Board, rng: Random) -> Iterator[Board]:
    """Each board of a game played at random, from `board` to the end or to the move limit."""
    limit, played = move_limit(board.variant), 0
    yield board
    while board.moves and (limit is None or played < limit):
        board, played = board.play(rng.choice(board.moves)), played + 1
        yield board


def branches_too_much(start: Board) -> bool:
    """For a game that only fills cells: whether its choices multiply far beyond any budget."""
    rng = Random(0)
    for _ in range(12):
        games, positions = 1, 1.0
        for played, board in enumerate(random_game(start, rng), 1):
            games *= len(board.moves) or 1
            positions *= len(board.moves) / played
            if games > _HOPELESS_GAMES or positions > _HOPELESS_POSITIONS or played > _LONGEST_GAME:
                return True
    return False


def seldom_recurs(start: Board, budget: int) -> bool:
    """Whether random games repeat so few positions that there must be more than `budget`.

    If `once` positions occur once in a sample and `twice` occur twice, then about once² / (2 twice)
    or more were not seen at all. This is Chao's lower bound. `twice` is doubled and padded here,
    so that chance does not rule out a game that fits.
    """
    rng, times = Random(0), Counter[int]()
    occurring = Counter[int]()  # how many positions have occurred each number of times
    games = (enumerate(islice(_long_game(start, rng), start.variant.max_moves)) for _ in count())
    for step, (played, board) in enumerate(islice(chain.from_iterable(games), _MOST_STEPS)):
        if played >= _OPENING:
            occurring[times[position := hash(board)]] -= 1
            times[position] += 1
            occurring[times[position]] += 1
        once, twice = occurring[1], occurring[2]
        if once**2 > 2 * (2 * twice + 10) * budget:
            return True
        if twice > 200 or step > 300 + 3 * once:
            break  # A larger sample would say the same.
    return False


def _long_game(board: Board, rng: Random) -> Iterator[Board]:
    """Random moves, with a few tries at each for one that does not end the game. It may not end."""
    yield board
    while board.moves:
        tries = (board.play(rng.choice(board.moves)) for _ in range(4))
        if (going_on := next((made for made in tries if made.moves), None)) is None:
            return
        yield (board := going_on)
