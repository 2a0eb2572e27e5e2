"""TV: a game for each viewer, and another when there is a better one to watch."""

from time import monotonic

from noughts.protocol import Refused, events
from noughts.server.game.clocks import ms
from noughts.server.game.model import Game
from noughts.server.jobs.exhibitions import Exhibitions
from noughts.server.jobs.tv_choice import Appeal, appeal, best, following
from noughts.server.live.cache import Cache
from noughts.server.live.spectators import Spectators
from noughts.server.session import Message, Session
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.live_games import Filter, Listed, LiveGameStore
from noughts.server.store.presence import PresenceStore

_PAGE = 40
_MOST_PAGES = 5
"""Of people's games, and as many of the others, in one search."""

_Key = tuple[str | None, str | None]
"""A channel's variant, if it has one, and the game that its viewers chose, if they did."""
_MAIN: _Key = None, None


class _Channel:
    """Viewers who are shown the same game."""

    def __init__(self, key: _Key, game: Game | None = None) -> None:
        self.key = key
        self.viewers: set[Session] = set()
        self.game = game
        self.watchers = 0
        self.worth_at = monotonic()
        """When its game was last seen to be worth watching."""


class Tv:
    def __init__(
        self,
        settings: Settings,
        store: LiveGameStore,
        presence: PresenceStore,
        exhibitions: Exhibitions,
        cache: Cache,
        spectators: Spectators,
        clock: RealmClock,
    ) -> None:
        self._linger, self._patience = settings.tv_linger, ms(settings.tv_patience)
        self._store = store
        self._presence = presence
        self._exhibitions = exhibitions
        self._cache = cache
        self._spectators = spectators
        self._clock = clock
        self._channels: dict[_Key, _Channel] = {}
        self.viewers: dict[Session, _Channel] = {}

    def add(self, session: Session, variant: str | None) -> None:
        self._tune(session, (variant, None))

    def remove(self, session: Session) -> None:
        if channel := self.viewers.pop(session, None):
            channel.viewers.remove(session)
            if session.on_tv:
                self._spectators.stop_tv(session.on_tv, [session])

    async def next(self, session: Session, current: str) -> str | None:
        """Show one viewer another game than `current`, if there is one, until that ends."""
        if (channel := self.viewers.get(session)) is None:
            raise Refused("forbidden", "Send watch_tv first.")
        if session.on_tv and session.on_tv != current:  # A repeat, or TV has just moved on.
            return session.on_tv
        variant = channel.key[0]
        game = self._first_drawable(following(await self._candidates(variant, True), current))
        if game is None and variant is None:
            game = await self._exhibitions.start_another()
        if game:
            self._tune(session, (variant, game.id), game)
        return game.id if game else None

    def switch_off(self) -> None:
        """Nobody looks any more, so what each channel last showed would only grow stale."""
        self._channels = {}

    def main_game(self) -> tuple[Game, int] | None:
        """What a viewer with no wishes would be shown, and how many watch it."""
        channel = self._channels.get(_MAIN)
        return (channel.game, channel.watchers) if channel and channel.game else None

    def is_main_watched(self) -> bool:
        return _MAIN in self._channels and bool(self._channels[_MAIN].viewers)

    async def update(self, keep_main: bool) -> None:
        """Move each channel on if it is time. `keep_main` is for `main_game` with no viewers."""
        self._channels = {
            key: channel
            for key, channel in self._channels.items()
            if channel.viewers or (keep_main and key == _MAIN)
        }
        if keep_main:
            self._channels.setdefault(_MAIN, _Channel(_MAIN))
        channels = list(self._channels.values())
        shown = await self._store.records([each.game.id for each in channels if each.game])
        latest = {record.game.id: (record.game, watchers) for record, watchers in shown}
        appeals = {game.id: worth for game, worth in await self._appeals(shown)}
        for channel in channels:
            id = channel.game.id if channel.game else ""
            channel.game, channel.watchers = latest.get(id, (channel.game, 0))
            await self._move_on(channel, appeals.get(id, Appeal.NONE))

    async def _move_on(self, channel: _Channel, worth: Appeal) -> None:
        variant, chosen = channel.key
        if worth:
            channel.worth_at = monotonic()
            if chosen or worth >= Appeal.PEOPLE:
                return
        elif channel.game and monotonic() <= channel.worth_at + self._linger:
            return  # Long enough to see the result.
        if chosen:
            for session in list(channel.viewers):
                self._tune(session, (variant, None))
            return
        # A game in progress is left only for people.
        over = max(worth, Appeal.BOTS) if worth else worth
        game = self._first_drawable(best(await self._candidates(variant), over))
        if game is None and not worth:
            if channel.viewers:
                game = await self._exhibitions.start(variant)
            else:
                channel.game = None
        if game:
            channel.game, channel.watchers, channel.worth_at = game, 0, monotonic()
            self._show(game, list(channel.viewers))

    async def _candidates(
        self, variant: str | None, everything: bool = False
    ) -> list[tuple[Game, Appeal]]:
        """Live games, best first, as far as the first page that has people who are moving."""
        found: list[tuple[Game, Appeal]] = []
        for wanted in (Filter(variant, "people"), Filter(variant, "ais")):
            for number in range(1, _MOST_PAGES + 1):
                page = await self._store.page(wanted, number, _PAGE)
                found += await self._appeals(page.games)
                if not everything and self._first_drawable(best(found, Appeal.SLOW_PEOPLE)):
                    return found
                if number * _PAGE >= page.total:
                    break
        return found

    async def _appeals(self, listed: Listed) -> list[tuple[Game, Appeal]]:
        games = [record.game for record, _ in listed]
        players = [player for game in games for player in game.players]
        present = await self._presence.present(players) if players else {}
        now = self._clock.now()
        return [
            (game, appeal(game, any(map(present.get, game.players)), now, self._patience))
            for game in games
        ]

    def _first_drawable(self, games: list[Game]) -> Game | None:
        """This server may lack the variant of another's game."""
        for game in games:
            if self._cache.position_of(game, self._cache.state(game.id)).fault is None:
                return game
        return None

    def _tune(self, session: Session, key: _Key, game: Game | None = None) -> None:
        self.remove(session)
        channel = self._channels.get(key)
        if channel is None:
            channel = self._channels[key] = _Channel(key, game)
        channel.viewers.add(session)
        self.viewers[session] = channel
        if channel.game:
            self._show(channel.game, [session])

    def _show(self, game: Game, sessions: list[Session]) -> None:
        if not sessions:
            return
        if earlier := sessions[0].on_tv:
            self._spectators.stop_tv(earlier, sessions)
        message = Message.of(events.Tv(game=game.id))
        for session in sessions:
            session.send(message)
        self._spectators.start_tv(game, sessions)
