"""Server addresses as people give them. A site may be behind a path prefix."""

import re
from urllib.parse import quote, urlsplit

from noughts.sdk._errors import ConnectionLost

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
_LONGEST_PATH = 1000
_PAGE = re.compile(
    r"""/(?:
        (?:embed/)?(?:tv|(?:game|tournament)/[^/]+)
      | (?:challenge|game|join|leaderboard|player|replay|rules|tournaments?)(?:/[^/]+)?
      | tournament/[^/]+/projector
      | account|bots|computer|friend|local|login|online|register|settings|watch
      | api/(?:games|players|tournaments|leaderboard)/.+
      | static/.+\.\w+
      | index\.html|healthz|readyz|metrics|ws
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def server_url(address: str) -> str:
    """The WebSocket URL for `host:port`, a `ws://` URL, or the link to any page of a server.

    Whatever is in the path before the page is kept as the site's prefix.
    """
    return possible_urls(address)[0]


def possible_urls(address: str) -> list[str]:
    """Where the server may be, the likeliest first. `/game/x` is a page, but could be a prefix."""
    text = address.strip()
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        path = re.sub("/+", "/", quote(parts.path, safe="/%:@!$&'()*+,;="))
        is_usable = parts.hostname and parts.port != 0 and len(path) <= _LONGEST_PATH
        if parts.scheme not in _SCHEMES or not is_usable:
            raise ValueError
    except ValueError:
        raise ConnectionLost(
            f"{address[:200]!r} is not a server's address. Give one like http://127.0.0.1:8000."
        ) from None
    origin = f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}"
    if path.endswith("/ws"):
        return [origin + path]
    path = path.rstrip("/")
    cuts = (slash.start() for slash in re.finditer("/", path))
    prefixes = [*(path[:cut] for cut in cuts if _PAGE.fullmatch(path, cut)), path, ""]
    return [f"{origin}{prefix}/ws" for prefix in dict.fromkeys(prefixes)]
