"""HTTP as others speak it: the standard library's client, and bare bytes."""

import asyncio
import http.client
import io
import json
from contextlib import closing
from types import SimpleNamespace


class Fetched:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def lines(self):
        return [json.loads(line) for line in self.body.splitlines()]


async def fetch(target, path, method="GET", **headers):
    """An underscore in a header's name stands for a dash."""

    def ask():
        with closing(http.client.HTTPConnection("127.0.0.1", target.port)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, headers=named)
            return Fetched(connection.getresponse())

    return await asyncio.to_thread(ask)


def request(path, *headers, method="GET", version="1.1"):
    return "\r\n".join([f"{method} {path} HTTP/{version}", "Host: x", *headers, "", ""]).encode()


async def exchange(target, data, *, half_close=False):
    """All that is sent in answer to `data`, until the server closes."""
    reader, writer = await asyncio.open_connection("127.0.0.1", target.port)
    with closing(writer):
        writer.write(data)
        if half_close:
            writer.write_eof()
        return await reader.read()


class _KeptOpen(io.BytesIO):
    def close(self):
        """Each response closes its file, and the next must go on from there."""


def responses(data, methods=()):
    """The responses in `data`. `methods` are those of the first requests, if not GET."""
    file, methods, found = _KeptOpen(data), iter(methods), []
    while file.tell() < len(data):
        sock = SimpleNamespace(makefile=lambda _: file)
        response = http.client.HTTPResponse(sock, method=next(methods, "GET"))
        response.begin()
        found.append(Fetched(response))
    return found
