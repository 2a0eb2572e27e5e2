"""The addresses at which people reach this server."""

import ipaddress
import socket

import psutil

from noughts.server.settings import Settings

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "wg")
"""How the names of containers' and tunnels' interfaces begin. A phone seldom reaches those."""


def local_url(host: str, port: int) -> str:
    """Where a program on this machine reaches a socket that is bound to `host`."""
    host = _EVERY_INTERFACE.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def shared_url(settings: Settings, port: int) -> str | None:
    """Where others reach the server, if that is known and is not the address that it was given.

    It is looked up each time, since a laptop moves between networks.
    """
    if settings.public_url:
        return str(settings.public_url).rstrip("/")
    if settings.host not in _EVERY_INTERFACE:
        return None
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    address = likeliest(found)
    return address and f"http://{address}:{port}"


def likeliest(found: list[tuple[str, str]]) -> str | None:
    """Of interfaces and their IPv4 addresses, the address that a phone nearby could use."""

    def doubt(pair: tuple[str, str]) -> tuple[bool, ...]:
        ip = ipaddress.ip_address(pair[1])
        return ip.is_link_local, pair[0].startswith(_VIRTUAL), not ip.is_private

    outside = [pair for pair in found if not ipaddress.ip_address(pair[1]).is_loopback]
    return min(outside, key=doubt)[1] if outside else None
