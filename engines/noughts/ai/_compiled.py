"""Loading the compiled searches. numba costs a process seconds and 160 MB, so it is done late."""

import logging
import resource
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from noughts.ai._finding import Finding, Shape
from noughts.rules import Board, Context, Move


class Compiled(Protocol):
    """What the package for each kind of shape has."""

    def search(
        self, board: Board, shape: Shape, rng: Random, time_left: Callable[[], float]
    ) -> Finding:
        """Think until `time_left()` is 0 or less. With no time, it still wins and blocks."""

    def tough(self, board: Board, shape: Shape, rng: Random) -> Move:
        """The move from a small, fixed amount of search."""

    def prepare(self, shape: Shape) -> None:
        """Compile or load everything, so that no later call does."""


_LEAST_MB = 512

_log = logging.getLogger(__name__)
_loaded: dict[Shape, Compiled | None] = {}


def compiled(shape: Shape, ctx: Context | None = None) -> Compiled | None:
    """The search for `shape`, made ready off the clock, or `None` if numba cannot run here."""
    if shape not in _loaded:
        with ctx._off_clock() if ctx else nullcontext():
            _loaded[shape] = _load(shape)
    return _loaded[shape]


def _load(shape: Shape) -> Compiled | None:
    memory, _ = resource.getrlimit(resource.RLIMIT_DATA)
    if 0 <= memory < _LEAST_MB << 20:  # Short of memory, LLVM crashes or hangs.
        _warn(f"it needs a memory limit of {_LEAST_MB} MB or more")
        return None
    try:
        numba = import_module("numba")
    except (ImportError, OSError) as error:
        _warn(error)
        return None
    try:
        return _prepared(shape)
    except RuntimeError as error:
        # numba has no class of its own for having found no folder to write to.
        if "cannot cache" not in str(error):
            raise
    except OSError as error:  # It found one, but the disk is full.
        _warn(error)
        return None
    with _without_cache(numba):
        return _prepared(shape)


def _warn(error: Exception | str) -> None:
    _log.warning("numba cannot be used, so large games get a weaker search: %s", error)


def _prepared(shape: Shape) -> Compiled:
    package = cast(Compiled, import_module(f"noughts.ai._compiled_{shape.kind}"))
    package.prepare(shape)
    return package


@contextmanager
def _without_cache(numba: Any) -> Iterator[None]:
    """Have the modules that are imported meanwhile compile for this process alone."""
    njit = numba.njit
    numba.njit = lambda *given, **options: njit(*given, **options | {"cache": False})
    try:
        yield
    finally:
        numba.njit = njit
