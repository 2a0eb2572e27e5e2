"""The latest events that carry a countdown, and when each arrived."""

from time import monotonic
from typing import TypeVar

from noughts.protocol import events

Timed = events.Game | events.Challenge | events.Tournament | events.Entrant
_T = TypeVar("_T", bound=Timed)
_KEPT = 128


class Arrivals:
    """What arrived before this was listening counts as having come when it was made."""

    def __init__(self) -> None:
        self._made = monotonic()
        self._kept: dict[tuple[type, str], tuple[Timed, float]] = {}

    def note(self, event: events.Model) -> None:
        if isinstance(event, Timed):
            self._kept.pop(_key(event), None)
            self._kept[_key(event)] = event, monotonic()
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]

    def latest(self, kind: type[_T], subject: str) -> _T | None:
        event, _ = self._kept.get((kind, subject), (None, 0))
        return event if isinstance(event, kind) else None

    def time(self, event: Timed) -> float:
        return self._kept.get(_key(event), (None, self._made))[1]

    def age(self, event: Timed) -> float:
        return monotonic() - self.time(event)


def _key(event: Timed) -> tuple[type, str]:
    is_game = isinstance(event, events.Game | events.Challenge)
    return type(event), getattr(event, "game" if is_game else "tournament")
