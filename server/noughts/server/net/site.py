"""What each path answers: the browser client, the API, health checks and metrics."""

from collections.abc import Awaitable, Callable, Collection
from http import HTTPStatus
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST

from noughts.server import metrics
from noughts.server.net.assets import Assets, File
from noughts.server.net.messages import FRAMEABLE, Request, Response, plain
from noughts.server.net.prefix import Prefix, first_segment
from noughts.server.settings import Settings

Api = Callable[[Request, str, str], Awaitable[Response]]
"""Takes a request, its path within the site, and its client's address."""

_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
"""For an embed in a sandboxed frame, which has no origin of its own."""


class Site:
    def __init__(
        self,
        static: Path,
        views: Collection[str],
        trouble: Callable[[], str | None],
        settings: Settings,
        api: Api,
    ) -> None:
        self.prefix = Prefix(settings.public_url, views)
        self._assets = Assets(static, self.prefix.path)
        self._views = {"", *views}
        self._trouble = trouble
        self._api = api

    async def respond(self, request: Request, path: str, address: str) -> Response:
        """`path` is without the prefix."""
        if first_segment(path) == "api":
            return await self._api(request, path, address)
        if request.method not in ("GET", "HEAD"):
            allowed = {"Allow": "GET, HEAD"}
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD.", allowed)
        if path == "/healthz":
            return plain(HTTPStatus.OK, "ok")
        if path == "/readyz":
            trouble = self._trouble()
            status = HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK
            return plain(status, trouble or "ok", _ANY_ORIGIN)
        if path == "/metrics":
            return Response(HTTPStatus.OK, metrics.render(), {"Content-Type": CONTENT_TYPE_LATEST})
        return self._page(request, path)

    def _page(self, request: Request, path: str) -> Response:
        pages = self._assets.pages
        if first_segment(path) in self._views:
            return _file(request, pages["index.html"], {})
        # Any such path, since a frame can show why it is wrong only with a page that may be framed.
        if first_segment(path) == "embed":
            return _file(request, pages["embed.html"], {"Content-Security-Policy": FRAMEABLE})
        if found := self._assets.find(path):
            return _file(request, found[0], {"Cache-Control": found[1], **_ANY_ORIGIN})
        return plain(HTTPStatus.NOT_FOUND, "There is no such page.")


def _file(request: Request, file: File, own: dict[str, str]) -> Response:
    headers = {"Content-Type": file.kind, "ETag": file.tag, "Vary": "Accept-Encoding", **own}
    if request.has_copy(file.tag):
        return Response(HTTPStatus.NOT_MODIFIED, b"", headers)
    if request.accepts_gzip:
        return Response(HTTPStatus.OK, file.zipped, headers | {"Content-Encoding": "gzip"})
    return Response(HTTPStatus.OK, file.body, headers)
