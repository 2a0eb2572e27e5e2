"""Servers, and the links and codes that people paste."""

import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from noughts.sdk import server_url

_LOOPBACK = ("127.0.0.1", "localhost", "::1", "0.0.0.0")
_WRAPPING = "<>()[]\"'`.,;!\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"
_ADDRESS = re.compile(r"[^\s/]+(:\d+|\.[^\s/]+)(/\S*)?|localhost(/\S*)?", re.IGNORECASE)
_VIEW = re.compile(
    r"(?:^|/)(?:(join|game|replay|tournament)/([^/?#]+)|(tv|watch|tournaments|bots)/?(?:$|[?#]))",
    re.IGNORECASE,
)


class Venue(NamedTuple):
    """A server. `key` is the name under which an identity on it is saved."""

    url: str
    key: str

    @classmethod
    def at(cls, address: str) -> Self:
        """Raises `ConnectionLost` if `address` is not one."""
        url = server_url(address)
        parts = urlsplit(url)
        host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
        port = parts.port or (443 if parts.scheme == "wss" else 80)
        # With the scheme, so that a mistyped http:// never sends a token in the clear.
        key = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}{parts.path}"
        return cls(url, key)

    @property
    def site(self) -> str:
        """Where its links start."""
        parts = urlsplit(self.url)
        return f"{parts.scheme.replace('ws', 'http')}://{parts.netloc.rpartition('@')[2]}"

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in _LOOPBACK

    def is_same(self, other: "Venue") -> bool:
        return Venue.at(self.url).key == Venue.at(other.url).key


class Link(NamedTuple):
    """`view` is the page that it names, such as `join`; `code` for a bare code; or empty."""

    venue: Venue | None = None
    view: str = ""
    code: str = ""

    @classmethod
    def read(cls, pasted: str) -> Self:
        """Take a code, or a link with or without its scheme and the sentence around it."""
        words = [word.strip(_WRAPPING) for word in pasted.split()]
        links = [word for word in words if "://" in word]
        links += [word for word in words if _ADDRESS.fullmatch(word)]
        text = links[0] if links else " ".join(words)
        venue = Venue.at(text) if links else None
        path = text.split("://")[-1].partition("/")[2] if venue else text
        if found := _VIEW.search(path):
            view = (found[1] or found[3]).lower().replace("replay", "game")
            return cls(venue, view, found[2] or "")
        return cls(venue) if venue or not text else cls(None, "code", text)
