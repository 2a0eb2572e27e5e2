"""Who may connect: client addresses behind proxies, origins, and connections per address."""

import ipaddress
import re
from collections import Counter
from http import HTTPStatus

from noughts.server import metrics
from noughts.server.net.messages import Request, Response, plain
from noughts.server.net.origins import Origins
from noughts.server.quotas import Connections, add_count
from noughts.server.settings import Settings

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


class Admission:
    def __init__(self, settings: Settings, websockets: Connections) -> None:
        self._origins = Origins(settings)
        self._proxies = settings.trusted_proxies
        self._limit = None if settings.no_rate_limits else settings.max_connections_per_address
        self._websockets = websockets
        self._http: Counter[str] = Counter()

    def address(self, peer: str, request: Request | None) -> str:
        """The client that limits apply to; empty for a trusted proxy that has yet to name one."""
        hops = request.items("x-forwarded-for") if request else []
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

    def count_http(self, peer: str, change: int) -> bool:
        """Count a socket that is not a WebSocket. Returns whether its address has too many."""
        if self._limit is None or not (address := self.address(peer, None)):
            return False
        add_count(self._http, address, change)
        # A browser keeps six beside its WebSocket.
        return self._http[address] > 8 * self._limit + 16

    def objection(self, address: str, request: Request) -> Response | None:
        """The response that turns a WebSocket request away, if it should be."""
        origin, host = request.header("origin"), request.header("host")
        if not (is_sandboxed(request) or self._origins.allow(origin, host)):
            metrics.DROPS.labels("origin").inc()
            return plain(HTTPStatus.FORBIDDEN, "This origin is not in NOUGHTS_ORIGINS.")
        if self._limit is not None and self._websockets.of(address) >= self._limit:
            metrics.DROPS.labels("connections").inc()
            text = f"One address may have {self._limit} connections. Close one first."
            return plain(HTTPStatus.TOO_MANY_REQUESTS, text)
        return None


def is_sandboxed(request: Request) -> bool:
    """An embed in a frame that has no origin. Any site can make one, so it may only watch."""
    return request.query == "embed" and request.header("origin") == "null"


def _read_ip(text: str) -> _Ip | None:
    """Some proxies add the client's port."""
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return ip.ipv4_mapped or ip if ip.version == 6 else ip
