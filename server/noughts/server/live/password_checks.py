"""Hashes and checks passwords off the event loop, one at a time, within the limits on guesses."""

import asyncio

from noughts.protocol import Refused
from noughts.server.passwords import hash_password, is_password, require_good_password
from noughts.server.quotas import Quotas
from noughts.server.store.accounts import AccountStore


class PasswordChecks:
    def __init__(self, store: AccountStore, quotas: Quotas) -> None:
        self._store = store
        self._quotas = quotas
        # A guess counts as wrong while it is checked, so a class must not have many under way.
        self._turn = asyncio.Lock()

    async def hash(self, address: str, typed: str) -> str:
        require_good_password(typed)
        self._quotas.use_password(address)
        async with self._turn:
            return await asyncio.to_thread(hash_password, typed)

    async def check(self, address: str, player: str, typed: str) -> str:
        """Returns the hash that `typed` fits."""
        self._quotas.use_password(address)
        async with self._turn:
            self._quotas.wrong_passwords.check(address)
            hashed = await self._store.guess(player, address)
            if hashed is not None and await asyncio.to_thread(is_password, hashed, typed):
                self._store.guessed_right(player, address)
                return hashed
            self._quotas.wrong_passwords.charge(address)
        raise Refused("bad_password", "That password is wrong.")
