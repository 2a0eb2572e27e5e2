"""One arena for all users: locust -f loadtest/tournament.py -H ws://127.0.0.1:8000/ws

Run it from the project's folder, against a server started with --no-rate-limits.
"""

import random
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from loadtest.users import verdict
from loadtest.users.line import TIMEOUT, Line, Message, Wrong
from loadtest.users.player import Player

_NAME = "Locust arena"
_LONGEST_WAIT = 60
_UPDATES = 10
"""A viewer turns to another page after so many."""


def _find(line: Line) -> str:
    """The arena's id. It comes from the server's list, since users may be in other processes."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        if found := [each for each in line.ask("tournaments")["open"] if each["name"] == _NAME]:
            return str(max(found, key=lambda each: each["created"])["tournament"])
        time.sleep(0.2)
    raise Wrong("the arena is not listed")


class Organiser(Player):
    """Opens the arena, and ends it when the run stops."""

    fixed_count = 1
    _arena: str | None = None

    def play(self, *lines: Line) -> None:
        [line] = lines
        if self._arena is None:
            terms = {"name": _NAME, "format": "arena", "variant": "classic", "minutes": 720}
            self._arena = line.ask("create_tournament", rated=True, **terms)["tournament"]
            line.ask("start_tournament", tournament=self._arena)
        line.ask("ping")

    def on_stop(self) -> None:
        if self._arena and self.lines:
            with suppress(Wrong, OSError, WebSocketException):
                self.lines[0].ask("end_tournament", tournament=self._arena)
        self._arena = None
        super().on_stop()


class Entrant(Player):
    weight = 4

    def play(self, *lines: Line) -> None:
        [line] = lines
        arena = _find(line)
        with self.timed("join tournament"):
            line.ask("join_tournament", tournament=arena)
        while True:
            with self.timed("time to pair"):
                while not (games := [g for g, state in line.games.items() if not state["outcome"]]):
                    line.next(lambda message: message["type"] == "game", _LONGEST_WAIT)
            if len(games) > 1:
                raise Wrong("an entrant has two games at once")
            self.play_out(line, games[0])


class Viewer(Player):
    """Follows one page of the standings after another."""

    weight = 1
    _arena: str | None = None

    def play(self, *lines: Line) -> None:
        [line] = lines
        self._arena = self._arena or _find(line)
        page = random.randint(1, line.latest.get("tournament", {}).get("pages", 1))
        with self.timed("watch standings"):
            line.ask("watch_tournament", tournament=self._arena, page=page)
        shown = line.latest["tournament"]
        for _ in range(_UPDATES):
            before, shown = shown, line.next(lambda m: m["type"] == "tournament", _LONGEST_WAIT)
            _check(before, shown)
        line.ask("unwatch_tournament", tournament=self._arena)


def _check(before: Message, shown: Message) -> None:
    points = [row["points"] for row in shown["standings"]]
    if points != sorted(points, reverse=True):
        raise Wrong("the standings are out of order")
    if shown["games"] < before["games"]:
        raise Wrong("the standings went backwards")


verdict.listen()
