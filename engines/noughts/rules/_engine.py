"""What an engine is, and what it is given."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import TypeVar, overload

from noughts.rules._board import Board
from noughts.rules._values import Move


class Context:
    """An engine's randomness and its time for one move, which starts when the context is made."""

    __slots__ = ("_started", "rng", "seconds")

    def __init__(self, rng: Random, seconds: float) -> None:
        self.rng = rng
        self.seconds = seconds
        self._started = time.monotonic()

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
