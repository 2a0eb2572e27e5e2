"""How this package uses numba."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba import extending
from numba.core import cgutils

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCES = ("_jit.py", "_grid.py", "_pairing.py", "_estimate.py", "_table.py", "_kernel.py")
# Nothing compiled here allocates, so it can do without counting references to arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_extending: Any = extending


def entry_point(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the result on disk."""
    # numba checks only the function's own file for changes. It names the cache after the function,
    # so a checksum in the name makes it notice a change to a helper too.
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)
    function.__qualname__ += f"_{crc32(sources):08x}"
    return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))


def helper(function: _Function) -> _Function:
    """Let compiled code call a function. Called from Python, it stays plain Python."""
    return cast(_Function, _extending.register_jitable(forceinline=True, **_OPTIONS)(function))


def part(function: _Function) -> _Function:
    """Paste a function into its one caller, so that a large body is not optimised twice."""
    return cast(_Function, numba.njit(inline="always", **_OPTIONS)(function))


def count(cells: int) -> int:
    """How many bits are set."""
    return cells.bit_count()


def first(cells: int) -> int:
    """The index of the lowest bit that is set."""
    return (cells & -cells).bit_length() - 1


def _use_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    def typed(typing_context: Any, cells: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    instruction = _extending.intrinsic(typed)
    overload = _extending.overload(function, jit_options={"forceinline": True})
    overload(lambda cells: lambda cells: instruction(cells))


_use_instruction(count, lambda builder, cells: builder.ctpop(cells))
_use_instruction(first, lambda builder, cells: builder.cttz(cells, cgutils.false_bit))
