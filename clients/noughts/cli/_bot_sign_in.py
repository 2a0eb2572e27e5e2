"""Signing a bot in, under an identity that no other process is using."""

from contextlib import AsyncExitStack, ExitStack

from noughts.cli._bot_identity import identity_key
from noughts.cli._drawing import printable, say
from noughts.cli._mistake import Mistake
from noughts.plugins import EnginePlugin
from noughts.terminal import Identity, Session, Venue

_LONGEST_NAME = 24
_MOST_COPIES = 200
_PATIENCE = 365 * 86_400
"""A bot outwaits any outage."""


async def sign_in(
    stack: AsyncExitStack, venue: Venue, engine: EnginePlugin, name: str | None, *, copies: bool
) -> Session:
    """With `copies`, a bot that has no `name` and is already running becomes a numbered one."""
    most = _MOST_COPIES if copies and name is None else 1
    identity, number = _claim(stack, venue, identity_key(engine, name), most)
    if name is None:
        suffix = f" {number}" if number > 1 else ""
        name = printable(engine.title)[: _LONGEST_NAME - len(suffix)] + suffix
    session = await Session.open(venue, identity, bot=True, name=name, patience=_PATIENCE)
    stack.push_async_callback(session.close)
    if number > 1:
        say(f"This bot is already running on {venue.site}, so this copy plays as {name}.")
    if session.forgotten:
        say("The server did not know this bot's saved identity, so it has a new one.")
    return session


def _claim(stack: AsyncExitStack, venue: Venue, key: str, most: int) -> tuple[Identity, int]:
    """Claimed before signing in, or processes that start together would overwrite its token."""
    for number in range(1, most + 1):
        identity = Identity(venue.key, key if number == 1 else f"copy {number} of {key}")
        with ExitStack() as claim:
            if claim.enter_context(identity.claim()):
                stack.enter_context(claim.pop_all())
                return identity, number
    raise Mistake(f"This bot is already running on {venue.site}. Give a second one a --name.")
