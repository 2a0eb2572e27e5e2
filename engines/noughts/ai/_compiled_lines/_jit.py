"""How this package's functions are compiled."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit, types

_F = TypeVar("_F", bound=Callable[..., Any])

# Nothing here allocates, and counting references to arrays would cost more than the search itself.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: _F) -> _F:
    """Compile a function that only other compiled functions may call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    dispatcher: Any = njit(**options)(function)
    resolve = dispatcher.get_call_template

    # numba would compile a copy for each constant argument and each width of integer.
    def resolve_widened(args: tuple[Any, ...], keywords: Any) -> Any:
        widened = (types.int64 if isinstance(arg, types.Integer) else arg for arg in args)
        return resolve(tuple(widened), keywords)

    dispatcher.get_call_template = resolve_widened
    return cast(_F, dispatcher)


def entry_point(function: _F) -> _F:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    # numba's cache sees changes to the function's own file only, but it is filed under this name.
    function.__qualname__ += f"_{_SOURCES:08x}"
    return cast(_F, njit(cache=True, **_OPTIONS)(function))
