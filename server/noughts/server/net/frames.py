"""The usual WebSocket frames, read and written without the library's general code.

Almost every read from a client is one short frame that holds a whole message. websockets' parser
takes about a seventh of the server's time to find that out, so it gets only the other reads.
"""

from functools import lru_cache

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

_WHOLE_MESSAGE = (0x80 | Opcode.TEXT, 0x80 | Opcode.BINARY)
_MASKED = 0x80
_LONGEST_SHORT = 125
_SHORT_HEADER = 6


def short_message(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, masked frame that holds a whole message."""
    length = len(data) - _SHORT_HEADER
    if 0 < length <= _LONGEST_SHORT and data[1] == _MASKED | length and data[0] in _WHOLE_MESSAGE:
        return apply_mask(data[_SHORT_HEADER:], data[2:_SHORT_HEADER])
    return None


def size_from_client(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    return length + _SHORT_HEADER + (0 if length <= _LONGEST_SHORT else 2 if length < 2**16 else 8)


@lru_cache(maxsize=4096)
def header(binary: bool, length: int) -> bytes:
    """A server's frames are not masked, so all of one kind and length begin alike."""
    frame = Frame(Opcode.BINARY if binary else Opcode.TEXT, bytes(length))
    return frame.serialize(mask=False)[:-length]
