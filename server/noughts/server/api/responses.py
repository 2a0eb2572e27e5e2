"""The API's responses, which any site's scripts may read."""

import re
from collections.abc import AsyncGenerator
from http import HTTPStatus
from urllib.parse import quote

from noughts.protocol import JSON, Refused
from noughts.server.net.messages import Response

_METHODS = "GET, HEAD, OPTIONS"
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Content-Disposition, Retry-After",
}
_JSON = {"Content-Type": "application/json", **_CORS}
_STATUSES: dict[str, tuple[HTTPStatus, dict[str, str]]] = {
    "bad_message": (HTTPStatus.BAD_REQUEST, {}),
    "rate_limited": (HTTPStatus.TOO_MANY_REQUESTS, {"Retry-After": "60"}),
    "unavailable": (HTTPStatus.SERVICE_UNAVAILABLE, {"Retry-After": "1"}),
}

PREFLIGHT = Response(
    HTTPStatus.NO_CONTENT,
    headers={
        "Access-Control-Allow-Methods": _METHODS,
        "Access-Control-Allow-Headers": "*",
        "Access-Control-Max-Age": "86400",
        "Allow": _METHODS,
        **_CORS,
    },
)


def line(value: object) -> bytes:
    return JSON.encode(value) + b"\n"


def error_line(refusal: Refused) -> bytes:
    return line({"type": "error", "code": refusal.code, "message": refusal.message})


def found(body: bytes) -> Response:
    return Response(HTTPStatus.OK, body, _JSON)


def refused(refusal: Refused) -> Response:
    status, own = _STATUSES.get(refusal.code, (HTTPStatus.NOT_FOUND, {}))
    return Response(status, error_line(refusal), _JSON | own)


def wrong_method() -> Response:
    body = error_line(Refused("bad_message", f"The API is read-only. It answers {_METHODS}."))
    return Response(HTTPStatus.METHOD_NOT_ALLOWED, body, _JSON | {"Allow": _METHODS})


def download(
    name: str, kind: str, body: bytes, rest: AsyncGenerator[bytes, None] | None = None
) -> Response:
    """`name` may hold anything that a player has typed."""
    simple = re.sub(r"[^A-Za-z0-9.-]", "_", name)
    disposition = f"attachment; filename=\"{simple}\"; filename*=UTF-8''{quote(name, safe='')}"
    headers = {"Content-Type": kind, "Content-Disposition": disposition, **_CORS}
    return Response(HTTPStatus.OK, body, headers, rest)
