"""Signing a bot in, under an identity that no other process is using."""

from contextlib import AsyncExitStack, ExitStack

from noughts.cli._bot_identity import identity_key
from noughts.cli._bot_orders import Flags
from noughts.cli._drawing import printable, say
from noughts.cli._mistake import Mistake
from noughts.cli._password import password_from_environment, require_text
from noughts.cli._venue import account_command, advising
from noughts.plugins import EnginePlugin
from noughts.protocol import Refused
from noughts.terminal import Identity, Session, Venue, plain

_LONGEST_NAME = 24
_MOST_COPIES = 200
_PATIENCE = 365 * 86_400
"""A bot outwaits any outage."""


async def sign_in(
    stack: AsyncExitStack, venue: Venue, engine: EnginePlugin, flags: Flags, *, copies: bool
) -> Session:
    """With `copies`, a bot that has no name and is already running becomes a numbered one."""
    name, password = flags.name, password_from_environment()
    most = _MOST_COPIES if copies and name is None and password is None else 1
    identity, number = _claim(stack, venue, identity_key(engine, name), most)
    if name is None:
        suffix = f" {number}" if number > 1 else ""
        name = printable(engine.title)[: _LONGEST_NAME - len(suffix)] + suffix
    require_text(name, "name")
    bot = flags.name or flags.engine
    with advising(venue, bot):
        session = await Session.open(
            venue, identity, needs_player=not password, bot=True, name=name, patience=_PATIENCE
        )
    stack.push_async_callback(session.close)
    if password and not session.is_account:
        session = await _to_account(session, identity.account() or name, password, bot)
        stack.push_async_callback(session.close)
    if number > 1:
        say(f"This bot is already running on {venue.site}, so this copy plays as {name}.")
    if session.forgotten:
        say("The server did not know this bot's saved identity, so it has a new one.")
    if session.kept_name and (flags.name or not session.is_account):
        say(session.kept_name)
    return session


async def _to_account(session: Session, name: str, password: str, bot: str) -> Session:
    try:
        other = await session.switch(name=name, password=password)
    except Refused as refusal:
        if refusal.code != "bad_password":
            raise
        register = account_command("register", session.venue, bot)
        raise Mistake(
            plain(f"NOUGHTS_PASSWORD does not sign {name} in. {refusal} ")
            + plain(f"If the bot has no account yet, run {register}.")
        ) from None
    await session.close()
    return other


def _claim(stack: AsyncExitStack, venue: Venue, key: str, most: int) -> tuple[Identity, int]:
    """Claimed before signing in, or processes that start together would overwrite its token."""
    for number in range(1, most + 1):
        identity = Identity(venue.key, key if number == 1 else f"copy {number} of {key}")
        with ExitStack() as claim:
            if claim.enter_context(identity.claim()):
                stack.enter_context(claim.pop_all())
                return identity, number
    raise Mistake(f"This bot is already running on {venue.site}. Give a second one a --name.")
