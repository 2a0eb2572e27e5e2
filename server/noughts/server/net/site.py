"""Plain HTTP on the game's port: the browser client, health checks and metrics."""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable, Collection
from functools import cached_property
from http import HTTPStatus
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from noughts.server import metrics

_SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# Python's built-in table, not the system's, which on some machines calls scripts plain text.
_TYPES = mimetypes.MimeTypes()


class _File:
    def __init__(self, path: Path) -> None:
        self.body = path.read_bytes()
        self.tag = f'W/"{hashlib.sha256(self.body).hexdigest()[:20]}"'
        kind = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
        self.kind = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body)


class Site:
    """Files are read once, at the start, so no request can name a path on the disk."""

    def __init__(
        self, static: Path, views: Collection[str], trouble: Callable[[], str | None]
    ) -> None:
        found = (path for path in static.rglob("*") if path.is_file())
        self._files = {f"/static/{p.relative_to(static).as_posix()}": _File(p) for p in found}
        self._views = {"", *views}
        self._trouble = trouble

    def respond(self, request: Request) -> Response:
        response = self._route(request, request.path.partition("?")[0])
        if request.method == "HEAD":
            response.body = b""
        return response

    def _route(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD.", Allow="GET, HEAD")
        if path == "/healthz":
            return plain(HTTPStatus.OK, "ok")
        if path == "/readyz":
            trouble = self._trouble()
            return plain(
                HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK, trouble or "ok"
            )
        if path == "/metrics":
            return _response(HTTPStatus.OK, metrics.render(), {"Content-Type": CONTENT_TYPE_LATEST})
        is_view = path.lower().removeprefix("/").partition("/")[0] in self._views
        file = self._files.get("/static/index.html" if is_view else path)
        if file is None:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
        headers = {"Content-Type": file.kind, "ETag": file.tag, "Vary": "Accept-Encoding"}
        if file.tag in header(request, "If-None-Match"):
            return _response(HTTPStatus.NOT_MODIFIED, b"", headers)
        if "gzip" in header(request, "Accept-Encoding"):
            return _response(HTTPStatus.OK, file.zipped, headers | {"Content-Encoding": "gzip"})
        return _response(HTTPStatus.OK, file.body, headers)


def header(request: Request, name: str) -> str:
    """A header's value, or all of them if it was sent more than once."""
    return ",".join(request.headers.get_all(name))


def plain(status: HTTPStatus, text: str, **headers: str) -> Response:
    headers["Content-Type"] = "text/plain; charset=utf-8"
    return _response(status, f"{text}\n".encode(), headers)


def _response(status: HTTPStatus, body: bytes, own: dict[str, str]) -> Response:
    headers = Headers({"Connection": "close", "Cache-Control": "no-cache", **_SAFETY, **own})
    if status is not HTTPStatus.NOT_MODIFIED:
        headers["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, headers, body)
