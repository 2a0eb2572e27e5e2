"""However a client's bytes are cut into reads, its requests are the same."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts.server.net.request_reader import BadRequest, RequestReader
from tests.support.fetching import request


def read(*pieces):
    reader, found = RequestReader(), []
    for piece in pieces:
        reader.unread += piece
        found += iter(reader.next, None)
    return found


@given(st.lists(st.integers(0, 150), max_size=8))
@settings(deadline=None)
def test_requests_arrive_whole_and_in_order(cuts):
    data = request("/a%20b?c=d#e", "X-Two: 1 ", "x-two:2") + b"\r\n" + request("/", method="HEAD")
    ends = [0, *sorted(cuts), 1000]
    first, second = read(*(data[start:end] for start, end in itertools.pairwise(ends)))
    assert (first.path, first.query, first.header("x-two")) == ("/a%20b", "c=d", "1,2")
    assert (second.method, second.headers) == ("HEAD", {"host": "x"})


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"GET /" + b"a" * 9000, 414, "8192 bytes"),
        (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 33_000, 431, "32768 bytes"),
        (request("/", *["A: b"] * 130), 431, "128 lines"),
        (b"\r\n" * 200, 431, "128 lines"),
        (request("/", version="2.0"), 505, "HTTP/1.1"),
        (request("/", "Host: y"), 400, "Host"),
        (request("/", "Content-Length: 1", "Transfer-Encoding: chunked"), 400, "Content-Length"),
        (request("/", "A : b"), 400, "header"),
        (request("x:443", method="CONNECT"), 400, "path"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_its_cause(data, status, cause):
    with pytest.raises(BadRequest, match=cause) as refused:
        read(data)
    assert refused.value.status == status


def test_gzip_is_used_only_where_it_is_accepted():
    def accepts(value):
        return read(request("/", f"Accept-Encoding: {value}"))[0].accepts_gzip

    assert all(map(accepts, ["gzip", "br, GZIP; q=0.5", "*", "gzip;q=0.001", "*;q=0, gzip"]))
    assert not any(map(accepts, ["", "gzip;q=0", "gzip ; Q=0.000, *", "*;q=0", "notgzip"]))


def test_a_tag_matches_weakly_and_whole():
    def has(value):
        return read(request("/", f"If-None-Match: {value}"))[0].has_copy('W/"ab"')

    assert all(map(has, ['W/"ab"', '"x", "ab"', "*"]))
    assert not any(map(has, ["", 'W/"abc"']))


def test_a_request_needs_no_host():
    reader = RequestReader()
    reader.unread += b"GET /healthz HTTP/1.1\r\n\r\n"
    assert reader.next().path == "/healthz"
