"""The installed variants and engines, as clients name and see them."""

from noughts.plugins import PluginError, Registry
from noughts.protocol import Refused, replies
from noughts.server.game.model import ENGINE_PREFIX, Game, Seat
from noughts.server.game.positions import Position, Positions


class Catalog:
    def __init__(self, registry: Registry, positions: Positions, computer_wait: float) -> None:
        self._registry = registry
        self._positions = positions
        self.listing = replies.Catalog(
            variants=tuple(
                replies.VariantInfo(
                    name=plugin.name,
                    title=plugin.title,
                    description=plugin.description,
                    rules=plugin.rules,
                    width=plugin.variant.width,
                    height=plugin.variant.height,
                    falls=plugin.variant.falls,
                    marks=_marks(positions.start(plugin.name)),
                )
                for plugin in registry.variants.values()
            ),
            engines=tuple(
                replies.EngineInfo(
                    name=plugin.name,
                    title=plugin.title,
                    description=plugin.description,
                    variants=tuple(filter(plugin.plays, registry.variants)),
                )
                for plugin in registry.engines.values()
            ),
            computer_wait=computer_wait,
        )

    def variant(self, typed: str) -> str:
        """The registered name of the variant that a client means."""
        if typed in self._registry.variants:
            return typed
        try:
            return self._registry.variant(typed).name
        except PluginError:
            raise _unknown("variant", typed, list(self._registry.variants)) from None

    def playable_variant(self, typed: str) -> str:
        """`variant`, refused if its rules fail before the first move."""
        name = self.variant(typed)
        self._positions.start(name).require_sound()
        return name

    def engine(self, typed: str | None, variant: str) -> str:
        """The registered name of an engine that plays `variant`."""
        choices = self.engines_for(variant)
        if typed is None:
            raise Refused("bad_message", f"Name the `engine` to play: {', '.join(choices)}.")
        try:
            name = self._registry.engine(typed).name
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
        plugin = self._registry.engines.get(name)
        return Seat(ENGINE_PREFIX + name, plugin.title if plugin else name, "engine")

    def has_engine(self, name: str) -> bool:
        return name in self._registry.engines

    def require_engines(self, game: Game) -> None:
        """Refuse a game if one of its engines is no longer installed."""
        for seat in game.seats:
            if seat and seat.kind == "engine":
                self.engine(seat.id.removeprefix(ENGINE_PREFIX), game.variant)


def _marks(start: Position) -> tuple[str, str]:
    """The marks that each seat may place on its first turn, for labels such as "2nd (O)"."""
    first = start.legal
    second = start.after(first[0]).legal if first else ()
    return "".join({m.mark: 0 for m in first}), "".join({m.mark: 0 for m in second})


def _unknown(what: str, typed: str, choices: list[str]) -> Refused:
    # Not the registry's own message, which may quote a broken plugin's error and its paths.
    return Refused("not_found", f"There is no {what} {typed!r}. Choose from {', '.join(choices)}.")
