"""From a connection's bytes to its requests, one at a time. httptools does the parsing."""

from contextlib import suppress
from http import HTTPStatus

import httptools

from noughts.server.net.messages import Request

LONGEST_HEAD = 32 * 1024
_LONGEST_FIRST_LINE = 8 * 1024
_MOST_LINES = 128


class BadRequest(Exception):
    def __init__(self, text: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(text)
        self.status = status


class _Head:
    """What the parser has found. It is apart from the reader, or the two would be a cycle."""

    def __init__(self) -> None:
        self.target = b""
        self.headers: dict[str, str] = {}
        self.size = self.lines = 0
        self.is_complete = False

    def on_url(self, part: bytes) -> None:
        self.target += part

    def on_header(self, name: bytes, value: bytes) -> None:
        key, text = name.decode("latin-1").lower(), value.decode("latin-1").strip(" \t")
        self.headers[key] = f"{self.headers[key]},{text}" if key in self.headers else text

    def on_headers_complete(self) -> None:
        self.is_complete = True


class RequestReader:
    def __init__(self) -> None:
        self.unread = bytearray()
        """What has arrived and has not been parsed. After an upgrade, that is the first frames."""
        self._begin()

    @property
    def is_midway(self) -> bool:
        return bool(self._head.target or self.unread)

    def next(self) -> Request | None:
        """The next request if all of its head is here. After `BadRequest`, read no more."""
        head, unread = self._head, self.unread
        # A line at a time, so that the parser stops where the head does.
        while unread and not head.is_complete:
            size = unread.find(b"\n") + 1 or len(unread)
            line = bytes(unread[:size])
            del unread[:size]
            self._count(line)
            try:
                with suppress(httptools.HttpParserUpgrade):
                    self._parser.feed_data(line)
            except httptools.HttpParserError as error:
                raise BadRequest(f"The request is not valid HTTP: {error}.") from None
        if not head.is_complete:
            return None
        request = self._request()
        self._begin()
        return request

    def _begin(self) -> None:
        self._head = _Head()
        self._parser = httptools.HttpRequestParser(self._head)

    def _count(self, line: bytes) -> None:
        head = self._head
        head.size += len(line)
        if not head.lines and head.size > _LONGEST_FIRST_LINE:
            text = f"A request's first line may have {_LONGEST_FIRST_LINE} bytes."
            raise BadRequest(text, HTTPStatus.REQUEST_URI_TOO_LONG)
        head.lines += line.endswith(b"\n")
        if head.size > LONGEST_HEAD or head.lines > _MOST_LINES:
            text = f"A request's head may have {LONGEST_HEAD} bytes and {_MOST_LINES} lines."
            raise BadRequest(text, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def _request(self) -> Request:
        version, headers = self._parser.get_http_version(), self._head.headers
        if version not in ("1.0", "1.1"):
            raise BadRequest("Use HTTP/1.1 or HTTP/1.0.", HTTPStatus.HTTP_VERSION_NOT_SUPPORTED)
        # HTTP/1.1 also asks for one, but health checks written for the first release may send none.
        if "," in headers.get("host", ""):
            raise BadRequest("A request has at most one Host header.")
        try:
            url = httptools.parse_url(self._head.target)
        except httptools.HttpParserInvalidURLError:
            raise BadRequest("The request does not name a path.") from None
        path, query = (
            each.decode(errors="replace") for each in (url.path or b"/", url.query or b"")
        )
        return Request(self._parser.get_method().decode(), path, query, version, headers)
