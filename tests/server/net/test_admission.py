"""Whose request it is, and which pages may open a WebSocket."""

import pytest

from noughts.server.net.admission import Admission
from noughts.server.net.messages import Request
from noughts.server.net.origins import Origins
from noughts.server.settings import Settings


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("10.0.0.1:5555", "10.0.0.1"),
        ("192.0.2.9, 10.0.0.1, 127.0.0.2:80", "10.0.0.1"),
        ("[2001:DB8::1]:5555", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:80", "2001:db8::/64"),
        ("[::ffff:10.0.0.1]:1", "10.0.0.1"),
        ("unknown:80", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(forwarded, address):
    admission = Admission(Settings(trusted_proxies="127.0.0.0/8"), None)
    request = Request("GET", "/", "", "1.1", {"x-forwarded-for": forwarded})
    assert admission.address("127.0.0.1", request) == address
    assert admission.address("192.0.2.1", request) == "192.0.2.1"


def test_an_origin_is_the_same_with_or_without_its_usual_port():
    named = {"origins": "https://Other.test:443/page", "public_url": "https://schüle.test/a/b"}
    origins = Origins(Settings(**named))
    for origin, host in [
        ("https://example.test", "example.test:443"),
        ("http://example.test:80", "Example.test"),
        ("http://[::1]:8000", "[::1]:8000"),
        ("https://other.test", "inside:8000"),
        ("https://xn--schle-mva.test", "inside:8000"),
    ]:
        assert origins.allow(origin, host), origin
    for origin, host in [
        ("http://example.test", "example.test:443"),
        ("https://example.test:8443", "example.test"),
        ("http://other.test", "inside:8000"),
        ("null", "null"),
        ("https://[", ""),
    ]:
        assert not origins.allow(origin, host), origin


def test_refused_origins_cannot_flood_the_log(caplog):
    origins = Origins(Settings())
    for number in range(1000):
        origins.allow(f"https://{number // 2}.test/{'a' * 5000}", "here.test")
    assert len(set(caplog.messages)) == len(caplog.messages) == 10
    assert all(len(line) < 500 and "NOUGHTS_ORIGINS" in line for line in caplog.messages)
