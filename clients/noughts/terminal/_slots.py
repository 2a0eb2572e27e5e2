"""Rows of a list that changes by itself, kept from moving under the pointer or the cursor."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Generic, TypeVar

_T = TypeVar("_T")
_REST = 3.0
"""The seconds for which a row is not given to anything else after its item has gone."""


@dataclass
class Slot(Generic[_T]):
    key: Hashable
    item: _T
    gone_at: float | None = None

    @property
    def is_gone(self) -> bool:
        return self.gone_at is not None

    @property
    def is_free(self) -> bool:
        return self.gone_at is not None and monotonic() - self.gone_at > _REST


class Slots(Generic[_T]):
    """An item keeps its row for as long as it lasts. Past `size` rows, new items must wait."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.rows: list[Slot[_T]] = []

    def update(self, items: Mapping[Hashable, _T]) -> None:
        """Call this every second or so, also with the same items, so that rows come free."""
        waiting = dict(items)
        for row in self.rows:
            if row.key in waiting:
                row.item, row.gone_at = waiting.pop(row.key), None
            elif not row.is_gone:
                row.gone_at = monotonic()
        for key, item in waiting.items():
            free = next((index for index, row in enumerate(self.rows) if row.is_free), None)
            if free is not None:
                self.rows[free] = Slot(key, item)
            elif len(self.rows) < self._size:
                self.rows.append(Slot(key, item))
        while self.rows and self.rows[-1].is_free:
            self.rows.pop()
