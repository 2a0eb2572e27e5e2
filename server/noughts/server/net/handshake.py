"""A request that asks to become a WebSocket. websockets checks it and makes the answer."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from websockets import http11
from websockets.datastructures import Headers
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from noughts.protocol import JSON, MSGPACK, Codec
from noughts.server.net.messages import Request, Response

_CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
_NAMES = [Subprotocol(name) for name in _CODECS]
_OF_THE_CONNECTION = ("Connection", "Content-Length", "Date")


class Upgrade(NamedTuple):
    reply: bytes
    codec: Codec


class _Negotiation(ServerProtocol):
    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        if not subprotocols:
            return None
        known = [name for name in subprotocols if name in _CODECS]
        return known[0] if known else super().select_subprotocol(subprotocols)


def shake_hands(request: Request) -> Upgrade | Response:
    """The upgrade, or the response that says what is wrong with the request."""
    negotiation, headers = _Negotiation(subprotocols=_NAMES), Headers(request.headers)
    asked = http11.Request(request.path, headers, request.method, f"HTTP/{request.version}")
    answer = negotiation.accept(asked)
    negotiation.parser.close()  # It refers back to its protocol: a cycle, until closed.
    if answer.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
        return Upgrade(answer.serialize(), _CODECS.get(negotiation.subprotocol or "", JSON))
    own = {k: v for k, v in answer.headers.raw_items() if k not in _OF_THE_CONNECTION}
    return Response(HTTPStatus(answer.status_code), bytes(answer.body), own)
