"""The usual WebSocket frames, read and written without the library's general code.

Almost every read from a client is one short frame that holds a whole message. websockets' parser
takes about a seventh of the server's time to find that out, so it gets only the other reads.
"""

from functools import lru_cache, partial

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT, _WHOLE_BINARY = 0x80 | Opcode.TEXT, 0x80 | Opcode.BINARY
_MASKED = 0x80
_LONGEST_SHORT = 125
_SHORT_HEADER = 6


def short_message(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, masked frame that holds a whole message."""
    length = len(data) - _SHORT_HEADER
    if 0 < length <= _LONGEST_SHORT and data[1] == _MASKED | length:
        payload: bytes = apply_mask(data[_SHORT_HEADER:], data[2:_SHORT_HEADER])
        # Text that is not ASCII has yet to be checked.
        if data[0] == _WHOLE_BINARY or (data[0] == _WHOLE_TEXT and payload.isascii()):
            return payload
    return None


def is_utf8(payload: bytes) -> bool:
    try:
        payload.decode()
    except UnicodeDecodeError:
        return False
    return True


def size_from_client(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    return length + _SHORT_HEADER + (0 if length <= _LONGEST_SHORT else 2 if length < 2**16 else 8)


def framed(payload: bytes, binary: bool) -> bytes:
    return (_binary_header if binary else _text_header)(len(payload)) + payload


def _header(opcode: Opcode, length: int) -> bytes:
    return Frame(opcode, bytes(length)).serialize(mask=False)[:-length]


# A server's frames are not masked, so all of one kind and length begin alike.
_binary_header = lru_cache(maxsize=4096)(partial(_header, Opcode.BINARY))
_text_header = lru_cache(maxsize=4096)(partial(_header, Opcode.TEXT))
