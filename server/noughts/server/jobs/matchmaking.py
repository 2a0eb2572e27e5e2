"""Waiting for a rated game. Redis holds the tickets and pairs them; this node owns their timers.

A seek searches when it is made, and again only at the moment when a ticket that it saw comes into
reach. A newcomer does its own search, so waiting costs nothing however many wait.
"""

import asyncio
import itertools
import random
from dataclasses import dataclass
from functools import partial

from noughts.protocol import Refused
from noughts.protocol.events import Player
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.codes import new_code
from noughts.server.game.clocks import ms
from noughts.server.game.model import Clock, Game
from noughts.server.game.ratings import Rating
from noughts.server.game.starts import in_turn, new_game
from noughts.server.game.views import seek_ended
from noughts.server.jobs.computer_opponent import ComputerOpponent
from noughts.server.live.commit import Commits
from noughts.server.live.events import MatchBegan, SigningOut
from noughts.server.live.origins import new_origin
from noughts.server.session import Answer, Message, Session
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import NodeLeft, Rejoined, TicketDropped, TicketReleased
from noughts.server.store.script_args import Attempt, Search, Ticket, Updates
from noughts.server.store.seeks import Over, Paired, Result, SeekStore, Waiting, pool_clock

_BOTS_PATIENCE = 4
"""Bots wait this many times as long for an engine, so that people and other bots find them."""
_PAUSE_AFTER_FAULT = 1.0
_ACCEPT_ATTEMPTS = 3
_UNRATED = Rating().rating


@dataclass(slots=True, eq=False)
class _Seek:
    session: Session
    ticket: Ticket
    variants: list[str]
    clock: Clock
    computer_at: int | None
    """When the computer will do as an opponent."""
    timer: asyncio.TimerHandle | None = None


