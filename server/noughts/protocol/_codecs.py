"""The two encodings of a message."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgpack
import msgspec
import pydantic_core


@dataclass(frozen=True, slots=True, eq=False)
class Codec:
    """Turns a message into a frame's payload and back. `decode` raises `ValueError`."""

    name: str
    subprotocol: str
    binary: bool
    encode: Callable[[Any], bytes]
    decode: Callable[[bytes], Any]


# msgspec writes the same bytes in a third of the time, and every event is written.
MSGPACK = Codec("msgpack", "noughts.v1.msgpack", True, msgspec.msgpack.encode, msgpack.unpackb)
JSON = Codec(
    "JSON",
    "noughts.v1.json",
    False,
    msgspec.json.encode,
    partial(pydantic_core.from_json, allow_inf_nan=False),
)
