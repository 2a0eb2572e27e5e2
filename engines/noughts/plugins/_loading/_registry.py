"""Every variant and engine that is installed or named on the command line."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

from noughts import ai, variants
from noughts.plugins import _names
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._facts import Facts
from noughts.plugins._loading._inspection import inspect_all
from noughts.plugins._loading._installed import installed
from noughts.plugins._loading._naming import name_and_label
from noughts.plugins._loading._plugin import (
    BrokenPlugin,
    EnginePlugin,
    Identity,
    Plugin,
    VariantPlugin,
    make_plugin,
)
from noughts.plugins._loading._source import Source
from noughts.plugins._loading._specs import NoSuchFile, Spec, described, is_spec, read_spec

_P = TypeVar("_P", bound=Plugin)
Recipe = tuple[Identity, Source, Facts]
_MENU = [built_in.__name__ for built_in in (*variants._MENU, *ai._MENU)]


class Registry:
    """The plugins by name, in menu order, and those that would not load. Use `Registry.load`."""

    def __init__(self) -> None:
        self.variants: dict[str, VariantPlugin] = {}
        self.engines: dict[str, EnginePlugin] = {}
        self.broken: list[BrokenPlugin] = []
        self._recipes: list[Recipe] = []

    @classmethod
    def load(cls, files: Sequence[str] = ()) -> Self:
        """Find what is installed, and add each of `files`, such as `path/to/file.py:name`.

        An installed plugin that fails is listed in `broken`. One in `files` raises `PluginError`.
        """
        return cls._load(files)[0]

    @classmethod
    def for_command(cls, arguments: Sequence[str]) -> tuple[Self, list[str]]:
        """Load for command-line arguments, each a name or a file. Never pass text from a network.

        Returns the registry, and the arguments with each file replaced by its registered name.
        """
        registry, names = cls._load(list(filter(is_spec, arguments)))
        everything = [*registry.engines.values(), *registry.variants.values()]
        known = {
            _names.loose(text) for plugin in everything for text in (plugin.name, plugin.title)
        }
        known |= {_names.loose(broken.name) for broken in registry.broken}
        for text in arguments:
            if (
                _names.is_valid(text)
                and _names.loose(text) not in known
                and Path(f"{text}.py").exists()
            ):
                raise PluginError(
                    f"Nothing called {text!r} is installed. For the file, write {text}.py"
                )
        return registry, [names.get(text, text) for text in arguments]

    def variant(self, text: str) -> VariantPlugin:
        """The variant with this name or title, whatever the case, spaces and accents."""
        return self._find("variant", self.variants, text)

    def engine(self, text: str) -> EnginePlugin:
        """The engine with this name or title, whatever the case, spaces and accents."""
        return self._find("engine", self.engines, text)

    @classmethod
    def _from_recipes(cls, recipes: Iterable[Recipe]) -> Self:
        """The same plugins in another process, whatever their files hold by now."""
        registry = cls()
        for recipe in recipes:
            registry._add(*recipe)
        return registry

    @classmethod
    def _load(cls, texts: Sequence[str]) -> tuple[Self, dict[str, str]]:
        """Also returns the name that each text was registered under."""
        registry, specs, points = cls(), {text: _read(text) for text in texts}, installed()
        found = inspect_all([*(p.source for p in points), *(s.source for s in specs.values())])
        for name, kind, origin, source in points:
            (facts,) = found[source]
            try:
                if facts.kind not in (kind, ""):
                    raise PluginError(f"it belongs in the entry-point group noughts.{facts.kind}s")
                registry._add(Identity(name, name, name, origin), source, facts)
            except PluginError as error:
                registry.broken.append(BrokenPlugin(name, kind, origin, str(error)))
        names: dict[str, str] = {}
        for text, spec in specs.items():
            try:
                if spec.text not in names:
                    names[spec.text] = registry._add_spec(spec, found[spec.source], specs.values())
            except PluginError as error:
                raise _cannot_load(text, error) from None
        return registry, {text: names[spec.text] for text, spec in specs.items()}

    def _find(self, kind: str, plugins: Mapping[str, _P], text: str) -> _P:
        if text in plugins:
            return plugins[text]
        wanted = _names.loose(text)
        matches = [p for p in plugins.values() if p._label == text]
        matches += [p for p in plugins.values() if _names.loose(p.name) == wanted]
        matches += [p for p in plugins.values() if wanted and _names.loose(p.title) == wanted]
        if matches:
            return matches[0]
        other = (self.engines if kind == "variant" else self.variants).get(text)
        if other and other._source.code:  # Only a command line names a file.
            is_a = "an engine, not a variant" if kind == "variant" else "a variant, not an engine"
            raise PluginError(f"{other.origin} gives {is_a}. Choose from {', '.join(plugins)}.")
        for broken in self.broken:
            if broken.kind == kind and _names.loose(broken.name) == wanted:
                raise PluginError(str(broken))
        raise PluginError(
            f"There is no {kind} called {reprlib.repr(text)}. Choose from {', '.join(plugins)}."
        )

    def _add_spec(self, spec: Spec, found: Iterable[Facts], others: Iterable[Spec]) -> str:
        """Register it under a name that sets it apart from `others`, and return that name."""
        plugins = [*self.engines.values(), *self.variants.values()]
        name, label = name_and_label(spec, list(others), {p.name: p._label for p in plugins})
        identity = Identity(name, label, spec.text, spec.origin)
        for facts in found:
            self._add(identity, spec.source, described(spec, facts))
        return identity.name

    def _add(self, identity: Identity, source: Source, facts: Facts) -> None:
        """Raises `PluginError` with a clause that says what is wrong."""
        if facts.error:
            raise PluginError(facts.error)
        if not _names.is_valid(identity.name):
            raise PluginError(_names.RULE)
        if rival := (self.engines if facts.kind == "engine" else self.variants).get(identity.name):
            raise PluginError(f"its name is already used by {rival.origin}")
        self._put(make_plugin(identity, source, facts))
        self._recipes.append((identity, source, facts))

    def _put(self, plugin: EnginePlugin | VariantPlugin) -> None:
        if isinstance(plugin, EnginePlugin):
            self.engines = _in_menu_order(self.engines | {plugin.name: plugin})
        else:
            self.variants = _in_menu_order(self.variants | {plugin.name: plugin})


def _read(text: str) -> Spec:
    try:
        if not is_spec(text):
            raise PluginError("it does not name a function or class in a file; write FILE.py:NAME")
        return read_spec(text)
    except NoSuchFile as error:
        raise PluginError(f"There is no file {error.file!r}. Check the path in {text!r}.") from None
    except PluginError as error:
        raise _cannot_load(text, error) from None


def _cannot_load(text: str, error: PluginError) -> PluginError:
    return PluginError(f"Cannot load {_names.printable(text.strip())[:200]}: {error}")


def _in_menu_order(plugins: dict[str, _P]) -> dict[str, _P]:
    def place(name: str) -> tuple[int, str]:
        source = plugins[name]._source
        ours = source.built_in and plugins[name].origin.startswith("noughts ")
        return _MENU.index(source.attribute) if ours else len(_MENU), name

    return {name: plugins[name] for name in sorted(plugins, key=place)}
