"""The browser client's files, read once at the start, so that no request can name one on the disk.

Pages name their files inside a folder whose name is a hash of them all. Such a file never changes,
so a browser keeps it and does not ask again.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cached_property
from pathlib import Path

from noughts.server.net.page_links import join_stylesheets, preload_modules

_FOR_EVER = "public, max-age=31536000, immutable"
_STATIC = re.compile(r"/static/(?:(v-[0-9a-f]{12})/)?(.+)")
# Python's built-in table, not the system's, which on some machines calls scripts plain text.
_TYPES = mimetypes.MimeTypes()


class File:
    def __init__(self, name: str, body: bytes) -> None:
        self.body = body
        self.tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.kind = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Assets:
    def __init__(self, static: Path, prefix: str) -> None:
        found = sorted(path for path in static.rglob("*") if path.is_file())
        bodies = {path.relative_to(static).as_posix(): path.read_bytes() for path in found}
        pages = {name: bodies[name].decode() for name in bodies if name.endswith(".html")}
        for name, page in pages.items():
            joined = f"css/{name}.css"
            page, bodies[joined] = join_stylesheets(page, joined, bodies)
            pages[name] = preload_modules(page, bodies)
        self._files = {name: File(name, body) for name, body in bodies.items()}
        listing = "".join(name + file.tag for name, file in self._files.items())
        self._version = f"v-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
        self.pages = {
            name: File(name, self._addressed(page, prefix).encode()) for name, page in pages.items()
        }

    def find(self, path: str) -> tuple[File, str] | None:
        """The file at a path that begins with `/static/`, and its `Cache-Control`."""
        match = _STATIC.fullmatch(path)
        if not match or match[2] not in self._files:
            return None
        version, name = match.groups()
        if version is None:
            return self.pages.get(name) or self._files[name], "no-cache"
        # In an upgrade, a page from another release may ask. This file is the best guess at what
        # it wants, but must not be kept under that release's name.
        return self._files[name], _FOR_EVER if version == self._version else "no-store"

    def _addressed(self, page: str, prefix: str) -> str:
        page = page.replace('="/static/', f'="/static/{self._version}/')
        page = re.sub(r'(="(?=/static/)|href="(?=/))', rf"\g<1>{prefix}", page)
        return page.replace('name="base-path" content=""', f'name="base-path" content="{prefix}"')
