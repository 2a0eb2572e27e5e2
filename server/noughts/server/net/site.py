"""Plain HTTP on the game's port: the browser client, health checks and metrics."""

import re
from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from noughts.server import metrics
from noughts.server.net.assets import Assets
from noughts.server.net.prefix import Prefix, first_segment
from noughts.server.settings import Settings

_SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_EMBED = re.compile(r"/embed/(tv|(game|tournament)/[^/]+)/?", re.IGNORECASE)


class Site:
    def __init__(
        self, static: Path, views: Collection[str], trouble: Callable[[], str | None]
    ) -> None:
        self.prefix = Prefix(Settings().public_url, views)
        self._assets = Assets(static, self.prefix.path)
        self._views = {"", *views}
        self._trouble = trouble

    def respond(self, request: Request) -> Response:
        response = self._route(request, self.prefix.remove(request.path.partition("?")[0]))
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
        headers = {"Vary": "Accept-Encoding"}
        if first_segment(path) in self._views:
            file = self._assets.pages["index.html"]
        elif _EMBED.fullmatch(path) and "embed.html" in self._assets.pages:
            file = self._assets.pages["embed.html"]
            policy = _SAFETY["Content-Security-Policy"]
            headers["Content-Security-Policy"] = policy.removesuffix("; frame-ancestors 'none'")
        elif found := self._assets.find(path):
            file, headers["Cache-Control"] = found
        else:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
        headers |= {"Content-Type": file.kind, "ETag": file.tag}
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
