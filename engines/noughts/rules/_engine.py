"""What an engine is, and what it is given."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, SupportsFloat, TypeVar, overload

from noughts.rules._board import Board
from noughts.rules._note import Note, tidy_note
from noughts.rules._values import Move


class Context:
    """What an engine is given for one move. Its time starts when the context is made.

    `history` is the moves so far. `memory` is kept between this engine's moves in this game. It is
    a cache: it starts empty, and is empty again after a crash, an undo or an eviction.
    """

    __slots__ = ("_note", "_started", "history", "memory", "rng", "seconds")

    def __init__(
        self,
        rng: Random,
        seconds: float,
        *,
        history: Iterable[Move] = (),
        memory: dict[Any, Any] | None = None,
    ) -> None:
        self.rng = rng
        self.seconds = seconds
        self.history = tuple(history)
        self.memory = {} if memory is None else memory
        self._note: Note | None = None
        self._started = time.monotonic()

    def note(self, text: object = None, value: SupportsFloat | None = None) -> None:
        """Keep up to 200 characters with this move, and a value from -1 to 1 for the mover.

        A later call replaces the parts that it gives.
        """
        old = self._note or Note()
        self._note = tidy_note(
            old.text if text is None else str(text), old.value if value is None else float(value)
        )

    def time_left(self) -> float:
        """Seconds until the move is due; never below zero."""
        return max(0.0, self.seconds - (time.monotonic() - self._started))

    @contextmanager
    def _off_clock(self) -> Iterator[None]:
        """Stop the clock for work that is done once for a variant, such as solving it."""
        stopped = time.monotonic()
        try:
            yield
        finally:
            self._started += time.monotonic() - stopped


Engine = Callable[[Board, Context], Move]

_E = TypeVar("_E", bound=Engine)


@overload
def engine(function: _E, /) -> _E: ...
@overload
def engine(
    *, title: str | None = None, variants: Iterable[str] | None = None
) -> Callable[[_E], _E]: ...
def engine(
    function: _E | None = None,
    /,
    *,
    title: str | None = None,
    variants: Iterable[str] | None = None,
) -> _E | Callable[[_E], _E]:
    """Give an engine a title, or name the only variants that it plays. Both are optional."""
    names = (variants,) if isinstance(variants, str) else variants

    def describe(function: _E) -> _E:
        vars(function).update(
            _noughts_title=title, _noughts_variants=None if names is None else tuple(names)
        )
        return function

    if function is not None and not callable(function):
        raise TypeError(f"Name the argument: @engine(title={function!r})")
    return describe if function is None else function
