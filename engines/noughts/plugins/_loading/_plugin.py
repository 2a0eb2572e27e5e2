"""What the registry knows of each plugin."""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from noughts.plugins import _names, _programs
from noughts.plugins._errors import PluginError, summarise
from noughts.plugins._loading._facts import Facts
from noughts.plugins._loading._source import Source, load_variant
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
    _: KW_ONLY
    _label: str = field(default="", repr=False)
    """Its name as its author would write it, with its options."""
    _spec: str = field(default="", repr=False)
    """Names it on a command line, from any folder."""
    _version: str = field(default="", repr=False)
    """Which save of its file this is, if it is in a server's plugin folder."""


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

    @property
    def _resumes(self) -> bool:
        """Whether it can move in a game that it has not seen from the start."""
        program = self._source.program
        return program is None or _programs.describe(program).resumes


@dataclass(frozen=True)
class BrokenPlugin:
    """A plugin that was left out, and why."""

    name: str
    kind: str
    origin: str
    error: str

    def __str__(self) -> str:
        return f"The {self.kind} {self.name!r} from {self.origin} is broken: {self.error}"


class Identity(NamedTuple):
    """What is known of a plugin without importing it."""

    name: str
    label: str
    spec: str
    origin: str
    version: str = ""


def make_plugin(identity: Identity, source: Source, facts: Facts) -> EnginePlugin | VariantPlugin:
    """A variant is imported here. Raises `PluginError` with a clause if that fails."""
    name, label, spec, origin, version = identity
    source = source._replace(attribute=facts.attribute)
    # A lone surrogate could not be sent, and would cost every client the whole catalogue.
    title, doc = (text.encode(errors="replace").decode() for text in (facts.title or "", facts.doc))
    description, _, rest = doc.partition("\n")
    common = (name, title or _names.title(label), description.strip(), origin, source)
    private: dict[str, Any] = {"_label": label, "_spec": spec, "_version": version}
    if facts.kind == "engine":
        plays = None if facts.variants is None else tuple(map(_names.slug, facts.variants))
        return EnginePlugin(*common, plays, **private)
    try:
        variant = load_variant(source)
    except (Exception, SystemExit) as error:
        raise PluginError(summarise(error)) from None
    paragraphs = (" ".join(text.split()) for text in re.split(r"\n\s*\n", rest.strip()))
    return VariantPlugin(*common, "\n\n".join(paragraphs), variant, **private)
