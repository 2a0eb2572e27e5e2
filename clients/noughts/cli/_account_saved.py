"""The saved identity that `noughts account` works on: a person's, or one of their bots'."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple, Self, TypeVar

import typer

from noughts.cli._bot_identity import identity_key, named_key
from noughts.cli._mistake import Mistake
from noughts.cli._password import require_text
from noughts.cli._pasted import choose_venue
from noughts.cli._piped import print_any_text
from noughts.cli._venue import account_command, advising, mistakes
from noughts.plugins import PluginError, Registry
from noughts.protocol import events
from noughts.terminal import Identity, Session, Venue, plain

_T = TypeVar("_T")
_NO_NAME = re.compile(r"\.(py|toml)\b|^\w+:\S")


class Saved(NamedTuple):
    """`bot` is what was given to `--bot`, and `by_engine` whether that stands for an engine."""

    venue: Venue
    identity: Identity
    bot: str | None = None
    by_engine: bool = False

    @classmethod
    def find(cls, server: str | None, bot: str | None) -> Self:
        print_any_text()
        with mistakes():
            venue = _wait_for(choose_venue(server).located())
            if bot is None:
                return cls(venue, Identity(venue.key))
            if not (bot := require_text(bot, "bot's name").strip()):
                raise Mistake("--bot needs a bot's name or its engine.")
            named = Identity(venue.key, named_key(bot))
            if not (named.tokens() or named.inherited()) and (key := _engine_key(bot)):
                return cls(venue, Identity(venue.key, key), bot, by_engine=True)
            return cls(venue, named, bot)

    def use(self, work: Callable[[Session], Awaitable[_T]]) -> _T:
        """Connect for as long as `work` takes, so that no connection waits at a prompt."""

        async def run() -> _T:
            is_bot = self.bot is not None
            session = await Session.open(self.venue, self.identity, needs_player=False, bot=is_bot)
            try:
                return await work(session)
            finally:
                await session.close()

        with mistakes(), advising(self.venue, self.bot):
            return _wait_for(run())

    def player(self) -> events.Player | None:
        """Who is signed in. A ban, or an account that was signed out, is a `Mistake`."""

        async def look(session: Session) -> events.Player | None:
            if session.signed_out:
                raise session.signed_out
            return session.client.player if session.me else None

        return self.use(look)

    def require_player(self) -> events.Player:
        if (player := self.player()) is None:
            whose = "Nobody" if self.bot is None else f"No bot {self.bot!r}"
            raise Mistake(
                f"{whose} is signed in to {self.venue.site} on this computer. "
                f"Sign in with {self.command('login NAME')}."
            )
        return player

    def command(self, words: str) -> str:
        return account_command(words, self.venue, self.bot)


def _engine_key(text: str) -> str | None:
    """`None` if it is no engine. A mistyped file must not become the name of a new bot."""
    try:
        registry, (typed,) = Registry.for_command([text])
        return identity_key(registry.engine(typed), None)
    except PluginError as error:
        if _NO_NAME.search(text):
            raise Mistake(plain(str(error))) from None
        return None


def _wait_for(work: Coroutine[Any, Any, _T]) -> _T:
    try:
        return asyncio.run(work)
    except KeyboardInterrupt:
        raise typer.Abort from None
