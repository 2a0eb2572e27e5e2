"""The terminal client behind `noughts play` and `noughts watch`.

Its names are for the command line, and are not public.
"""

from typing import TYPE_CHECKING

from noughts.terminal._address import Link, Venue
from noughts.terminal._identity import Identity
from noughts.terminal._names import called, guest_label
from noughts.terminal._plain import plain
from noughts.terminal._session import Session

if TYPE_CHECKING:
    from noughts.terminal._app import Noughts

__all__ = ["Identity", "Link", "Noughts", "Session", "Venue", "called", "guest_label", "plain"]

if not TYPE_CHECKING:
    # `noughts bot` signs in through this package too, and would wait for Textual to load.
    def __getattr__(name: str) -> type:
        if name != "Noughts":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from noughts.terminal._app import Noughts

        return Noughts
