"""HTTP requests and responses, apart from any socket."""

import re
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass, field
from email.utils import formatdate
from http import HTTPStatus

FRAMEABLE = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
"""The `Content-Security-Policy` of a page that other sites may embed."""

_USUAL = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": f"{FRAMEABLE}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_WITHOUT_BODY = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)
_REFUSED_CODING = re.compile(r"q\s*=\s*0(\.0*)?")


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str
    """As it was sent, with its percent escapes."""
    query: str
    version: str
    headers: Mapping[str, str]
    """By name in lower case. The values of one that was sent more than once are joined."""

    def header(self, name: str) -> str:
        return self.headers.get(name, "")

    def items(self, name: str) -> list[str]:
        """The parts of a header that is a list, in lower case."""
        return [item.strip() for item in self.header(name).lower().split(",")]

    @property
    def has_body(self) -> bool:
        length = self.header("content-length").lstrip("0")
        return bool(length) or "transfer-encoding" in self.headers

    @property
    def keeps_alive(self) -> bool:
        """No route reads a body, so nothing that follows one can be found."""
        options = self.items("connection")
        asked = self.version == "1.1" or "keep-alive" in options
        return asked and "close" not in options and not self.has_body

    @property
    def accepts_gzip(self) -> bool:
        codings = (item.partition(";") for item in self.items("accept-encoding"))
        allowed = {name.strip(): not _REFUSED_CODING.fullmatch(q.strip()) for name, _, q in codings}
        return allowed.get("gzip", allowed.get("*", False))

    def has_copy(self, tag: str) -> bool:
        """Whether the client holds the file with this weak `ETag`."""
        held = {item.removeprefix("w/") for item in self.items("if-none-match")}
        return not held.isdisjoint(("*", tag.removeprefix("W/")))


@dataclass(frozen=True, slots=True)
class Response:
    status: HTTPStatus
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)
    rest: AsyncGenerator[bytes, None] | None = None
    """The parts that follow `body`. Whoever is given the response must close this."""

    def head(self, framing: Mapping[str, str]) -> bytes:
        headers = {"Date": formatdate(usegmt=True), **_USUAL, **self.headers, **framing}
        if not self.rest and self.status not in _WITHOUT_BODY:
            headers["Content-Length"] = str(len(self.body))
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"HTTP/1.1 {self.status.value} {self.status.phrase}\r\n{lines}\r\n".encode()


class CutShort(Exception):
    """Raised by a response's `rest` when it cannot go on, so that it is not ended as if whole."""


def plain(status: HTTPStatus, text: str, headers: Mapping[str, str] | None = None) -> Response:
    own = {"Content-Type": "text/plain; charset=utf-8", **(headers or {})}
    return Response(status, f"{text}\n".encode(errors="replace"), own)
