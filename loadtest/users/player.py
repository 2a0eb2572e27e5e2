"""What all users share: connections, think time, and reporting to Locust."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

from locust import User, task
from websockets.exceptions import WebSocketException

from loadtest.users.line import Line, Message, Wrong
from noughts.rules import Move
from noughts.sdk import server_url

VARIANTS = ["classic"] * 6 + ["misere", "wild", "four-in-a-row", "ultimate"]


class Player(User):
    """Plays one game after another, on `connections` connections."""

    abstract = True
    connections = 1

    def on_start(self) -> None:
        self.lines: list[Line] = []

    def on_stop(self) -> None:
        while self.lines:
            self.lines.pop().close()

    @task
    def sit_down(self) -> None:
        try:
            while len(self.lines) < self.connections:
                with self.timed("connect"):
                    self.lines.append(Line(server_url(self.host or "")))
            self.play(*self.lines)
        except (Wrong, OSError, WebSocketException) as error:
            self._report(type(self).__name__, 0, error)
            self.on_stop()
            time.sleep(1)
        self.think()

    def play(self, *lines: Line) -> None:
        raise NotImplementedError

    def think(self) -> None:
        assert self.environment.parsed_options is not None
        time.sleep(self.environment.parsed_options.think * random.uniform(0.2, 1.8))

    def choose(self, line: Line, state: Message) -> Move:
        return Move(*random.choice(state["legal"]))

    def move(self, line: Line, state: Message) -> float:
        """Think, play a legal move, and return the time at which it was sent."""
        self.think()
        x, y, mark = self.choose(line, state)
        with self.timed("move") as sent:
            line.ask("move", game=state["game"], seq=state["seq"], x=x, y=y, mark=mark)
        return sent

    def play_out(self, line: Line, game: str) -> None:
        """Play one side of a game whose other side is somebody else's."""

        def is_mine(state: Message) -> bool:
            return bool(state["outcome"] or state["seats"][state["turn"]]["id"] == line.player)

        # An opponent whose user is stopped loses by absence, which takes 30 s.
        while not (state := line.state(game, is_mine, seconds=60))["outcome"]:
            self.move(line, state)
        line.forget(game)

    @contextmanager
    def timed(self, name: str, since: float | None = None) -> Iterator[float]:
        began = since or time.perf_counter()
        yield began
        self._report(name, time.perf_counter() - began, None)

    def _report(self, name: str, seconds: float, error: Exception | None) -> None:
        self.environment.events.request.fire(
            request_type="WS",
            name=name,
            response_time=seconds * 1000,
            response_length=0,
            exception=error,
        )
