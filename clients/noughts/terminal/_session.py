"""Being connected to one server, under the identity saved for it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, Self

from noughts.protocol import NoughtsError, Refused, events, replies
from noughts.sdk import ConnectionLost, Game, Tournament, connect
from noughts.terminal._address import Link, Venue
from noughts.terminal._arrivals import Arrivals, Timed
from noughts.terminal._catalog import Catalog
from noughts.terminal._following import Reached, follow
from noughts.terminal._identity import Identity
from noughts.terminal._plain import PLAIN_CODEC
from noughts.terminal._signing_in import SigningIn
from noughts.terminal._words import Telling, own_seat


def is_on_the_clock(game: Game) -> bool:
    """Whether it is your own game, timed, and being played."""
    return game.seat is not None and game.state.status == "playing" and bool(game.state.clock)


class Session(SigningIn):
    """Get one from `Session.open`, and close it."""

    plugins: Catalog

    def __init__(
        self, venue: Venue, identity: Identity | None, name: str | None, bot: bool, patience: float
    ) -> None:
        super().__init__(identity, name, bot)
        self.venue = venue
        self.alone = True
        """No other program on this computer is signed in as the same player."""
        self._patience = patience
        self._stack = AsyncExitStack()
        self._arrivals = Arrivals()

    @classmethod
    async def open(
        cls,
        venue: Venue,
        identity: Identity | None,
        *,
        needs_player: bool = True,
        name: str | None = None,
        bot: bool = False,
        patience: float = 60,
    ) -> Self:
        """Sign in as `identity`. Unless it `needs_player`, no guest is made in place of that."""
        session = cls(venue, identity, name, bot, patience)
        async with session._opening():
            if identity:
                session.alone = session._stack.enter_context(identity.claim())
            await session._resume()
            if needs_player:
                await session._become_guest()
        return session

    async def switch(
        self, *, code: str | None = None, name: str | None = None, password: str | None = None
    ) -> Self:
        """A session as another player, who is saved in place of this one. Close this one next."""
        other = type(self)(self.venue, self.identity, self._name, self._bot, self._patience)
        other.alone = self.alone
        async with other._opening():
            await other._sign_in(code=code, name=name, password=password)
            if self._bot and (player := other.client.player).kind != "bot":
                await other.client.sign_out()
                text = f"{player.name} is a person's account, and a bot cannot play as a person."
                raise Refused("forbidden", text)
            other.save()
        if self.is_account:
            with suppress(NoughtsError):  # Its token is no longer saved in any case.
                await self.client.sign_out()
        return other

    async def close(self) -> None:
        await self._stack.aclose()

    async def _connect(self, **options: Any) -> None:
        opening = connect(self.venue.url, codec=PLAIN_CODEC, patience=self._patience, **options)
        self.client = await self._stack.enter_async_context(opening)
        self._is_open = True

    @asynccontextmanager
    async def _opening(self) -> AsyncIterator[None]:
        """Let the body sign in, connect with no player if it does not, and read the catalogue."""
        try:
            yield
            if not self._is_open:
                await self._connect(anonymous=True)
            self._arrivals = Arrivals()
            self.plugins = Catalog(self.client)
            await self.plugins.read()
        except BaseException as error:
            await self.close()
            if isinstance(error, ValueError | KeyError | TypeError):
                text = f"{self.venue.site} does not answer as Noughts does."
                raise ConnectionLost(text) from None
            raise

    @property
    def catalog(self) -> replies.Catalog:
        return self.plugins.listed

    @property
    def shared_site(self) -> str:
        """Where links for other people start."""
        return (self.venue.is_local and self.catalog.address) or self.venue.site

    async def follow(self, link: Link, *, watching: bool = False) -> Game | Reached | str:
        """Where a link leads on this server: a game, a tournament, or the name of a page."""
        if not link.code:
            return link.view
        if not watching and link.view != "game":
            await self.need_player()
        return await self.with_player(partial(follow, self.client, link, watching))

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
        return Telling(state, variant, own_seat(state, self.me))

    def variant(self, name: str) -> replies.VariantInfo:
        return self.plugins.variant(name)

    def note_arrival(self, event: events.Model) -> None:
        self._arrivals.note(event)
        if isinstance(event, events.Renamed) and self.identity:
            # Another program may have saved another player since, who is then left in place.
            with suppress(NoughtsError):
                if self.identity.tokens()[:1] == [self.client.token]:
                    self.save()

    def age(self, held: Game | Tournament | Timed) -> float:
        """Seconds since its state arrived, which its clocks have yet to lose."""
        return self._arrivals.age(held.state if isinstance(held, Game | Tournament) else held)

    def entrant(self, tournament: str) -> events.Entrant | None:
        """Your place in a tournament, also once it is over or you have left."""
        entries = (entry.state for entry in self.client.entries if entry.id == tournament)
        return next(entries, None) or self._arrivals.latest(events.Entrant, tournament)

    def challenge(self, game: str) -> events.Challenge | None:
        return self._arrivals.latest(events.Challenge, game)
