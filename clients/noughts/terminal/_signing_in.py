"""Giving a connection its player, and keeping the saved identity in step with that."""

import asyncio
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from noughts.protocol import Refused
from noughts.sdk import Client, SignedOut
from noughts.terminal._identity import Identity

_T = TypeVar("_T")


class SigningIn(ABC):
    """The part of a `Session` that decides who plays. With no identity, nothing is saved."""

    client: Client

    def __init__(self, identity: Identity | None, name: str | None, bot: bool) -> None:
        self.identity = identity
        self.forgotten = False
        """The server did not know the saved identity, so this is a new one."""
        self.signed_out: SignedOut | None = None
        """Why the saved player cannot be used. No guest is made in their place."""
        self._name, self._bot = name, bot
        self._is_open = False
        self._changing = asyncio.Lock()

    @property
    def me(self) -> str:
        """The player's id, or nothing while there is no player."""
        return self.client.player.id if self._is_open and self.client.signed_in else ""

    @property
    def is_account(self) -> bool:
        return bool(self.me) and self.client.player.registered

    @property
    def kept_name(self) -> str:
        """A sentence, if the server did not take the name that was asked for."""
        if not self.me or self._name is None or _same(self._name, self.client.player.name):
            return ""
        why = "is registered" if self.is_account else "was set by the operator"
        return f"The name {self.client.player.name} {why}, so it stays."

    async def need_player(self) -> None:
        """Sign in as the saved player, or else as a new guest. Raises `SignedOut`."""
        async with self._changing:
            if not self.me:
                await self._resume()  # Another program may have signed in meanwhile.
                await self._become_guest()

    async def with_player(self, work: Callable[[], Awaitable[_T]]) -> _T:
        """Run `work`, and if it turns out to need a player, get one and run it again."""
        try:
            return await work()
        except Refused as refusal:
            if refusal.code != "not_signed_in":
                raise
        await self.need_player()
        return await work()

    async def register(self, name: str, password: str) -> None:
        await self.need_player()
        await self.client.register(name, password)
        self.save()

    async def sign_out(self) -> None:
        """Also of an account whose token the server has ended already."""
        token = self.client.token if self.me else None
        if token:
            await self.client.sign_out()
        if self.identity:
            self.identity.forget(token)
        self.signed_out = None

    async def delete(self, password: str | None) -> None:
        token = self.client.token
        await self.client.delete_account(password)
        if self.identity:
            self.identity.forget(token)

    def save(self) -> None:
        """Call this when the player may have registered or changed their name."""
        if self.identity and self.me:
            self.identity.remember(self.client.token, self.client.player)

    @abstractmethod
    async def _connect(self, **options: Any) -> None:
        """Set `client` and `_is_open`."""

    async def _sign_in(self, **credentials: Any) -> None:
        await (self.client.sign_in if self._is_open else self._connect)(
            **credentials, bot=self._bot
        )

    async def _resume(self) -> None:
        """Try the saved tokens. An account's is the only one that is tried."""
        self.signed_out = None
        if not (identity := self.identity):
            return
        account = identity.account()
        for token in identity.tokens() or identity.inherited():
            try:
                await self._sign_in(token=token, name=self._name)
                self.save()
            except Refused as refusal:
                if refusal.code == "forbidden":
                    self.signed_out = SignedOut("banned", refusal.message)
                elif refusal.code != "bad_token":
                    raise
                elif account is not None:
                    text = f"This device was signed out of the account {account}."
                    self.signed_out = SignedOut("revoked", text)
            if self.me or self.signed_out:
                return

    async def _become_guest(self) -> None:
        """Unless the saved player is signed in, or must not be replaced."""
        if self.signed_out:
            raise self.signed_out
        if not self.me:
            await self._sign_in(name=self._name)
            self.forgotten = bool(self.identity and self.identity.tokens())
            self.save()


def _same(typed: str, name: str) -> bool:
    return unicodedata.normalize("NFC", typed).split() == name.split()
