"""The server's variants and levels, kept up to date."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from noughts.protocol import NoughtsError, events, replies
from noughts.sdk import Client, Connectivity

_QUIET = 0.25, 0.5
"""A burst of changes ends with this silence. It varies, so that clients do not all ask at once."""
_LONGEST_WAIT = 1.5
_RETRY_PAUSE = 2.0
_GAMES_KEPT = 200


class Catalog:
    """Call `read` once. It is then up to date for as long as `follow` runs."""

    listed: replies.Catalog

    def __init__(self, client: Client) -> None:
        self._client = client
        self._feed = client.events()
        self._stale = asyncio.Event()
        self._reading = False
        self._variants: dict[str, replies.VariantInfo] = {}
        """Each variant as it was last listed, or a stand-in for one that never was."""
        self._begun: dict[str, replies.VariantInfo] = {}
        """Each game's variant as it was when the game was first seen."""

    async def read(self) -> None:
        self._stale.clear()
        self._reading = True
        try:
            self.listed = await self._client.catalog()
        finally:
            self._reading = False
        self._variants |= {variant.name: variant for variant in self.listed.variants}

    async def follow(self, changed: Callable[[], object]) -> None:
        """Read it again whenever it may have changed, and then call `changed`."""
        refreshing = asyncio.create_task(self._refresh(changed))
        try:
            with suppress(NoughtsError):  # The client has closed.
                async for event in self._feed:
                    back = isinstance(event, Connectivity) and event.connected
                    if back or isinstance(event, events.CatalogChanged):
                        self._stale.set()
        finally:
            refreshing.cancel()
            if self._reading:
                self._stale.set()  # For the next call.

    def has(self, variant: str, engine: str | None = None) -> bool:
        """Whether a new game can have this variant, and this engine."""
        if engine is not None:
            return any(e.name == engine and variant in e.variants for e in self.listed.engines)
        return any(listed.name == variant for listed in self.listed.variants)

    def variant(self, name: str) -> replies.VariantInfo:
        """Also for one that has gone. An unknown name has the catalogue read again, once."""
        if name not in self._variants:
            self._stale.set()
            self._variants[name] = replies.VariantInfo(
                name=name, title=name, description="", rules="", width=0, height=0, falls=False
            )
        return self._variants[name]

    def variant_of(self, game: events.Game) -> replies.VariantInfo:
        """The version of its variant that a game began with, which may not be the listed one."""
        variant = self._begun.pop(game.game, None)
        if variant is None:
            variant = self.variant(game.variant)
            if self._stale.is_set() or self._reading or not variant.width:
                return _fitted(variant, game)
        self._begun[game.game] = variant = _fitted(variant, game)
        if len(self._begun) > _GAMES_KEPT:
            del self._begun[next(iter(self._begun))]
        return variant

    async def _refresh(self, changed: Callable[[], object]) -> None:
        while await self._stale.wait():
            self._reading, deadline = True, monotonic() + _LONGEST_WAIT
            while self._stale.is_set() and monotonic() < deadline:
                self._stale.clear()
                await asyncio.sleep(random.uniform(*_QUIET))
            try:
                await self.read()
            except NoughtsError:
                self._stale.set()
                await asyncio.sleep(_RETRY_PAUSE)
            else:
                changed()


def menu_titles(plugins: Sequence[replies.VariantInfo | replies.EngineInfo]) -> dict[str, str]:
    """Each one's title by its name. Where two have the same title, the name leads."""
    uses = Counter(plugin.title for plugin in plugins)
    return {p.name: p.title if uses[p.title] == 1 else f"{p.name}: {p.title}" for p in plugins}


def _fitted(variant: replies.VariantInfo, game: events.Game) -> replies.VariantInfo:
    """Where the catalogue and the game's own board disagree, the board is right."""
    size = (len(game.rows[0]), len(game.rows)) if game.rows else None
    if size is None or size == (variant.width, variant.height):
        return variant
    cells = {move[:2] for move in game.legal}
    falls = variant.falls and len(cells) == len({x for x, _ in cells})
    return variant.model_copy(update={"width": size[0], "height": size[1], "falls": falls})
