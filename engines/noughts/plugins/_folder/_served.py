"""A server's plugins: those that it offers now, and the earlier versions that games still use."""

import asyncio
import logging
from copy import copy
from typing import TypeVar

from noughts.plugins._errors import PluginError
from noughts.plugins._folder._versions import Listing, Versions
from noughts.plugins._loading._plugin import EnginePlugin, Plugin, VariantPlugin
from noughts.plugins._loading._registry import Registry
from noughts.rules import Variant

log = logging.getLogger("noughts.plugins")

_P = TypeVar("_P", bound=Plugin)


def key_of(plugin: Plugin) -> str:
    return f"{plugin.name}@{plugin._version}" if plugin._version else plugin.name


class Served:
    """A key is `NAME@VERSION`, or a name alone for the latest version."""

    def __init__(self, installed: Registry, versions: Versions | None = None) -> None:
        self.installed = installed
        self.offered = installed
        """What is in the menus."""
        self.latest = installed
        """That, and what has been removed from the folder."""
        self._versions = versions
        self._listing = Listing()
        self._loaded: dict[str, list[EnginePlugin | VariantPlugin]] = {}

    def engine(self, key: str) -> EnginePlugin:
        return self._find(key, EnginePlugin, self.latest.engines)

    def variant(self, key: str) -> VariantPlugin:
        return self._find(key, VariantPlugin, self.latest.variants)

    def rules(self, key: str) -> Variant | None:
        try:
            return self.variant(key).variant
        except PluginError:
            return None

    def pairs(self) -> list[tuple[str, str]]:
        """Each engine with each variant in which it may be to move."""
        return [
            (name, variant)
            for name, engine in self.latest.engines.items()
            for variant in self.latest.variants
            if engine._version or engine.plays(variant)  # An earlier version may have played it.
        ]

    def is_behind(self) -> bool:
        """Whether a change has been published since the last `refresh`."""
        return self._versions is not None and self._versions.listing() != self._listing

    async def refresh(self) -> bool:
        """Take up any change that has been published, and return whether there was one."""
        if self._versions is None or (listing := self._versions.listing()) == self._listing:
            return False
        # In a thread, since a variant may be slow to import.
        self.offered, self.latest = await asyncio.to_thread(self._registries, listing)
        self._listing = listing
        return True

    def _registries(self, listing: Listing) -> tuple[Registry, Registry]:
        offered = self._added(self.installed, listing.offered)
        return offered, self._added(offered, listing.removed)

    def _added(self, base: Registry, versions: dict[str, str]) -> Registry:
        registry = copy(base)
        for version in versions.values():
            for plugin in self._load(version):
                taken = base.engines if isinstance(plugin, EnginePlugin) else base.variants
                if plugin.name not in taken:
                    registry._put(plugin)
        return registry

    def _find(self, key: str, kind: type[_P], latest: dict[str, _P]) -> _P:
        """A version that was saved on another machine is not here. The latest stands in for it."""
        name, _, version = key.partition("@")
        for plugin in self._load(version) if version else ():
            if isinstance(plugin, kind):
                return plugin
        if name not in latest:
            raise PluginError(f"The plugin {name!r} is not installed.")
        return latest[name]

    def _load(self, version: str) -> list[EnginePlugin | VariantPlugin]:
        if self._versions and version not in self._loaded:
            try:
                self._loaded[version] = self._versions.read(version).plugins()
            except PluginError as error:
                self._loaded[version] = []
                log.warning("A plugin from the folder could not be loaded: %s", error)
        return self._loaded.get(version, [])
