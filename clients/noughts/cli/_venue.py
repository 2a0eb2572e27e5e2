"""Where `play`, `watch` and `bot` look for a server when they are given none."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from noughts.cli._mistake import Mistake
from noughts.protocol import MSGPACK, NoughtsError
from noughts.sdk import SignedOut
from noughts.server import StartError, read_settings
from noughts.terminal import Venue, plain

_PROBE_TIME = 5


@contextmanager
def mistakes() -> Iterator[None]:
    """Report a refusal, a lost connection or a bad setting as one line."""
    try:
        yield
    except (NoughtsError, StartError) as error:
        raise Mistake(plain(str(error))) from None


@contextmanager
def advising(venue: Venue, bot: str | None = None) -> Iterator[None]:
    """Add to `SignedOut` what can be done about it."""
    try:
        yield
    except SignedOut as error:
        if error.cause != "revoked":
            raise
        login = account_command("login", venue, bot)
        cure = f"Sign in with {login}, or put `logout` for `login` to go on as a guest."
        raise Mistake(plain(f"{error} {cure}")) from None


def account_command(words: str, venue: Venue, bot: str | None) -> str:
    """A `noughts account` command to quote, for this server and this `--bot`."""
    options = [*(() if bot is None else ("--bot", bot)), "--server", venue.site]
    return f"`noughts account {words} {shlex.join(options)}`"


def default_venue() -> Venue:
    """Where `noughts serve` would listen, with the same variables set."""
    settings = read_settings()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return Venue.at(f"{f'[{host}]' if ':' in host else host}:{settings.port or 8000}")


def private_folder() -> Path:
    """Not the data folder itself, which has to stay free for a `noughts serve`."""
    return read_settings().data_dir.expanduser().absolute() / "play"


async def answers(venue: Venue) -> bool:
    """Whether Noughts is there. Other programs like port 8000 too."""
    protocols = [Subprotocol(MSGPACK.subprotocol)]
    try:
        async with connect(
            venue.url, subprotocols=protocols, proxy=None, open_timeout=_PROBE_TIME, close_timeout=1
        ) as socket:
            return socket.subprotocol in protocols
    except InvalidStatus as refusal:  # It has lost Redis, and signing in waits for that.
        return refusal.response.status_code == HTTPStatus.SERVICE_UNAVAILABLE
    except (OSError, ValueError, WebSocketException):
        return False
