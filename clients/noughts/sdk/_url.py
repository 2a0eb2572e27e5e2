"""Server addresses as people give them."""

from urllib.parse import urlsplit

from noughts.sdk._errors import ConnectionLost

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


def server_url(address: str) -> str:
    """The WebSocket URL for `host:port`, a `ws://` URL, or the link to any page of a server."""
    text = address.strip()
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        if parts.scheme not in _SCHEMES or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise ConnectionLost(
            f"{address!r} is not a server's address. Give one like http://127.0.0.1:8000."
        ) from None
    path = parts.path if parts.path.endswith("/ws") else "/ws"
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{path}"
