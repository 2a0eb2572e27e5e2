"""What the registry knows of each plugin."""

from dataclasses import dataclass, field

from noughts.plugins._source import Source
from noughts.rules import Variant


@dataclass(frozen=True)
class Plugin:
    name: str
    title: str
    description: str
    """The first line of the docstring."""
    origin: str
    """The package and its version, or the file."""
    _source: Source = field(repr=False)


@dataclass(frozen=True)
class VariantPlugin(Plugin):
    """A variant that is ready to play. `rules` is how to play, in paragraphs of plain text."""

    rules: str
    variant: Variant

    @property
    def _is_small(self) -> bool:
        """Whether it is a built-in game on three by three, where built-in code is instant."""
        return self._source.built_in and self.variant.width * self.variant.height <= 9


@dataclass(frozen=True)
class EnginePlugin(Plugin):
    """An engine that a `Pool` can run. Its code is not loaded in this process."""

    _variants: tuple[str, ...] | None

    def plays(self, variant_name: str) -> bool:
        """Whether the engine plays the variant with this name."""
        return self._variants is None or variant_name in self._variants

    @property
    def _searches(self) -> bool:
        """Whether it is a built-in level that needs its variant solved, or its search compiled."""
        return self._source.built_in and self._source.attribute not in ("random", "easy", "medium")


@dataclass(frozen=True)
class BrokenPlugin:
    """A plugin that was left out, and why."""

    name: str
    kind: str
    origin: str
    error: str

    def __str__(self) -> str:
        return f"The {self.kind} {self.name!r} from {self.origin} is broken: {self.error}"
