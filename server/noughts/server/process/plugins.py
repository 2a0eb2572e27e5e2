"""Loading the plugins, and checking what is saved in the plugin folder."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from noughts.plugins import PluginError, Registry
from noughts.plugins._for_server import Limits, PluginFolder, Recipe, Served, Versions
from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.tasks import keep_running

log = logging.getLogger("noughts")

_FIRST_CHECKS = 20.0
"""How long the server's start waits for them. Any that take longer join the menus later."""


def load_registry(settings: Settings) -> Registry:
    try:
        registry = Registry.load(settings.plugins)
    except PluginError as error:
        raise StartError(str(error)) from None
    for broken in registry.broken:
        log.warning("A plugin was left out: %s", broken)
    return registry


async def served_plugins(settings: Settings, recipes: list[Recipe]) -> Served:
    try:
        registry = Registry._from_recipes(recipes)
    except PluginError as error:
        raise StartError(f"A variant could not be loaded a second time: {error}") from None
    folder = settings.plugin_dir
    served = Served(registry, Versions(settings.data_dir, folder) if folder else None)
    await served.refresh()
    return served


@asynccontextmanager
async def checking_folder(
    settings: Settings, registry: Registry, stop: asyncio.Event
) -> AsyncIterator[None]:
    """One process does this, however many serve."""
    if settings.plugin_dir is None:
        yield
        return
    try:
        folder = PluginFolder(
            settings.plugin_dir,
            Versions(settings.data_dir, settings.plugin_dir),
            registry,
            Limits(settings.engine_time, settings.engine_memory),
            keep_seconds=settings.finished_expiry + settings.idle_expiry,
        )
    except PluginError as error:
        raise StartError(f"{error} Make it, or give another --plugin-dir.") from None
    except OSError as error:
        raise StartError(
            f"Cannot keep the plugins' versions in {settings.data_dir}: {error.strerror}. "
            "Give a --data-dir that can be written to."
        ) from None
    running = asyncio.create_task(keep_running(folder.run))
    waits = [asyncio.create_task(event.wait()) for event in (folder.is_checked, stop)]
    try:
        await asyncio.wait(waits, timeout=_FIRST_CHECKS, return_when=asyncio.FIRST_COMPLETED)
        yield
    finally:
        for task in (running, *waits):
            task.cancel()
        await asyncio.wait([running])
