"""How a built-in variant finds the next board's moves without calling its hooks."""

from typing import Any, Protocol

from noughts.rules._values import Move

Rows = tuple[str, ...]
Advanced = tuple[Rows, tuple[Move, ...] | None, Any]
"""A board's rows, its moves and its state. With no moves given, the hooks judge the board."""


class Shortcut(Protocol):
    """It keeps a state of its own with each board that is reached from `start()`.

    The hooks remain the rules: a shortcut must give just what they would, and leaves the end of
    a game to them.
    """

    def start(self) -> Advanced: ...

    def advance(self, state: Any, rows: Rows, move: Move, index: int) -> Advanced:
        """`index` is the move's place among the legal moves."""
        ...
