"""The variants and engines on offer, as clients name and see them."""

import asyncio
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from noughts.plugins import PluginError
from noughts.plugins._for_server import Served, key_of
from noughts.protocol import Refused, replies
from noughts.rules._progress import move_limit
from noughts.server.bus import Bus
from noughts.server.codes import read_code, unlink
from noughts.server.game.model import ENGINE_PREFIX, Game, Seat
from noughts.server.game.positions import Position, Positions

_LOOK_EVERY = 0.25
_LONGEST_CATCH_UP = 2.0


class CatalogChanged(Struct, frozen=True):
    """A plugin has been added to the plugin folder, saved anew or removed."""


class Catalog:
    def __init__(self, plugins: Served, positions: Positions, wait: float, bus: Bus) -> None:
        """`wait` is the seconds until a seek may get a computer."""
        self._plugins = plugins
        self._positions = positions
        self._bus = bus
        self._computer_wait = wait
        self.listing = self._list()
        self._changed = asyncio.Event()

    async def follow_folder(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if await self._plugins.refresh():
                self.listing = self._list()
                self._bus.publish(CatalogChanged())
                self._changed.set()
                self._changed.clear()

    async def catch_up(self) -> None:
        """Wait a moment for a change that another process may already have shown to a client."""
        if self._plugins.is_behind():
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_CATCH_UP):
                    await self._changed.wait()

    def variant(self, typed: str) -> str:
        """The registered name of the variant that a client means."""
        offered = self._plugins.offered
        if typed in offered.variants:
            return typed
        try:
            return offered.variant(typed).name
        except PluginError:
            raise _unknown("variant", typed, list(offered.variants)) from None

    def playable_variant(self, typed: str) -> str:
        """`variant`, refused if its rules fail before the first move."""
        name = self.variant(typed)
        self._positions.start(key_of(self._plugins.variant(name))).require_sound()
        return name

    def engine(self, typed: str | None, variant: str) -> str:
        """The registered name of an engine that plays `variant`."""
        choices = self.engines_for(variant)
        if typed is None:
            raise Refused("bad_message", f"Name the `engine` to play: {', '.join(choices)}.")
        try:
            name = self._plugins.offered.engine(typed).name
        except PluginError:
            raise _unknown("engine", typed, choices) from None
        if name not in choices:
            raise Refused(
                "not_found", f"{name} does not play {variant}. These do: {', '.join(choices)}."
            )
        return name

    def engines_for(self, variant: str) -> list[str]:
        return [engine.name for engine in self.listing.engines if variant in engine.variants]

    def engine_seat(self, name: str) -> Seat:
        plugin = self._plugins.latest.engines.get(name)
        return Seat(ENGINE_PREFIX + name, plugin.title if plugin else name, "engine")

    def engine_names(self) -> list[str]:
        """Each engine's name, and its title."""
        return [text for engine in self.listing.engines for text in (engine.title, engine.name)]

    def has_engine(self, name: str) -> bool:
        return name in self._plugins.latest.engines

    def player_id(self, typed: str) -> str:
        """The id that a client means by an id, a link to a profile, or an engine's name."""
        id = unlink(typed)
        if self.has_engine(id):
            return ENGINE_PREFIX + id
        return id if id.startswith(ENGINE_PREFIX) else read_code(id)

    def variants_of(self, engine: str) -> tuple[str, ...]:
        return next((each.variants for each in self.listing.engines if each.name == engine), ())

    def require_offered(self, game: Game) -> None:
        """Refuse a new game if its variant or one of its engines has been taken away."""
        if game.versions:
            self.variant(game.variant)
        for seat in game.seats:
            if seat and seat.kind == "engine":
                self.engine(seat.id.removeprefix(ENGINE_PREFIX), game.variant)

    def require_undo(self, game: Game) -> None:
        """Refuse an undo against an engine that must see every move of its game."""
        for index, seat in enumerate(game.seats):
            is_engine = self.has_engine(_engine_in(seat))
            if seat and is_engine and not self._plugins.engine(game.engine_key(index))._resumes:
                raise Refused("forbidden", f"{seat.name} cannot take moves back.")

    def with_versions(self, game: Game) -> Game:
        """A new game, tied to the latest versions. One that an undo made keeps its rules."""
        latest = self._plugins.latest
        if latest is self._plugins.installed:
            return game
        seated = [latest.engines.get(_engine_in(seat)) for seat in game.seats]
        plugins = latest.variants.get(game.variant), *seated
        rules, first, second = (plugin._version if plugin else "" for plugin in plugins)
        if game.versions and not game.counted:
            rules = game.versions[0]
        return replace(game, versions=(rules, first, second) if rules or first or second else None)

    def _list(self) -> replies.Catalog:
        offered = self._plugins.offered
        return replies.Catalog(
            variants=tuple(
                replies.VariantInfo(
                    name=plugin.name,
                    title=plugin.title,
                    description=plugin.description,
                    rules=plugin.rules,
                    width=plugin.variant.width,
                    height=plugin.variant.height,
                    falls=bool(plugin.variant.falls),
                    marks=_marks(self._positions.start(key_of(plugin))),
                    max_moves=move_limit(plugin.variant),
                )
                for plugin in offered.variants.values()
            ),
            engines=tuple(
                replies.EngineInfo(
                    name=plugin.name,
                    title=plugin.title,
                    description=plugin.description,
                    variants=tuple(filter(plugin.plays, offered.variants)),
                )
                for plugin in offered.engines.values()
            ),
            computer_wait=self._computer_wait,
        )


def _engine_in(seat: Seat | None) -> str:
    return seat.id.removeprefix(ENGINE_PREFIX) if seat and seat.kind == "engine" else ""


def _marks(start: Position) -> tuple[str, str]:
    """The marks that each seat may place on its first turn, for labels such as "2nd (O)"."""
    first, reply = start.legal, start
    while reply.legal and reply.turn == 0:
        reply = reply.after(reply.legal[0])
    second = reply.legal
    return "".join({m.mark: 0 for m in first}), "".join({m.mark: 0 for m in second})


def _unknown(what: str, typed: str, choices: list[str]) -> Refused:
    # Not the registry's own message, which may quote a broken plugin's error and its paths.
    return Refused("not_found", f"There is no {what} {typed!r}. Choose from {', '.join(choices)}.")
