"""Runs the steps of the realm's tournaments, whichever this node gets to first."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.catalog import Catalog
from noughts.server.game import endings
from noughts.server.game.change import Change, GameEnded
from noughts.server.game.checks import occupies_players
from noughts.server.game.clocks import ms
from noughts.server.game.model import ENGINE_PREFIX, Clock, Game
from noughts.server.game.starts import new_game
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.live.origins import new_origin
from noughts.server.live.tournaments import Tournaments
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.records import pack_entry
from noughts.server.store.script_args import Updates
from noughts.server.store.tournaments import Lease, TournamentStore
from noughts.server.tasks import Tasks
from noughts.server.tournament import entries, steps
from noughts.server.tournament.entrant import Entrant
from noughts.server.tournament.pairing import Pair
from noughts.server.tournament.state import Tournament

_HEARTBEAT = 0.5
_CLOSEST = 0.005
_RETRY_MS = 400
_GAMES_AT_ONCE = 50
"""Created together. Other games' moves go between one such group and the next."""


class TournamentSteps:
    def __init__(
        self,
        settings: Settings,
        store: TournamentStore,
        tournaments: Tournaments,
        commits: Commits,
        catalog: Catalog,
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        self._store = store
        self._tournaments = tournaments
        self._commits = commits
        self._catalog = catalog
        self._clock = clock
        self._tasks = tasks
        self._wait = ms(settings.tournament_wait)
        self._quiet = ms(settings.quiet_time)
        self._lifetime = ms(settings.idle_expiry)
        self._seat_cost = 0 if settings.no_rate_limits else 30_000 / settings.games_per_minute
        self._sooner = asyncio.Event()
        self._period = 0
        self._checked: set[str] = set()
        """The tournaments whose games have been looked for in this period."""
        bus.subscribe(GameEnded, lambda event: self.wake() if event.game.tournament else None)

    def wake(self) -> None:
        """Something has been appended to a log, so a step may be due sooner than was known."""
        self._sooner.set()

    async def run(self) -> None:
        while True:
            self._sooner.clear()
            wait = _HEARTBEAT
            with suppress(Refused):
                leases, soonest = await self._store.take_steps()
                for lease in leases:
                    self._tasks.spawn(self._step(lease))
                if soonest is not None:
                    wait = min(wait, self._clock.seconds_until(soonest))
            self._tournaments.forget_unused()
            await asyncio.sleep(_CLOSEST)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._sooner.wait()

    async def _step(self, lease: Lease) -> None:
        """If this is refused, the lease runs out and some node tries again."""
        try:
            tournament = await self._tournaments.read(lease.tournament)
        except Refused:
            await self._store.drop_if_gone(lease.tournament)
            raise
        if tournament.end:
            return
        for game, entrant in steps.withdrawn(tournament):
            self._tasks.spawn(self._commits.change_async(game, partial(_withdraw, entrant)))
        lost = await self._lost_games(tournament)
        where = await self._whereabouts(tournament)
        now = self._clock.now()
        step = steps.Planner(tournament, where, now, time.time(), self._wait).plan(self._lifetime)
        if added := [*lost, *step.entries]:
            await self._tournaments.append(tournament, added, lease)
            step.look_by(now)
        for start in range(0, len(step.games), _GAMES_AT_ONCE):
            group = step.games[start : start + _GAMES_AT_ONCE]
            await asyncio.gather(*(self._create(tournament, pair, lease) for pair in group))
            step.look_by(now + _RETRY_MS)
        await self._store.end_step(lease, step.due)
        self.wake()

    async def _lost_games(self, tournament: Tournament) -> list[entries.Entry]:
        """A game whose record is damaged or deleted never ends, and must not hold up the rest."""
        id, now = tournament.terms.id, self._clock.now()
        if (period := now // steps.LONGEST_STEP) != self._period:
            self._period, self._checked = period, set()
        if not tournament.playing or id in self._checked:
            return []
        self._checked.add(id)
        lost = await self._store.lost_games(list(tournament.playing))
        return [entries.Finished(now, game, None, void=True) for game in lost]

    async def _whereabouts(self, tournament: Tournament) -> steps.Whereabouts:
        needed = steps.needed(tournament, self._clock.now())
        players = [entrant.id for entrant in needed if entrant.seat.kind != "engine"]
        games = await self._store.whereabouts(players) if players else {}
        installed = self._catalog.engines_for(tournament.terms.variant)
        games |= {ENGINE_PREFIX + engine: [] for engine in installed}
        return {entrant.id: self._trouble(games.get(entrant.id)) for entrant in needed}

    def _trouble(self, games: list[Game] | None) -> Literal["absent", "busy"] | None:
        if games is None:
            return "absent"
        now = self._clock.now()
        return "busy" if any(occupies_players(game, now, self._quiet) for game in games) else None

    async def _create(self, tournament: Tournament, pair: Pair, lease: Lease) -> None:
        """If this is refused, the next step finds out why, or another node has the variant."""
        terms, now, ids = tournament.terms, self._clock.now(), (pair[0].id, pair[1].id)
        mode: Literal["match", "friend"] = "match" if terms.rated else "friend"
        seats, clock = (pair[0].seat, pair[1].seat), Clock.new(terms.initial, terms.increment)
        game = new_game(new_origin(), terms.variant, mode, seats, now, clock, terms.private)
        began = pack_entry(entries.Began(now, game.id, ids))
        updates: Updates = {"seating": (terms.id, lease.number, ids, began)}
        if self._seat_cost:
            updates["seat_cost"] = self._seat_cost
        with suppress(Refused):
            await self._commits.create_async(replace(game, tournament=terms.id), lambda _: updates)


def _withdraw(entrant: Entrant, state: State, now: int) -> Change:
    """An organiser must not be able to cost anyone rating, so a removal leaves it uncounted."""
    game = state.game
    if entrant.state == "removed" and not game.end:
        game = replace(game, counted=False)
    return endings.resign(game, entrant.id, now)
