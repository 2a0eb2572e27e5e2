"""Which worker holds each game's `ctx.memory`, and the limits on how many are held."""

from time import monotonic
from typing import NamedTuple

from noughts.plugins._running._process import Worker

MOST_GAMES = 256
"""For one engine."""
MOST_PROGRAMS = 64
"""For one engine that is a program, which has a process for each game."""
MOST_PROGRAMS_IN_ALL = 256
LONGEST_IDLE = 3600.0


class _Home(NamedTuple):
    worker: Worker
    is_program: bool
    used: float


class Homes:
    """A key is a group of workers and a game. Past a limit, the one used longest ago is dropped."""

    def __init__(self, least_games: int) -> None:
        """No limit is below `least_games`, the number that may be thinking at once."""
        self._least = least_games
        self._homes: dict[tuple[str, str], _Home] = {}

    def worker(self, group: str, game: str | None) -> Worker | None:
        home = self._homes.get((group, game or ""))
        return home.worker if home else None

    def held(self) -> dict[tuple[str, str], Worker]:
        """By game and engine."""
        return {(game, _engine(group)): home.worker for (group, game), home in self._homes.items()}

    def note(self, group: str, game: str, worker: Worker, is_program: bool) -> None:
        """Record whether the worker has the game's memory, now that it has answered in it."""
        self._homes.pop((group, game), None)
        if game not in worker.games:
            return
        self._homes[group, game] = _Home(worker, is_program, monotonic())
        own = [key for key in self._homes if key[0] == group]
        programs = [key for key, home in self._homes.items() if home.is_program]
        most = max(self._least, MOST_PROGRAMS if is_program else MOST_GAMES)
        for key in {*own[:-most], *programs[: -max(2 * self._least, MOST_PROGRAMS_IN_ALL)]}:
            self._drop(key)

    def forget(self, game: str, engine: str | None) -> None:
        for key in [key for key in self._homes if key[1] == game]:
            if engine in (None, _engine(key[0])):
                self._drop(key)

    def forget_idle(self) -> None:
        since = monotonic() - LONGEST_IDLE
        for key in [key for key, home in self._homes.items() if home.used < since]:
            self._drop(key)

    def lose(self, worker: Worker) -> None:
        """The worker has ended."""
        self._homes = {key: home for key, home in self._homes.items() if home.worker is not worker}

    def _drop(self, key: tuple[str, str]) -> None:
        self._homes.pop(key).worker.forget(key[1])


def _engine(group: str) -> str:
    """An engine's group is its name, `@` and its version."""
    return group.partition("@")[0]
