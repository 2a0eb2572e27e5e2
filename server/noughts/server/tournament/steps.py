"""What a tournament does next by itself: start, pair, wait for the absent, forfeit and end."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from noughts.server.tournament import entries, pairing
from noughts.server.tournament.entrant import Entrant, Pairing
from noughts.server.tournament.holds import held_until
from noughts.server.tournament.state import Tournament

MOST_GAMES = 100_000
LONGEST_STEP = 5000
"""A tournament that is being played is looked at at least this often."""

_WAVE = 400
"""An arena pairs at most this often, so that there are several free players to choose among."""
_LOOK_AGAIN = 400
_FOR_THE_BUSY, _FOR_A_PAIRING = 3, 6
"""How long it waits for a player in another game, and for both of a pairing to be there at once.
Each is a multiple of the wait for an absent player."""

Whereabouts = Mapping[str, Literal["absent", "busy"] | None]
"""By player: what keeps them from a game, if anything does."""


@dataclass(slots=True)
class Step:
    due: int
    """When to look again, if nothing happens before."""
    entries: list["entries.Entry"] = field(default_factory=list)
    games: list[pairing.Pair] = field(default_factory=list)
    """To be created."""

    def look_by(self, time: int) -> None:
        self.due = min(self.due, time)


def needed(tournament: Tournament, now: int) -> list[Entrant]:
    """Those whose whereabouts the next step depends on."""
    if tournament.status != "playing":
        return []
    if tournament.is_arena:
        found = [e for e in tournament.field.values() if e.is_active and e.ready_at <= now]
    else:
        found = [e for pair in tournament.pairings if pair.ready_at <= now for e in pair.seats]
    return [entrant for entrant in found if not entrant.game] + _paused_engines(tournament)


def withdrawn(tournament: Tournament) -> list[tuple[str, Entrant]]:
    """The games in progress whose player has left or been removed, each with that player."""
    return [
        (game, entrant)
        for game, players in tournament.playing.items()
        for entrant in players
        if entrant.state in ("left", "removed")
    ]


class Planner:
    """Works out one step."""

    def __init__(
        self, tournament: Tournament, where: Whereabouts, now: int, unix: float, wait: int
    ) -> None:
        """`wait` is how long an absent player is waited for."""
        self._tournament = tournament
        self._where = where
        self._now = now
        self._unix = unix
        self._wait = wait
        self._step = Step(now + LONGEST_STEP)

    def plan(self, lifetime: int) -> Step:
        """`lifetime` is the longest that a tournament waits for its start, and that it lasts."""
        tournament, terms = self._tournament, self._tournament.terms
        until_start = round(1000 * max(0, (terms.starts or 0) - terms.created))
        expires = (tournament.started_at or terms.at + until_start) + lifetime
        if self._now >= expires or len(tournament.results) >= MOST_GAMES:
            self._end("limit")
        elif tournament.status == "waiting":
            self._await_start(expires)
        elif tournament.ends_at:
            self._run_arena(tournament.ends_at)
        elif tournament.pairings:
            for each in tournament.pairings:
                self._run_pairing(each)
        else:
            self._next_round()
        for engine in _paused_engines(tournament):
            if self._where.get(engine.id, "absent") is None:
                self._step.entries.append(entries.Joined(self._now, engine.seat))
        return self._step

    def _await_start(self, expires: int) -> None:
        starts = self._tournament.terms.starts
        if starts is not None and starts > self._unix:
            self._step.look_by(self._now + round(1000 * (starts - self._unix)))
        elif starts is not None and can_start(self._tournament):
            self._step.entries.append(entries.Started(self._now))
        else:
            self._step.due = expires

    def _run_arena(self, ends_at: int) -> None:
        tournament, now, step = self._tournament, self._now, self._step
        if now >= ends_at:
            self._end("finished")
            return
        step.look_by(ends_at)
        if now < tournament.began_at + _WAVE:
            step.look_by(tournament.began_at + _WAVE)
            return
        active = tournament.among("active")
        free = []
        for entrant in active:
            if entrant.game:
                continue
            if entrant.ready_at > now:
                step.look_by(entrant.ready_at)
            elif self._is_here(entrant):
                free.append(entrant)
        others_will_come = sum(entrant.trouble is None for entrant in active) > len(free)

        def may_repeat(entrant: Entrant) -> bool:
            return not others_will_come or now >= entrant.ready_at + self._wait

        step.games = pairing.arena(free, may_repeat)
        if len(free) > 2 * len(step.games):
            step.look_by(now + _LOOK_AGAIN)

    def _run_pairing(self, each: Pairing) -> None:
        first, second = each.seats
        active = [entrant for entrant in each.seats if entrant.is_active]
        if first.game:
            return
        if len(active) == 1 and self._where.get(active[0].id) == "absent":
            self._is_here(active[0], each)  # To win by forfeit, they have to come.
        elif len(active) < 2:
            came = first.is_active, second.is_active
            self._step.entries.append(entries.Forfeited(self._now, (first.id, second.id), came))
        elif each.ready_at > self._now:
            self._step.look_by(each.ready_at)
        else:
            here = [self._is_here(entrant, each) for entrant in each.seats]
            if all(here):
                self._step.games.append(each.seats)

    def _is_here(self, entrant: Entrant, waiting: Pairing | None = None) -> bool:
        """Also keeps count of how long they have not been, and pauses them if that is too long.

        In an arena no pairing is `waiting`, so they may stay in another game.
        """
        if entrant.id not in self._where:  # They have become due since the others were looked for.
            self._step.look_by(self._now)
            return False
        trouble, now = self._where[entrant.id], self._now
        until = entrant.missing_since + self._wait * (_FOR_THE_BUSY if trouble == "busy" else 1)
        if waiting:
            until = min(until, waiting.ready_at + self._wait * _FOR_A_PAIRING)
        if trouble != entrant.trouble:
            self._step.entries.append(entries.Missing(now, entrant.id, trouble))
        elif trouble and (waiting or trouble == "absent") and now >= until:
            self._step.entries.append(entries.Stopped(now, entrant.id, "paused", trouble))
        if trouble:
            self._step.look_by(now + _LOOK_AGAIN)
        return trouble is None

    def _next_round(self) -> None:
        tournament, now = self._tournament, self._now
        left = (tournament.rounds or 0) - tournament.round
        ready_at = tournament.finished_at + tournament.terms.rest if tournament.round else now
        if left <= 0:
            self._end("finished")
        elif now < ready_at:
            self._step.look_by(ready_at)
        elif len(tournament.schedule) > 1:
            if not self._is_held(can_play=len(tournament.among("active")) >= 2):
                pairs = pairing.round_robin(tournament.schedule, tournament.round + 1)
                self._add_round(pairs, None)
        else:
            self._next_swiss_round(left)

    def _next_swiss_round(self, left: int) -> None:
        active, everyone = (
            self._tournament.among("active"),
            self._tournament.among("active", "paused"),
        )
        paired = pairing.swiss(active, left)
        if paired is None and pairing.swiss(everyone, 1) is None:
            self._end("no_pairings" if len(everyone) >= 2 else "deserted")
        elif self._is_held(can_play=paired is not None):
            return
        elif paired:
            self._add_round(*paired)
        else:
            self._end("deserted")

    def _is_held(self, can_play: bool) -> bool:
        until = held_until(self._tournament, can_play, self._wait)
        if self._now < until:
            self._step.look_by(until)
        return self._now < until

    def _add_round(self, pairs: list[pairing.Pair], bye: Entrant | None) -> None:
        ids = tuple((first.id, second.id) for first, second in pairs)
        self._step.entries.append(entries.Round(self._now, ids, bye.id if bye else None))

    def _end(self, ending: entries.Ending) -> None:
        self._step.entries.append(entries.Ended(self._now, ending, int(self._unix)))


def can_start(tournament: Tournament) -> bool:
    return tournament.is_arena or len(tournament.field) >= 2


def _paused_engines(tournament: Tournament) -> list[Entrant]:
    """An engine cannot ask to go on, so it does as soon as it is installed again."""
    field = tournament.field.values()
    return [e for e in field if e.state == "paused" and e.seat.kind == "engine"]
