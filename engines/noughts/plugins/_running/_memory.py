"""In a worker: each game's `ctx.memory`. `_homes.py` decides how long a game's is kept."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from noughts.plugins._programs import Resource
from noughts.rules import Move


@dataclass
class Memory:
    """That of one seat in one game."""

    items: dict[Any, Any] = field(default_factory=dict)
    seeds: list[int] = field(default_factory=list)
    """Those of the turns that have filled it."""
    history: tuple[Move, ...] = ()
    """The game up to and with the seat's last move."""


class Memories:
    def __init__(self) -> None:
        self._games: dict[str, dict[int, Memory]] = {}

    def take(self, game: str | None, seat: int, up_to_last_turn: Sequence[Move]) -> Memory:
        """The seat's memory, or an empty one unless it made that seat's last move."""
        seats = self._games.get(game or "", {})
        memory = seats.pop(seat, None)
        if not seats:
            self._games.pop(game or "", None)
        if memory and memory.history != tuple(up_to_last_turn):
            close_memory(memory.items)
            return Memory()
        return memory or Memory()

    def put(self, game: str | None, seat: int, memory: Memory) -> None:
        if game and memory.items:
            self._games.setdefault(game, {})[seat] = memory
        else:
            close_memory(memory.items)

    def holds(self, game: str | None) -> bool:
        return game in self._games

    def holds_others(self, game: str | None) -> bool:
        return len(self._games) > self.holds(game)

    def forget(self, game: str) -> None:
        for memory in self._games.pop(game, {}).values():
            close_memory(memory.items)


def close_memory(items: dict[Any, Any]) -> None:
    """End any program that is in it."""
    for item in list(items.values()):
        if isinstance(item, Resource):
            with suppress(OSError):
                item.close()
    items.clear()
