"""Opening a WebSocket to a server, and saying why that failed."""

from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException
from websockets.typing import Subprotocol

from noughts.protocol import MSGPACK, Codec
from noughts.sdk._errors import ConnectionLost, UnreadableReply
from noughts.sdk._url import possible_urls

HANDSHAKE_TIME = 10
_SAYS_WHY = (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


class Unavailable(ConnectionLost):
    """A server is there, but takes nobody just now: it is full, or has lost Redis."""


async def dial(url: str, codec: Codec) -> ClientConnection:
    local = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    return await connect(
        url,
        subprotocols=[Subprotocol(codec.subprotocol)],
        compression=None,
        proxy=None if local else True,
        open_timeout=HANDSHAKE_TIME,
        ping_interval=None,  # `Heartbeat` does it, at a pace that can change.
        close_timeout=1,
    )


async def locate(address: str) -> str:
    """The first of the address's `possible_urls` at which a server is. No token is sent."""
    urls = possible_urls(address)
    for url in urls if len(urls) > 1 else ():
        try:
            async with await dial(url, MSGPACK) as socket:
                if socket.subprotocol:
                    return url
        except (InvalidStatus, InvalidURI) as error:  # The latter is a redirect to some page.
            if _status(error) in _SAYS_WHY or _status(error) >= HTTPStatus.INTERNAL_SERVER_ERROR:
                return url
        except (OSError, WebSocketException) as error:
            raise failure(url, error) from None
    return urls[0]


def failure(url: str, error: Exception) -> ConnectionLost:
    kind = Unavailable if _status(error) == HTTPStatus.SERVICE_UNAVAILABLE else ConnectionLost
    return kind(f"Cannot connect to {url}: {_explain(error)}")


def _explain(error: Exception) -> str:
    status = _status(error)
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there. Is the server running?"
    if isinstance(error, TimeoutError):
        return "it did not answer in time."
    if isinstance(error, UnreadableReply):
        return f"it does not answer as Noughts does. {error}"
    if isinstance(error, InvalidStatus) and status in _SAYS_WHY:
        return bytes(error.response.body).decode(errors="replace").strip()[:200]
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return "the server is unavailable just now (HTTP 503). Try again soon."
    if status in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
        return f"Noughts is not there (HTTP {status}). Check the address and its path."
    return f"{error}."


def _status(error: Exception) -> int:
    return error.response.status_code if isinstance(error, InvalidStatus) else 0
