"""Every variant and engine that is installed or named on the command line."""

import os
import re
import reprlib
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from math import inf
from pathlib import Path
from typing import NamedTuple, Self, TypeVar, cast

from noughts import ai, variants
from noughts.plugins import _names
from noughts.plugins._errors import PluginError, summarise
from noughts.plugins._inspection import Facts, inspect_all
from noughts.plugins._plugin import BrokenPlugin, EnginePlugin, Plugin, VariantPlugin
from noughts.plugins._source import Source, is_file_spec, parse_file_spec
from noughts.rules import Variant

_P = TypeVar("_P", bound=Plugin)
_MENU = [built_in.__name__ for built_in in (*variants._MENU, *ai._MENU)]


class _Candidate(NamedTuple):
    name: str
    kind: str
    origin: str
    source: Source


class Registry:
    """The plugins by name, in menu order, and those that would not load. Use `Registry.load`."""

    def __init__(self) -> None:
        self.variants: dict[str, VariantPlugin] = {}
        self.engines: dict[str, EnginePlugin] = {}
        self.broken: list[BrokenPlugin] = []
        self._file_names: dict[Source, str] = {}

    @classmethod
    def load(cls, files: Sequence[str] = ()) -> Self:
        """Find what is installed, and add each `path/to/file.py:name` in `files`.

        An installed plugin that fails is listed in `broken`. One in `files` raises `PluginError`.
        """
        registry, installed = cls(), _installed()
        specs = {parse_file_spec(spec): spec for spec in files}
        facts = inspect_all([*(c.source for c in installed), *specs], _import_seconds())
        for candidate in installed:
            if error := registry._add(candidate, facts[candidate.source]):
                registry.broken.append(BrokenPlugin(*candidate[:3], error))
        for source, spec in specs.items():
            name = registry._file_names[source] = registry._name_for(source, list(specs))
            candidate = _Candidate(name, facts[source].kind, spec.rpartition(":")[0], source)
            if error := registry._add(candidate, facts[source]):
                raise PluginError(f"Cannot load {spec}: {error}")
        registry.variants = _in_menu_order(registry.variants)
        registry.engines = _in_menu_order(registry.engines)
        return registry

    @classmethod
    def for_command(cls, arguments: Sequence[str]) -> tuple[Self, list[str]]:
        """Load for command-line arguments, each a name or a file. Never pass text from a network.

        Returns the registry, and the arguments with each file replaced by its registered name.
        """
        registry = cls.load([text for text in arguments if is_file_spec(text)])
        names = registry._file_names
        return registry, [names[parse_file_spec(t)] if is_file_spec(t) else t for t in arguments]

    def variant(self, text: str) -> VariantPlugin:
        """The variant with this name or title, whatever the case, spaces and accents."""
        return self._find("variant", self.variants, text)

    def engine(self, text: str) -> EnginePlugin:
        """The engine with this name or title, whatever the case, spaces and accents."""
        return self._find("engine", self.engines, text)

    def _find(self, kind: str, plugins: Mapping[str, _P], text: str) -> _P:
        if text in plugins:
            return plugins[text]
        wanted = _names.loose(text)
        matches = [p for p in plugins.values() if _names.loose(p.name) == wanted]
        matches += [p for p in plugins.values() if wanted and _names.loose(p.title) == wanted]
        if matches:
            return matches[0]
        for broken in self.broken:
            if broken.kind == kind and _names.loose(broken.name) == wanted:
                raise PluginError(str(broken))
        raise PluginError(
            f"There is no {kind} called {reprlib.repr(text)}. Choose from {', '.join(plugins)}."
        )

    def _add(self, candidate: _Candidate, facts: Facts) -> str | None:
        """Register a plugin, or say what is wrong with it."""
        name, kind, origin, source = candidate
        if facts.error:
            return facts.error
        if not _names.is_valid(name):
            return _names.RULE
        if facts.kind != kind:
            return f"it belongs in the entry-point group noughts.{facts.kind}s"
        if rival := (self.engines if kind == "engine" else self.variants).get(name):
            return f"its name is already used by {rival.origin}"
        description, _, rest = facts.doc.partition("\n")
        common = (name, facts.title or _names.title(name), description.strip(), origin, source)
        if kind == "engine":
            plays = None if facts.variants is None else tuple(map(_names.slug, facts.variants))
            self.engines[name] = EnginePlugin(*common, plays)
            return None
        try:
            variant = cast(type[Variant], source.load())()
        except (Exception, SystemExit) as error:
            return summarise(error)
        paragraphs = (" ".join(text.split()) for text in re.split(r"\n\s*\n", rest.strip()))
        self.variants[name] = VariantPlugin(*common, "\n\n".join(paragraphs), variant)
        return None

    def _name_for(self, source: Source, files: list[Source]) -> str:
        """The function's own name, with as much of its path as sets it apart: `old-play`."""

        def spelt(source: Source, depth: int) -> str:
            parts = (*Path(source.module).with_suffix("").parts, source.attribute)
            return _names.slug("-".join(parts[-depth:]))

        for depth in (1, 2, 3):
            name = spelt(source, depth)
            rivals = [spelt(other, depth) for other in files if other != source]
            if name not in (*rivals, *self.engines, *self.variants):
                break
        return name


def _installed() -> list[_Candidate]:
    found = []
    points = entry_points()
    for kind in ("variant", "engine"):
        for point in points.select(group=f"noughts.{kind}s"):
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else "somewhere"
            module, _, attribute = point.value.partition("[")[0].partition(":")
            source = Source(module.strip(), attribute.strip())
            found.append(_Candidate(point.name, kind, origin, source))
    # Of two with one name the first is kept, so the order must not depend on the file system.
    return sorted(found, key=lambda c: (not c.origin.startswith("noughts "), c.origin, c.name))


def _in_menu_order(plugins: dict[str, _P]) -> dict[str, _P]:
    def place(name: str) -> tuple[int, str]:
        ours = plugins[name].origin.startswith("noughts ")
        return _MENU.index(plugins[name]._source.attribute) if ours else len(_MENU), name

    return {name: plugins[name] for name in sorted(plugins, key=place)}


def _import_seconds() -> float:
    text = os.environ.get("NOUGHTS_PLUGIN_IMPORT_TIME") or "10"
    try:
        if 0 < float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise PluginError(f"NOUGHTS_PLUGIN_IMPORT_TIME must be a number of seconds, not {text!r}.")
