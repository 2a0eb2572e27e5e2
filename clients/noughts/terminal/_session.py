"""Being signed in to one server, under the identity saved for it."""

from contextlib import AsyncExitStack
from typing import Any, Self

from noughts.protocol import Refused, events, replies
from noughts.sdk import Client, ConnectionLost, Game, Tournament, connect
from noughts.terminal._address import Link, Venue
from noughts.terminal._arrivals import Arrivals, Timed
from noughts.terminal._catalog import Catalog
from noughts.terminal._following import Reached, follow
from noughts.terminal._identity import Identity
from noughts.terminal._plain import PLAIN_CODEC
from noughts.terminal._words import Telling, own_seat


def is_on_the_clock(game: Game) -> bool:
    """Whether it is your own game, timed, and being played."""
    return game.seat is not None and game.state.status == "playing" and bool(game.state.clock)


class Session:
    """Get one from `Session.open`, and close it."""

    client: Client
    plugins: Catalog

    def __init__(self, venue: Venue, identity: Identity | None) -> None:
        self.venue = venue
        self.identity = identity
        self.alone = True
        """No other program on this computer is signed in as the same player."""
        self.forgotten = False
        """The server did not know the saved identity, so this is a new one."""
        self._stack = AsyncExitStack()
        self._arrivals = Arrivals()

    @classmethod
    async def open(
        cls, venue: Venue, identity: Identity | None, *, code: str | None = None, **options: Any
    ) -> Self:
        """Sign in as `identity`, or by a transfer `code`. With no identity, nothing is saved."""
        session = cls(venue, identity)
        try:
            await session._sign_in(code, options)
        except BaseException as error:
            await session.close()
            if isinstance(error, ValueError | KeyError | TypeError):
                raise ConnectionLost(f"{venue.site} does not answer as Noughts does.") from None
            raise
        return session

    async def close(self) -> None:
        await self._stack.aclose()

    async def _sign_in(self, code: str | None, options: dict[str, Any]) -> None:
        saved = self.identity.tokens() if self.identity else []
        if self.identity:
            self.alone = self._stack.enter_context(self.identity.claim())
        for token in [None] if code else [*saved, None]:
            opening = connect(self.venue.url, token=token, code=code, codec=PLAIN_CODEC, **options)
            try:
                self.client = await self._stack.enter_async_context(opening)
                break
            except Refused as refusal:
                if token is None or refusal.code != "bad_token":
                    raise
        self._arrivals = Arrivals()
        self.forgotten = bool(saved) and not token and not code
        if self.identity:
            self.identity.remember(self.client.token)
        self.plugins = Catalog(self.client)
        await self.plugins.read()

    @property
    def catalog(self) -> replies.Catalog:
        return self.plugins.listed

    @property
    def shared_site(self) -> str:
        """Where links for other people start."""
        return (self.venue.is_local and self.catalog.address) or self.venue.site

    async def follow(self, link: Link, *, watching: bool = False) -> Game | Reached | str:
        """Where a link leads on this server: a game, a tournament, or the name of a page."""
        return await follow(self.client, link, watching) if link.code else link.view

    async def accept_seek(self, seeker: events.Seeker, variant: str) -> Game:
        """The new game, or the rated game that is already under way."""
        try:
            return await self.client.accept_seek(seeker, variant)
        except Refused as refusal:
            if not refusal.game:
                raise
            return await self.client.watch(refusal.game)

    def unfinished(self) -> list[Game]:
        """The games to resume, most pressing first."""
        games = [game for game in reversed(self.by_last_move()) if game.state.rows]
        return sorted(games, key=lambda game: (not is_on_the_clock(game), not game.my_turn))

    def by_last_move(self) -> list[Game]:
        """The unfinished games, from the one that was left longest ago."""
        return sorted(self.client.games, key=lambda game: self._arrivals.time(game.state))

    def telling(self, state: events.Game) -> Telling:
        variant = self.plugins.variant_of(state)
        return Telling(state, variant, own_seat(state, self.client.player.id))

    def variant(self, name: str) -> replies.VariantInfo:
        return self.plugins.variant(name)

    def note_arrival(self, event: events.Model) -> None:
        self._arrivals.note(event)

    def age(self, held: Game | Tournament | Timed) -> float:
        """Seconds since its state arrived, which its clocks have yet to lose."""
        return self._arrivals.age(held.state if isinstance(held, Game | Tournament) else held)

    def entrant(self, tournament: str) -> events.Entrant | None:
        """Your place in a tournament, also once it is over or you have left."""
        entries = (entry.state for entry in self.client.entries if entry.id == tournament)
        return next(entries, None) or self._arrivals.latest(events.Entrant, tournament)

    def challenge(self, game: str) -> events.Challenge | None:
        return self._arrivals.latest(events.Challenge, game)
