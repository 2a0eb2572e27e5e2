"""A class plays the computer: locust -f loadtest/classroom.py -H ws://127.0.0.1:8000/ws

Run it from the project's folder, against a server started with --no-rate-limits.
"""

import random

from loadtest.users import verdict
from loadtest.users.line import Line, Message
from loadtest.users.player import Player
from noughts.ai import medium
from noughts.rules import Context, Move


class _AgainstHard(Player):
    """Times each reply, from sending a move to seeing the computer's."""

    abstract = True
    variants: tuple[str, ...]
    reply: str

    def play(self, *lines: Line) -> None:
        [line] = lines
        variant = random.choice(self.variants)
        game = line.ask("create", variant=variant, opponent="engine", engine="hard")["game"]
        state = line.state(game, bool)
        while not state["outcome"]:
            sent, seq = self.move(line, state), state["seq"]
            with self.timed(self.reply, since=sent):
                state = line.state(game, lambda s, seq=seq: s["outcome"] or s["seq"] > seq + 1, 60)  # type: ignore[misc]
        line.forget(game)

    def choose(self, line: Line, state: Message) -> Move:
        """Random moves would lose at once, and leave the computer little to think about."""
        return medium(line.board(state["game"]), Context(random.Random(), 1))


class OnALargeBoard(_AgainstHard):
    variants, reply = ("four-in-a-row", "ultimate", "gomoku"), "reply on a large board"


class InClassic(_AgainstHard):
    """One person beside the class, whose replies should take only the server's pause."""

    fixed_count = 1
    variants, reply = ("classic",), "reply in classic"


verdict.listen()
