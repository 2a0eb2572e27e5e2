"""The file that holds a backup. docs/backup.md describes it."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from math import isnan
from typing import BinaryIO, Literal

from msgspec import MsgspecError, Struct, msgpack

from noughts.server.errors import AdminError

_MAGIC = b"noughts backup "
_VERSION = b"1\n"
_LONGEST_RECORD = 64 << 20
_GZIP = 16 + zlib.MAX_WBITS

FORMATS = (b"1", b"2")
"""The stored formats that this release backs up and restores."""


class Start(Struct, tag=True):
    realm: str
    time: int
    """The instant that it holds, as Unix time in ms."""
    fields: dict[bytes, bytes]
    """The realm's own hash."""


class Part(Struct, array_like=True, gc=False):
    """Some of one key. A key may come again, and its first part then replaces what came before."""

    key: bytes
    """Without the realm's prefix."""
    type: Literal["string", "list", "set", "hash", "zset"]
    lifetime: int
    """The ms that it had left to live, or 0 if it never expires."""
    is_first: bool
    items: list[bytes]
    """A hash's field or a sorted set's member is followed by its value or score."""

    def __post_init__(self) -> None:
        width = 2 if self.type in ("hash", "zset") else 1
        if len(self.items) % width or (self.type == "string" and len(self.items) != 1):
            raise ValueError("a key has the wrong number of items")
        if self.type == "zset" and any(isnan(float(score)) for score in self.items[1::2]):
            raise ValueError("a score is not a number")
        if self.key == b"realm" or not 0 <= self.lifetime < 1 << 46:
            raise ValueError("a key has an impossible name or lifetime")


class Parts(Struct, tag=True):
    parts: list[Part]


class End(Struct, tag=True):
    games: int
    players: int


Record = Start | Parts | End
_decode = msgpack.Decoder(Record).decode


class Writer:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._gzip = zlib.compressobj(level=3, wbits=_GZIP)
        write(self._gzip.compress(_MAGIC + _VERSION))

    def add(self, record: Record) -> None:
        """An `End` ends the file."""
        data = msgpack.encode(record)
        if len(data) > _LONGEST_RECORD:
            raise AdminError(f"A key of the realm holds over {_LONGEST_RECORD >> 20} MB at once.")
        self._write(self._gzip.compress(len(data).to_bytes(4) + data))
        if isinstance(record, End):
            self._write(self._gzip.flush())


def is_backup(file: BinaryIO) -> bool:
    """Whether it begins as one."""
    try:
        return gzip.GzipFile(fileobj=file).read(len(_MAGIC)) == _MAGIC
    except (OSError, EOFError, zlib.error):
        return False


def check(file: BinaryIO, name: str) -> tuple[Start, End]:
    """Read the whole file, and raise `AdminError` if anything is wrong with it."""
    start, end = (record for record in read(file, name) if not isinstance(record, Parts))
    assert isinstance(start, Start)
    assert isinstance(end, End)
    if (format := start.fields.get(b"format", b"")) not in FORMATS:
        shown = format[:20].decode(errors="replace")
        raise AdminError(f"{name} has format {shown!r}, which this release cannot read. Upgrade.")
    return start, end


def read(file: BinaryIO, name: str) -> Iterator[Record]:
    """A `Start`, any number of `Parts`, and an `End` once the checksum has been verified."""
    file.seek(0)
    if not is_backup(file):
        raise AdminError(f"{name} is not a file that `noughts admin backup` wrote.")
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as stream:
            if stream.readline(32) != _MAGIC + _VERSION:
                raise AdminError(f"{name} was written by a later release of Noughts. Upgrade.")
            record = _next(stream)
            if not isinstance(record, Start) or not 0 <= record.time < 1 << 46:
                raise ValueError("it has no start")
            yield record
            while isinstance(record := _next(stream), Parts):
                yield record
            if not isinstance(record, End) or stream.read(1):
                raise ValueError("its end is out of place")
            yield record
    except EOFError:
        raise AdminError(f"{name} is cut off. Copy it again, or use another backup.") from None
    except (OSError, zlib.error, MsgspecError, ValueError, RecursionError) as error:
        raise AdminError(f"{name} is damaged ({error}). Use another copy or backup.") from None


def _next(stream: gzip.GzipFile) -> Record:
    length = int.from_bytes(_exactly(stream, 4))
    if length > _LONGEST_RECORD:
        raise ValueError("a record is too long")
    record: Record = _decode(_exactly(stream, length))
    return record


def _exactly(stream: gzip.GzipFile, length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data
