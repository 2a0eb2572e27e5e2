"""The address that others are given."""

import pytest

from noughts.server.net.addresses import likeliest, local_url, shared_url
from noughts.server.settings import Settings

LOOPBACK, DOCKER = ("lo", "127.0.0.1"), ("docker0", "172.17.0.1")


@pytest.mark.parametrize(
    ("interfaces", "address"),
    [
        ([LOOPBACK, DOCKER, ("tun0", "10.8.0.2"), ("wlan0", "192.168.1.5")], "192.168.1.5"),
        ([("en1", "169.254.3.4"), ("en0", "10.0.0.7")], "10.0.0.7"),
        ([LOOPBACK, DOCKER], "172.17.0.1"),
        ([LOOPBACK], None),
    ],
)
def test_a_real_network_comes_before_containers_and_tunnels(interfaces, address):
    assert likeliest(interfaces) == address


def test_only_a_server_on_every_interface_or_with_a_public_url_has_one():
    assert shared_url(Settings(host="127.0.0.1"), 8000) is None
    assert shared_url(Settings(public_url="https://Example.org/"), 8000) == "https://example.org"


def test_the_local_address_is_one_that_can_be_opened():
    urls = [local_url(host, 80) for host in ("0.0.0.0", "::", "10.0.0.7")]
    assert urls == ["http://127.0.0.1:80", "http://[::1]:80", "http://10.0.0.7:80"]
