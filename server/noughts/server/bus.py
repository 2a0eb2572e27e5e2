"""How the parts of one server tell each other what has happened, without importing each other."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

log = logging.getLogger("noughts")

_E = TypeVar("_E")


class Bus:
    """Delivers each event at once to those who subscribed to its class, in their order.

    The events are in `game/change.py`, `store/events.py` and `live/events.py`.
    """

    def __init__(self) -> None:
        self._subscribers: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def subscribe(self, kind: type[_E], subscriber: Callable[[_E], object]) -> None:
        self._subscribers[kind].append(subscriber)

    def publish(self, event: object) -> None:
        """A subscriber that fails is logged, and stops neither the others nor the publisher."""
        for subscriber in self._subscribers[type(event)]:
            try:
                subscriber(event)
            except Exception:
                log.exception("A subscriber to %s failed", type(event).__name__)