class Matchmaking:
    def __init__(
        self,
        settings: Settings,
        store: SeekStore,
        commits: Commits,
        computer: ComputerOpponent,
        clock: RealmClock,
        bus: Bus,
    ) -> None:
        self._computer_wait = settings.computer_wait
        self._widen = ms(settings.widen_time)
        self._store = store
        self._commits = commits
        self._computer = computer
        self._clock = clock
        start = new_code()
        self._ticket_ids = (f"{start}{number}" for number in itertools.count())
        self.waiting: dict[str, _Seek] = {}
        bus.subscribe(MatchBegan, self._matched)
        bus.subscribe(SigningOut, self._leave)
        bus.subscribe(TicketDropped, self._dropped)
        bus.subscribe(TicketReleased, self._released)
        # A node that has left may have paired one of these tickets and not made its game.
        bus.subscribe(NodeLeft, lambda _: self._search_all("again"))
        bus.subscribe(Rejoined, lambda _: self._search_all("renewal"))

    def seek(
        self, session: Session, variants: list[str], clock: Clock, computer: bool, answer: Answer
    ) -> None:
        player = session.player
        earlier = self.waiting.get(player.id)
        since = earlier.ticket["since"] if earlier else self._clock.now()
        ticket = Ticket(
            id=next(self._ticket_ids),
            player=player.id,
            kind=player.kind,
            clock=pool_clock(clock),
            since=since,
        )
        wait = self._computer_wait * (_BOTS_PATIENCE if player.kind == "bot" else 1)
        seek = _Seek(session, ticket, variants, clock, since + ms(wait) if computer else None)
        self._search(seek, "first", answer)

    async def cancel(self, session: Session) -> str | None:
        """End the player's seek, wherever it was made. Returns the game that it had become."""
        player = session.player.id
        return await self._store.cancel(player, None, lambda: self._end(player, None, session))

    async def accept(self, own: Player, other: str, variant: str, clock: Clock) -> str:
        """Start a game with one who waits for it, whatever the ratings. Returns its id."""
        if other == own.id:
            raise Refused("forbidden", "That is your own search. Choose someone else's.")
        # A write fails if the ticket has changed, or either has got a game. Looking again tells.
        for _ in range(_ACCEPT_ATTEMPTS):
            pair = await self._store.pair_with(own, other, variant, clock)
            if isinstance(pair, Over):
                if pair.game:
                    raise Refused(
                        "forbidden", "Finish your rated or tournament game first.", pair.game
                    )
                break
            if own.kind == "bot" and pair.other.seat.kind == "human":
                raise Refused("forbidden", "A bot may accept only another bot's search.")
            game, tickets = self._game_of(pair, clock), {other: pair.other.ticket}
            try:
                await self._commits.create_async(game, partial(_with_tickets, tickets))
                return game.id
            except Refused as refusal:
                if refusal.code not in ("stale", "forbidden"):
                    raise
        raise Refused("not_found", "That player is no longer waiting for this game.")

    def _search(self, seek: _Seek, attempt: Attempt, answer: Answer | None = None) -> None:
        computer = seek.computer_at is not None and self._clock.now() >= seek.computer_at
        search = Search(
            attempt=attempt,
            variants=seek.variants,
            unrated=_UNRATED,
            bots=computer and seek.ticket["kind"] == "human",
            widen=self._widen,
        )
        self._store.search(seek.ticket, search, partial(self._searched, seek, computer, answer))

    def _searched(self, seek: _Seek, computer: bool, answer: Answer | None, result: Result) -> None:
        """`answer` is given only with a seek's first search."""
        player = seek.ticket["player"]
        if answer:
            if isinstance(result, Over):
                result = Refused(
                    "forbidden", "Finish your rated or tournament game first.", result.game
                )
            if isinstance(result, Refused):
                answer(result)
                return
            self._end(player, None, seek.session)
            self.waiting[player] = seek
        if isinstance(result, Paired):
            self._make_game(result, seek.clock, answer)
            return
        if self.waiting.get(player) is seek:
            if isinstance(result, Waiting):
                self._wait(seek, result.retry, computer)
            elif isinstance(result, Over):
                self._end(player, result.game)
        if answer:
            answer(None)

    def _game_of(self, pair: Paired, clock: Clock) -> Game:
        own, other = pair.own, pair.other
        seats = in_turn(own.seat, other.seat, own.lead - other.lead, random.random() < 0.5)
        return new_game(new_origin(), pair.variant, "match", seats, self._clock.now(), clock)

    def _make_game(self, pair: Paired, clock: Clock, answer: Answer | None) -> None:
        game = self._game_of(pair, clock)
        tickets = {pair.own.seat.id: pair.own.ticket, pair.other.seat.id: pair.other.ticket}

        def made(refusal: Refused | None) -> None:
            if refusal:
                # Usually one of the two has cancelled meanwhile, and the other goes on seeking.
                pause = 0 if refusal.code == "stale" else _PAUSE_AFTER_FAULT
                for ticket in tickets.items():
                    asyncio.get_running_loop().call_later(pause, self._store.release, *ticket)
            if answer:
                answer(None)

        self._commits.create(game, made, partial(_with_tickets, tickets))

    def _wait(self, seek: _Seek, retry: int | None, computer: bool) -> None:
        if computer:
            self._computer.offer(seek.ticket, seek.variants, seek.clock)
        if seek.timer:
            seek.timer.cancel()
        if times := [at for at in (retry, None if computer else seek.computer_at) if at]:
            delay = self._clock.seconds_until(min(times)) + 0.002
            seek.timer = asyncio.get_running_loop().call_later(delay, self._search, seek, "again")

    def _search_all(self, attempt: Attempt) -> None:
        for seek in list(self.waiting.values()):
            self._search(seek, attempt)

    def _matched(self, event: MatchBegan) -> None:
        if seek := self.waiting.get(event.player):
            metrics.queue_waits.append(max(0, self._clock.now() - seek.ticket["since"]) / 1000)
            self._end(event.player, event.game)
            if event.began < seek.ticket["since"]:  # A game that was set aside has come back.
                self._store.cancel(event.player, seek.ticket["id"])

    def _leave(self, event: SigningOut) -> None:
        """A ticket dies with its connection."""
        player = event.session.player_id
        seek = self.waiting.get(player)
        if seek and seek.session is event.session:
            self._end(player, None, seek.session)
            self._store.cancel(player, seek.ticket["id"])

    def _dropped(self, event: TicketDropped) -> None:
        if self._seek_of(event):
            self._end(event.player, None)

    def _released(self, event: TicketReleased) -> None:
        if seek := self._seek_of(event):
            self._search(seek, "again")

    def _seek_of(self, event: TicketDropped | TicketReleased) -> _Seek | None:
        seek = self.waiting.get(event.player)
        return seek if seek and seek.ticket["id"] == event.ticket else None

    def _end(self, player: str, game: str | None, by: Session | None = None) -> None:
        """Forget a player's seek, and tell its connection, unless that is what ended it."""
        if seek := self.waiting.pop(player, None):
            if seek.timer:
                seek.timer.cancel()
            if seek.session is not by:
                seek.session.send(Message(seek_ended(game)))


def _with_tickets(tickets: dict[str, str], game: Game) -> Updates:
    return {"tickets": tickets}
