"""Who may connect: browser origins, client addresses behind proxies, connections per address."""

import ipaddress
from collections import Counter
from http import HTTPStatus

from websockets.http11 import Request, Response

from noughts.server import metrics
from noughts.server.net.site import header, plain
from noughts.server.settings import Settings

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._origins = {origin.lower().rstrip("/") for origin in settings.origins}
        self._proxies = settings.trusted_proxies
        self._limit = None if settings.no_rate_limits else settings.max_connections_per_address
        self._open: Counter[str] = Counter()

    def address(self, peer: str, request: Request | None) -> str:
        """The client that limits apply to; empty for a trusted proxy that has yet to name one."""
        hops = header(request, "X-Forwarded-For").split(",") if request else []
        client = _read_ip(peer)
        # From the right: only what trusted proxies appended can be believed.
        while client and any(client in network for network in self._proxies):
            if request is None:
                return ""
            if not hops or (forwarded := _read_ip(hops.pop())) is None:
                break
            client = forwarded
        if client and client.version == 6:  # One subscriber has a whole /64.
            return str(ipaddress.ip_network((int(client), 64), strict=False))
        return str(client or peer)

    def count(self, address: str, change: int) -> None:
        if address:
            self._open[address] += change
            if not self._open[address]:
                del self._open[address]

    def is_flooding(self, address: str) -> bool:
        """Far enough past the limit not to be worth an explanation."""
        return self._limit is not None and self._open[address] > 2 * self._limit + 16

    def objection(self, address: str, request: Request) -> Response | None:
        """The response that turns a WebSocket request away, if it should be."""
        origin, host = header(request, "Origin").lower(), header(request, "Host").lower()
        same = origin.partition("://")[2] == host
        if origin and not same and self._origins.isdisjoint((origin, "*")):
            metrics.DROPS.labels("origin").inc()
            return plain(HTTPStatus.FORBIDDEN, "This origin is not in NOUGHTS_ORIGINS.")
        if self._limit is not None and self._open[address] > self._limit:
            metrics.DROPS.labels("connections").inc()
            text = f"One address may have {self._limit} connections. Close one first."
            return plain(HTTPStatus.TOO_MANY_REQUESTS, text)
        return None


def _read_ip(text: str) -> _Ip | None:
    try:
        ip = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return ip.ipv4_mapped or ip if ip.version == 6 else ip
