"""A tournament, as the sum of its log's entries.

Any server appends to the log, so an entry may land after one that its writer had not seen. `apply`
therefore ignores whatever no longer makes sense, and every server comes to the same state.
"""

from msgspec.structs import replace

from noughts.protocol.events import Status
from noughts.server.tournament import entries
from noughts.server.tournament.entrant import Entrant, Letter, Pairing, Result, ResultKind
from noughts.server.tournament.standings import Standings

_LETTERS: dict[int | None, tuple[Letter, Letter]] = {0: ("W", "L"), 1: ("L", "W"), None: ("D", "D")}


class Tournament:
    def __init__(self, terms: entries.Created) -> None:
        self.terms = terms
        self.length = 1
        """How many entries have been applied."""
        self.status: Status = "waiting"
        self.started_at = 0
        self.end: entries.Ended | None = None
        self.entrants: dict[str, Entrant] = {}
        """All who ever joined."""
        self.field: dict[str, Entrant] = {}
        """Those in the standings: not removed, and not gone before they had a result."""
        self.schedule: list[Entrant] = []
        """A round robin's field at its start."""
        self.round = 0
        self.pairings: dict[Pairing, None] = {}
        """This round's that are unfinished, in their order."""
        self.playing: dict[str, tuple[Entrant, Entrant]] = {}
        """By game, its players."""
        self.results: list[Result] = []
        self.began_at = self.finished_at = 0
        """When a game last began, and one last finished."""
        self.paused_at = self.returned_at = 0
        """When someone last paused, and someone whom the server had paused last came back."""
        self._standings: Standings | None = None

    @property
    def is_arena(self) -> bool:
        return self.terms.format == "arena"

    @property
    def ends_at(self) -> int | None:
        """When an arena that has started ends."""
        length = self.terms.length
        return self.started_at + length if length and self.started_at else None

    @property
    def rounds(self) -> int | None:
        if self.terms.format != "round-robin":
            return self.terms.rounds
        count = len(self.schedule or self.field)
        return max(1, count - 1 + count % 2)

    @property
    def standings(self) -> Standings:
        if self._standings is None:
            self._standings = Standings(self.field.values(), self.is_arena)
        return self._standings

    def among(self, *states: str) -> list[Entrant]:
        """The entrants in any of these states, in the order of the standings."""
        return [row.entrant for row in self.standings.rows if row.entrant.state in states]

    def has_room_for(self, player: str) -> bool:
        if player in self.field:
            return True
        if self.schedule:
            return self.entrants.get(player) in self.schedule
        return len(self.field) < self.terms.max_entrants

    def apply(self, entry: entries.Entry) -> None:
        self.length += 1
        if self.end:
            return
        self._standings = None
        match entry:
            case entries.Began():
                self._begin(entry)
            case entries.Finished():
                self._finish(entry)
            case entries.Forfeited():
                self._forfeit(entry)
            case entries.Joined():
                self._join(entry)
            case entries.Stopped():
                self._stop(self.entrants[entry.player], entry)
            case entries.Missing() if (entrant := self.entrants[entry.player]).is_active:
                entrant.missing_since, entrant.trouble = entry.at, entry.trouble
            case entries.Renamed():
                entrant = self.entrants[entry.player]
                entrant.changes += entrant.seat.name != entry.name
                entrant.seat = replace(entrant.seat, name=entry.name, registered=entry.registered)
            case entries.Started() if self.status == "waiting":
                self.status, self.started_at = "playing", entry.at
                if self.terms.format == "round-robin":
                    self.schedule = list(self.field.values())
            case entries.Round():
                self._pair(entry)
            case entries.Ended():
                self.status, self.end = "over", entry
                self.pairings.clear()
                self.playing.clear()
                for entrant in self.entrants.values():
                    entrant.game = entrant.pairing = None

    def _join(self, entry: entries.Joined) -> None:
        id = entry.player.id
        entrant = self.entrants.get(id)
        if not self.has_room_for(id) or (entrant and entrant.state in ("active", "removed")):
            return
        if entrant:
            self.returned_at = entry.at if entrant.trouble else self.returned_at
            entrant.state, entrant.trouble, entrant.seat = "active", None, entry.player
            entrant.changes += 1
        else:
            entrant = self.entrants[id] = Entrant(entry.player, entry.at)
        self.field[id] = entrant

    def _stop(self, entrant: Entrant, entry: entries.Stopped) -> None:
        if entrant.state == "removed" or (entry.state == "paused" and not entrant.is_active):
            return
        entrant.state, entrant.trouble = entry.state, entry.trouble
        if entry.state == "paused":
            self.paused_at = entry.at
        is_counted = entrant.results or entrant.game or entrant.pairing or self.schedule
        if entry.state == "removed" or (entry.state == "left" and not is_counted):
            self.field.pop(entrant.id, None)

    def _pair(self, entry: entries.Round) -> None:
        self.round += 1
        for ids in entry.pairs:
            pairing = Pairing(self._both(ids), entry.at)
            self.pairings[pairing] = None
            for entrant in pairing.seats:
                entrant.pairing = pairing
        if entry.bye:
            entrant = self.entrants[entry.bye]
            self._record(Result(None, self.round, (entrant,), (entrant.score_bye(),), 0, "bye"))

    def _begin(self, entry: entries.Began) -> None:
        players = self._both(entry.players)
        self.playing[entry.game], self.began_at = players, entry.at
        for seat, entrant in enumerate(players):
            entrant.game, entrant.last_opponent = entry.game, players[1 - seat]
            entrant.lead, entrant.last_seat = entrant.lead + (-1 if seat else 1), seat
            entrant.trouble = None

    def _finish(self, entry: entries.Finished) -> None:
        if entry.game not in self.playing or entry.at > (self.ends_at or entry.at):
            return
        players, winner = self.playing.pop(entry.game), entry.winner
        points = self._score(players, (None, None) if entry.void else _LETTERS[winner], entry.at)
        kind: ResultKind = "void" if entry.void else "draw" if winner is None else "win"
        self._record(Result(entry.game, self.round, players, points, winner, kind))
        for seat, entrant in enumerate(players):
            if entry.idle and seat != winner:
                self._stop(entrant, entries.Stopped(entry.at, entrant.id, "paused", "idle"))
            else:
                entrant.has_taken_part = True

    def _forfeit(self, entry: entries.Forfeited) -> None:
        players, (first, second) = self._both(entry.players), entry.came
        points = self._score(players, ("W" if first else "L", "W" if second else "L"), entry.at)
        winner = 0 if first else 1 if second else None
        self._record(Result(None, self.round, players, points, winner, "forfeit"))

    def _score(
        self,
        players: tuple[Entrant, Entrant],
        letters: tuple[Letter | None, Letter | None],
        at: int,
    ) -> tuple[float, float]:
        """Count a game, and free its players for their next."""
        first, second = players
        self.finished_at, ready_at = at, at + self.terms.rest
        first.game = second.game = None
        first.ready_at = second.ready_at = ready_at
        if pairing := first.pairing:
            pairing.seats, pairing.ready_at = (second, first), ready_at
            pairing.played += 1
            if pairing.played == 2:
                del self.pairings[pairing]
                for entrant in players:
                    entrant.pairing = None
                    entrant.trouble = None if entrant.is_active else entrant.trouble
        in_arena = self.is_arena
        return first.score(second, letters[0], in_arena), second.score(first, letters[1], in_arena)

    def _record(self, result: Result) -> None:
        self.results.append(result)
        for entrant in result.players:
            entrant.results.append(result)

    def _both(self, ids: tuple[str, str]) -> tuple[Entrant, Entrant]:
        return self.entrants[ids[0]], self.entrants[ids[1]]
