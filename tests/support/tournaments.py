"""Tournaments for the tests of pure code, run by the real planner with no Redis and no waiting."""

import itertools

from msgspec.structs import replace

from noughts.protocol import commands
from noughts.server.game.model import Seat
from noughts.server.tournament import entries, steps
from noughts.server.tournament.state import Tournament
from noughts.server.tournament.terms import new_terms

WAIT, LIFETIME = 10_000, 7 * 86_400_000
TEACHER = Seat("teacher", "Teacher", "human")


class Contest:
    """Players are named by their ids. `trouble` says who is absent or busy."""

    def __init__(self, format, players=(), start=True, **fields):
        self.now, self.trouble, self.log = 1000, {}, []
        self._games = itertools.count()
        command = commands.CreateTournament(
            name="Cup", format=format, variant="classic", **{"rest": 0} | fields
        )
        terms = new_terms(command, "classic", TEACHER, 0, ("id", "invite"), self.now, 0, 2000)
        self.state = Tournament(replace(terms, created=1))
        for player in players:
            self.join(player)
        if start:
            self.add(entries.Started(self.now))

    def __getitem__(self, player):
        return self.state.entrants[player]

    def add(self, entry):
        self.log.append(entry)
        self.state.apply(entry)

    def join(self, player, kind="human"):
        self.add(entries.Joined(self.now, Seat(player, player, kind)))

    def stop(self, player, state):
        self.add(entries.Stopped(self.now, player, state))

    def begin(self, first, second):
        game = f"g{next(self._games)}"
        self.add(entries.Began(self.now, game, (first, second)))
        return game

    def finish(self, game, winner, **fields):
        self.add(entries.Finished(self.now, game, winner, **fields))

    def play(self, first, second, winner):
        self.finish(self.begin(first, second), winner)

    def settle(self):
        """Take steps until there is nothing more to do now, and return when there next may be."""
        while not self.state.end:
            where = {e.id: self.trouble.get(e.id) for e in steps.needed(self.state, self.now)}
            step = steps.Planner(self.state, where, self.now, self.now / 1000, WAIT).plan(LIFETIME)
            for entry in step.entries:
                self.add(entry)
            for first, second in step.games:
                assert first.game is second.game is None
                assert first.is_active and second.is_active
                self.begin(first.id, second.id)
            if not (step.entries or step.games):
                assert step.due > self.now
                return step.due
        return None

    def wait(self, time):
        """Let time pass, with a step whenever one is due."""
        until = self.now + time
        while (due := self.settle()) and due <= until:
            self.now = due
        self.now = until

    @property
    def playing(self):
        """By game, its players."""
        return {game: (a.id, b.id) for game, (a, b) in self.state.playing.items()}

    @property
    def ranking(self):
        return [(row.rank, row.entrant.id) for row in self.state.standings.rows]

    @property
    def rounds(self):
        return [entry for entry in self.log if isinstance(entry, entries.Round)]

    def finish_all(self, winner=0):
        for game in self.playing:
            self.finish(game, winner)
