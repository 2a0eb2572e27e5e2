"""The path under which the site is published, which `NOUGHTS_PUBLIC_URL` gives."""

import re
from collections.abc import Collection

from pydantic import HttpUrl

from noughts.server.errors import StartError

_OWN = ("api", "embed", "healthz", "metrics", "readyz", "static", "ws")
"""The first path segments that are not views."""
_SAFE = re.compile(r"(/([\w.~-]|%[0-9A-Fa-f]{2})+)*", re.ASCII)


class Prefix:
    def __init__(self, public_url: HttpUrl | None, views: Collection[str]) -> None:
        """Raises `StartError` for an address under which the site cannot be published."""
        self.path = _path_of(public_url) if public_url else ""
        """Empty, or like `/games/noughts`. It needs no escaping in HTML."""
        self._starts = {"", *_OWN, *views}

    def remove(self, path: str) -> str:
        """The path within the site, whether or not a proxy has removed the prefix already."""
        if self.path and f"{path}/".startswith(f"{self.path}/"):
            rest = path.removeprefix(self.path) or "/"
            # Under the prefix /game, the path /game/ID is one whose prefix has gone.
            if first_segment(rest) in self._starts:
                return rest
        return path


def first_segment(path: str) -> str:
    return path.removeprefix("/").partition("/")[0].lower()


def _path_of(url: HttpUrl) -> str:
    path = (url.path or "").rstrip("/")
    if url.username or url.password:
        problem = "It is shown to every visitor, so leave out the name and password"
    elif url.query is not None or url.fragment is not None:
        problem = "Links are made by adding to it, so leave out the ? or # and all that follows"
    elif not _SAFE.fullmatch(path):
        problem = "Its path may have letters, digits and - _ . ~ between single slashes"
    elif first_segment(path) in _OWN:
        problem = f"Its path may not begin with /{first_segment(path)}, which the site itself uses"
    else:
        return path
    raise StartError(f"NOUGHTS_PUBLIC_URL cannot be used. {problem}.")
