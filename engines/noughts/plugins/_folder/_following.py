"""Following a server's plugin folder: each save is checked, and published if it passes."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from copy import copy
from pathlib import Path

from noughts.plugins import _names
from noughts.plugins._errors import PluginError
from noughts.plugins._folder._saves import Save, Saves
from noughts.plugins._folder._served import Served
from noughts.plugins._folder._trial import Limits, try_engine, try_variant
from noughts.plugins._folder._versions import Version, Versions
from noughts.plugins._loading._entries import entry_files, is_helper
from noughts.plugins._loading._facts import Facts, facts_of
from noughts.plugins._loading._inspection import Inspection
from noughts.plugins._loading._plugin import Identity
from noughts.plugins._loading._registry import Registry
from noughts.plugins._loading._source import Source
from noughts.plugins._loading._specs import Spec, described
from noughts.plugins._running._pool import usual_size

log = logging.getLogger("noughts.plugins")

_LOOK_EVERY = 0.25


class PluginFolder:
    def __init__(
        self,
        folder: Path,
        versions: Versions,
        installed: Registry,
        limits: Limits,
        keep_seconds: float,
    ) -> None:
        """Raises `PluginError` for trouble with `folder`, and `OSError` with `versions`."""
        entry_files(folder)
        self._saves, self._versions = Saves(folder), versions
        self._limits, self._keep = limits, keep_seconds
        self._served = Served(installed, versions)
        self._listing = versions.listing()
        self._publish()
        self._found: dict[str, Save] = {}
        self._checks: dict[str, tuple[str, asyncio.Task[None]]] = {}
        """By name, the latest version that has been seen, and its check."""
        self._waiting_for_rules: set[str] = set()
        """Engines that failed their trial, which a new variant might let them pass."""
        self._new_variants = 0
        self._trouble = ""
        self._room = asyncio.Semaphore(2 * usual_size())
        self.is_checked = asyncio.Event()
        """Set once all that was in the folder at the start has passed or failed."""

    async def run(self) -> None:
        try:
            while True:
                try:
                    self._follow(await asyncio.to_thread(self._saves.look))
                    self._trouble = ""
                except (PluginError, OSError) as error:
                    if self._trouble != str(error):
                        log.warning("The plugins stay as they are. %s", error)
                    self._trouble = str(error)
                if all(check.done() for _, check in self._checks.values()):
                    self.is_checked.set()
                await asyncio.sleep(_LOOK_EVERY)
        finally:
            checks = [check for _, check in self._checks.values() if check.cancel()]
            self._checks.clear()
            await asyncio.gather(*checks, return_exceptions=True)

    def _follow(self, found: dict[str, Save]) -> None:
        self._found = found
        for name, (version, check) in list(self._checks.items()):
            if name not in found or found[name].version != version:
                check.cancel()
                del self._checks[name]
        for name, save in found.items():
            if name not in self._checks:
                self._checks[name] = save.version, asyncio.create_task(self._take_up(name, save))
        if gone := [name for name in self._listing.offered if name not in found]:
            for name in gone:
                self._withdraw(name, ())
                log.info("The plugin %r is no longer offered, as its file has gone", name)
            self._publish()

    async def _take_up(self, name: str, save: Save) -> None:
        self._waiting_for_rules.discard(name)
        file = _names.printable(str(save.file))
        try:
            version = await self._checked(name, save)
            if version and self._listing.offered.get(name) != save.version:
                self._withdraw(name, version.kinds)
                self._listing.offered[name] = save.version
                self._publish()
                kinds = " and ".join(version.kinds)
                log.info("%s is offered as the %s %r", file, kinds, name)
                if "variant" in kinds:
                    self._try_engines_again()
        except (PluginError, OSError) as error:
            is_offered = name in self._listing.offered
            verdict = "its last good version stays" if is_offered else "it is not offered"
            log.warning("%s is broken, so %s: %s", file, verdict, error)
        except Exception:
            log.exception("%s could not be checked", file)

    async def _checked(self, name: str, save: Save) -> Version | None:
        """`None` for a file that is only there for others. Raises `PluginError` with the fault."""
        with suppress(PluginError):
            return self._versions.read(save.version)
        if isinstance(spec := save.spec, PluginError):
            raise spec
        async with self._room:
            found = [described(spec, facts) for facts in await _inspect(spec.source)]
            others = [s.spec for s in self._found.values() if isinstance(s.spec, Spec)]
            if name not in self._listing.offered and is_helper(spec, found, others):
                return None
            for facts in found:
                self._require_sound(name, facts)
            source = spec.source
            try:
                if source.program:
                    program = self._versions.copy_program(source.program, save.version)
                    source = source._replace(program=program)
                identity = Identity(name, save.label, spec.text, spec.origin, save.version)
                version = Version(identity, source, found)
                await self._try(version)
                self._versions.save(version)
            except BaseException:
                self._versions.discard(save.version)
                raise
        return version

    def _require_sound(self, name: str, facts: Facts) -> None:
        if facts.error:
            raise PluginError(facts.error)
        if facts.changes:
            raise PluginError(f"it changes {facts.changes} for every game; set it in its own class")
        installed = self._served.installed
        if rival := (installed.engines if facts.kind == "engine" else installed.variants).get(name):
            raise PluginError(f"its name is already used by {rival.origin}; rename the file")

    async def _try(self, version: Version) -> None:
        name = version.identity.name
        for facts in version.facts:
            if facts.kind == "variant":
                source = version.source._replace(attribute=facts.attribute)
                await try_variant(name, source, self._limits)
        plugins = await asyncio.to_thread(version.plugins)
        while "engine" in version.kinds:
            await self._served.refresh()
            registry, variants = copy(self._served.offered), self._new_variants
            for plugin in plugins:
                registry._put(plugin)
            try:
                is_new = name not in self._listing.offered
                return await try_engine(name, registry, self._limits, is_new=is_new)
            except PluginError:
                if variants == self._new_variants:
                    if "variant" not in version.kinds:
                        self._waiting_for_rules.add(name)
                    raise
        return None

    def _withdraw(self, name: str, staying: Collection[str]) -> None:
        """Keep the offered version for its running games, in each kind that is going."""
        if version := self._listing.offered.pop(name, None):
            with suppress(PluginError):
                for kind in set(self._versions.read(version).kinds).difference(staying):
                    self._listing.removed[f"{kind} {name}"] = version

    def _try_engines_again(self) -> None:
        self._new_variants += 1
        for name in self._waiting_for_rules & self._checks.keys():
            del self._checks[name]

    def _publish(self) -> None:
        self._versions.publish(self._listing, self._keep)


async def _inspect(source: Source) -> list[Facts]:
    if source.built_in or source.program:
        return facts_of(source)
    with Inspection([source]) as inspection:
        while (found := inspection.result()) is None:
            await asyncio.sleep(0.02)
    return found[source]
