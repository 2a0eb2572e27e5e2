"""Servers, and the links and codes that people paste."""

import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from noughts.sdk import server_url
from noughts.sdk._for_terminal import locate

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
    address: str = ""
    """As it was given. Until it is `located`, the prefix in `url` is only the likeliest."""

    @classmethod
    def at(cls, address: str) -> Self:
        """Raises `ConnectionLost` if `address` is not one."""
        url = server_url(address)
        parts = urlsplit(url)
        host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
        port = parts.port or (443 if parts.scheme == "wss" else 80)
        # With the scheme, so that a mistyped http:// never sends a token in the clear.
        key = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}{parts.path}"
        return cls(url, key, address)

    async def located(self) -> "Venue":
        """With the prefix at which the server really is. Raises `ConnectionLost`."""
        url = await locate(self.address or self.url)
        return (self if url == self.url else Venue.at(url))._replace(address="")

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path.removesuffix("/ws")

    @property
    def site(self) -> str:
        """Where its links start."""
        parts = urlsplit(self.url)
        scheme, host = parts.scheme.replace("ws", "http"), parts.netloc.rpartition("@")[2]
        return f"{scheme}://{host}{self.prefix}"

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
        if links:
            return cls._on(Venue.at(text), text)
        return cls(None, *(_page(text) or ("code" if text else "", text)))

    async def located(self) -> "Link":
        """With its `venue` located, which also settles where its page's name begins."""
        if self.venue is None:
            return self
        venue = await self.venue.located()
        if venue.url == self.venue.url:
            return self._replace(venue=venue)
        return self._on(venue, self.venue.address)

    @classmethod
    def _on(cls, venue: Venue, link: str) -> Self:
        segments = [part for part in link.split("://", 1)[-1].split("/")[1:] if part]
        return cls(venue, *(_page("/".join(segments[venue.prefix.count("/") :])) or ("", "")))


def _page(path: str) -> tuple[str, str] | None:
    """The view and the code that a path names."""
    if not (found := _VIEW.search(path)):
        return None
    return (found[1] or found[3]).lower().replace("replay", "game"), found[2] or ""
