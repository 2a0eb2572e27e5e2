"""The two encodings of a message."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgpack
import pydantic_core


@dataclass(frozen=True, slots=True, eq=False)
class Codec:
    """Turns a message into a frame's payload and back. `decode` raises `ValueError`."""

    name: str
    subprotocol: str
    binary: bool
    encode: Callable[[Any], bytes]
    decode: Callable[[bytes], Any]


# One packer, because making one allocates a large buffer.
MSGPACK = Codec("msgpack", "noughts.v1.msgpack", True, msgpack.Packer().pack, msgpack.unpackb)
JSON = Codec(
    "JSON",
    "noughts.v1.json",
    False,
    pydantic_core.to_json,
    partial(pydantic_core.from_json, allow_inf_nan=False),
)
