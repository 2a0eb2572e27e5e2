"""Keeps a guest who has never played from expiring while they are connected."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.store.accounts import AccountStore


async def keep_guests(store: AccountStore, connected: Collection[str], expiry: float) -> None:
    while True:
        await asyncio.sleep(min(expiry / 4, 3600))
        with suppress(Refused):
            await store.keep_guests(list(connected))
