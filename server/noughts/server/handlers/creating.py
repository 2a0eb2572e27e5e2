"""The command that starts a game: by invite, by challenge, against an engine or on one screen."""

import random

from msgspec.structs import replace

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Mode
from noughts.server.catalog import Catalog
from noughts.server.codes import new_code
from noughts.server.game import starts
from noughts.server.game.clocks import USUAL_CLOCK, new_clock
from noughts.server.game.model import ENGINE_PREFIX, Challenge, Game, Seat
from noughts.server.handlers.games import opened
from noughts.server.live.commit import Commits
from noughts.server.live.origins import new_origin
from noughts.server.session import Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.stats import StatsStore


class CreateCommand:
    def __init__(
        self, commits: Commits, stats: StatsStore, catalog: Catalog, clock: RealmClock
    ) -> None:
        self._commits = commits
        self._stats = stats
        self._catalog = catalog
        self._clock = clock

    async def create(self, session: Session, command: commands.Create) -> replies.Opened:
        own = starts.seat_for(session.player.public())
        await self._catalog.catch_up()
        variant = self._catalog.variant(command.variant)
        mode, other = await self._opponent(command, own, variant)
        seat = random.randrange(2) if command.seat == "random" else command.seat
        clock = new_clock(command.clock) if command.clock else None
        if command.rated:
            if command.private or mode == "self":
                raise Refused("bad_message", "A rated game is public, and has two players.")
            mode, clock = "match", clock or USUAL_CLOCK
            seat = await self._rated_seat(own, other, variant)
        # A person or a bot takes their seat by accepting. An engine always accepts.
        seated = other if other and (other is own or other.kind == "engine") else None
        game = starts.new_game(
            new_origin(),
            variant,
            mode,
            (seated, own) if seat else (own, seated),
            self._clock.now(),
            clock=clock,
            private=command.private,
            invite=None if seated else new_code(12),
        )
        if other and (command.player or command.rated):
            challenge = Challenge(other, 1 - seat, "accepted" if seated else "open")
            game = replace(game, challenge=challenge)
        if command.rated:
            game = replace(game, direct=True)
        return opened(await self._store(game), own.id)

    async def _opponent(
        self, command: commands.Create, own: Seat, variant: str
    ) -> tuple[Mode, Seat | None]:
        """The game's mode if it is not rated, and who the other player is, if that is known."""
        engine = command.engine
        if command.player is None:
            if command.opponent is None:
                raise Refused("bad_message", "Bad create: `opponent` is missing.")
            if command.opponent != "engine":
                return command.opponent, own if command.opponent == "self" else None
        elif (id := self._catalog.player_id(command.player)).startswith(ENGINE_PREFIX):
            engine = id.removeprefix(ENGINE_PREFIX)
        elif id == own.id or command.opponent == "self":
            raise Refused("forbidden", "You cannot challenge yourself.")
        else:
            return "friend", await self._challenged(id)
        return "engine", self._catalog.engine_seat(self._catalog.engine(engine, variant))

    async def _challenged(self, id: str) -> Seat:
        [profile] = await self._stats.profiles([id])
        if profile.player is None:
            raise Refused("not_found", "There is no such player.")
        if not profile.takes_challenges:
            raise Refused("forbidden", f"{profile.player.name} has turned challenges off.")
        return starts.seat_for(profile.player)

    async def _rated_seat(self, own: Seat, other: Seat | None, variant: str) -> int:
        """The first seat is worth rating points, so nobody may choose it."""
        players = [seat.id for seat in (own, other) if seat and seat.kind != "engine"]
        mine, *theirs = (each.leads.get(variant, 0) for each in await self._stats.profiles(players))
        lead = mine - sum(theirs)
        return int(lead > 0) if lead else random.randrange(2)

    async def _store(self, game: Game) -> Game:
        """Returns the earlier game instead, if the same challenge is already open."""
        try:
            await self._commits.create_async(game)
        except Refused as refusal:
            earlier = refusal.game and (await self._commits.load(refusal.game)).game
            if not earlier or _terms(earlier) != _terms(game):
                raise
            return earlier
        return game


def _terms(game: Game) -> object:
    return game.variant, game.mode, game.private, game.clock
