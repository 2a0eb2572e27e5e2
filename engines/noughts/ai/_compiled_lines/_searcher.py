"""The Python side of the compiled search: its memory for one shape, and the calls into it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import count
from random import Random
from threading import RLock

import numpy as np

from noughts.ai._compiled_lines import _state, _table, _weights
from noughts.ai._compiled_lines._alphabeta import advance
from noughts.ai._compiled_lines._patterns import USELESS
from noughts.ai._compiled_lines._position import load
from noughts.ai._compiled_lines._state import BLOCKED, TABLED_REACH, WALL, Array
from noughts.ai._finding import Shape
from noughts.rules import EMPTY, Board, Move

_SLICE = 3000
"""About a millisecond of work."""
_FREE = 100
"""The work that is done before the first look at the clock: enough to win or to block."""

_CONTENTS = bytes({"X": 0, "O": 1, EMPTY: _state.EMPTY}.get(chr(c), BLOCKED) for c in range(256))
_generations = count(1)
_lock = RLock()


class Searcher:
    """Searches one position at a time, on boards of one shape."""

    def __init__(self, shape: Shape) -> None:
        if shape.width * shape.height > _state.MAX_CELLS:
            raise ValueError(f"A board may have at most {_state.MAX_CELLS} cells.")
        self._states = _blank(shape)
        self._state = self._states[0]
        self._frames = np.zeros(_state.MAX_PLY + 2, _state.FRAME)
        self._table = _shared_table()
        self._stride = shape.width + 1
        self._pause = 0
        self._load(EMPTY * (shape.width * shape.height))

    @property
    def work(self) -> int:
        """How much has been done on this position. It does not depend on the machine."""
        return int(self._state["work"])

    @property
    def empties(self) -> int:
        return int(self._state["empties"])

    @property
    def dead(self) -> bool:
        """Whether neither seat has room for a line."""
        state = self._state
        return bool(state["counts"][:, USELESS].min() == state["width"] * state["height"])

    @property
    def move(self) -> Move:
        """The best move so far."""
        y, x = divmod(int(self._state["choice"]) - 1, self._stride)
        return Move(x, y - 1, "XO"[self._state["turn"]])

    @property
    def guess(self) -> int:
        """The score at a glance, for when no search has finished."""
        return int(self._frames[0]["guess"])

    @property
    def forced(self) -> bool:
        """Whether the last search had only one move to consider."""
        root = self._frames[0]
        return bool(root["end"] - root["first"] == 1)

    def threats(self) -> Array:
        """The threat that each seat has on each cell, by seat, row and column."""
        state, stride = self._state, self._stride
        codes = state["codes"][stride + 1 : (state["height"] + 1) * stride + 1]
        return state["threats"][codes].T.reshape(2, -1, stride)[:, :, :-1]

    def set_up(self, board: Board, rng: Random) -> None:
        state = self._state
        self._load("".join(board.rows))
        state["turn"], state["seed"] = board.turn, rng.getrandbits(62) | 1
        state["generation"], state["work"], state["choice"] = next(_generations), 0, 0
        self._frames["killer"] = 0
        self._pause = _FREE

    def score(self, depth: int, alpha: int, beta: int, go_on: Callable[[], bool]) -> int | None:
        """Search in the window from `alpha` to `beta`, asking `go_on` after each slice of work.

        If that says no, the result is `None`, and the next search needs `set_up` first.
        """
        root = self._frames[0]
        root["seat"], root["depth"] = self._state["turn"], depth
        root["alpha"], root["beta"] = alpha, beta
        self._state["ply"] = 0
        while True:
            score = advance(self._states, self._frames, self._table, self._pause)
            if score != _table.UNKNOWN:
                return score
            if not go_on():
                return None
            self._pause = self.work + _SLICE

    def _load(self, marks: str) -> None:
        contents = marks.encode("ascii", "replace").translate(_CONTENTS)
        if len(contents) != self._state["width"] * self._state["height"]:
            raise ValueError("The board is not of the shape that was given.")
        load(self._states, np.frombuffer(contents, np.uint8))


@contextmanager
def searching(board: Board, shape: Shape, rng: Random) -> Iterator[Searcher]:
    """The searcher of `shape`, set up for `board`. Threads take turns, as all share one table."""
    with _lock:
        searcher = _searcher(shape)
        searcher.set_up(board, rng)
        yield searcher


_searcher = lru_cache(maxsize=4)(Searcher)


@cache
def _shared_table() -> Array:
    table = np.empty(_table.SIZE, _table.ENTRY)
    # Writing to every page now spares the first search from waiting for the system to provide them.
    table.view(np.uint8).fill(0)
    return table


def _blank(shape: Shape) -> Array:
    """An array of one state with every cell blocked, so that all patterns start as zeros."""
    states = np.zeros(1, _state.STATE)
    state, stride, falling = states[0], shape.width + 1, shape.kind == "falling"
    slots = (shape.height + 2) * stride + 1
    reach = min(shape.run - 1 + shape.exact, max(shape.width, shape.height))
    state["run"], state["exact"], state["falling"] = shape.run, shape.exact, falling
    state["width"], state["height"] = shape.width, shape.height
    state["steps"] = 1, stride, stride + 1, stride - 1
    state["reach"], state["words"] = reach, slots // 64 + 1
    state["cost"] = 1 if reach <= TABLED_REACH else reach * reach // 4
    state["counts"][:, USELESS] = shape.width * shape.height
    state["cells"] = WALL
    state["cells"][stride + 1 : slots - stride].reshape(-1, stride)[:, :-1] = BLOCKED
    if reach <= TABLED_REACH:
        state["digits"][:, :reach] = 3 ** np.arange(2 * reach).reshape(2, reach)
    state["threats"], state["weights"], state["tempo"] = _weights.tables(falling)
    state["hashes"][:slots] = np.frombuffer(Random(0).randbytes(16 * slots), "i8").reshape(-1, 2)
    return states
