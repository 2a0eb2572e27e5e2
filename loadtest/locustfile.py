"""Load on the move path: locust -f loadtest/locustfile.py -H ws://127.0.0.1:8000/ws

Run it from the project's folder, against a server started with --no-rate-limits.
"""

import random

from loadtest.users import verdict
from loadtest.users.line import Line
from loadtest.users.player import VARIANTS, Player


class Friends(Player):
    """Two people and someone watching them, in one user so that one clock times every delivery."""

    weight = 4
    connections = 3

    def play(self, *lines: Line) -> None:
        host, guest, watcher = lines
        created = host.ask("create", variant=random.choice(VARIANTS), opponent="friend")
        game = guest.ask("join", invite=created["invite"])["game"]
        watcher.ask("watch", game=game)
        state = host.state(game, lambda state: state["status"] == "playing")
        while not state["outcome"]:
            mover, opponent = (guest, host) if state["turn"] else (host, guest)
            sent, seq = self.move(mover, state), state["seq"]
            for name, line in (("move to opponent", opponent), ("move to watcher", watcher)):
                with self.timed(name, since=sent):
                    state = line.state(game, lambda state, seq=seq: state["seq"] > seq)  # type: ignore[misc]
        watcher.ask("unwatch", game=game)
        for line in lines:
            line.forget(game)


class AgainstTheComputer(Player):
    weight = 3

    def play(self, *lines: Line) -> None:
        [line] = lines
        variant = random.choice(VARIANTS)
        # On a large board `hard` uses every core, which classroom.py measures.
        level = "hard" if variant == "classic" else "medium"
        created = line.ask(
            "create", variant=variant, opponent="engine", engine=level, seat="random"
        )
        self.play_out(line, created["game"])


class Seeker(Player):
    weight = 4

    def play(self, *lines: Line) -> None:
        [line] = lines
        with self.timed("time to match"):
            line.ask("seek", variants=["classic"], computer=True)
            if not line.games:
                line.next(lambda message: message["type"] == "seek_ended")
        self.play_out(line, next(iter(line.games)))


class Watcher(Player):
    """Picks a game from the lobby and watches it to its end."""

    weight = 2

    def play(self, *lines: Line) -> None:
        [line] = lines
        line.ask("watch_lobby")
        listed = line.latest["lobby"]["games"]
        line.ask("unwatch_lobby")
        if listed:
            with self.timed("watch"):
                game = line.ask("watch", game=random.choice(listed)["game"])["game"]
            line.state(game, lambda state: bool(state["outcome"]), seconds=600)
            line.ask("unwatch", game=game)
            line.forget(game)


verdict.listen()
