"""Writes a file whole or not at all."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from noughts.server.errors import AdminError

Write = Callable[[bytes], None]


@contextmanager
def replacing(
    path: Path, kind: str, is_of_kind: Callable[[BinaryIO], bool], mode: int = 0o666
) -> Iterator[Write]:
    """Writes a file that gets this path once it is whole. It replaces only one of its `kind`."""
    name = repr(str(path))
    with _writing(name):
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise AdminError(f"{name} is a folder. Name a file.")
        if not target.parent.is_dir():
            raise AdminError(f"Cannot write {name}: its folder does not exist. Create it first.")
        if path.exists() and not (path.is_file() and _is_empty_or(is_of_kind, path)):
            raise AdminError(f"{name} exists, and is not {kind}. Name another file.")
        partial = target.with_name(f".noughts-{secrets.token_hex(4)}.part")
        descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        try:
            with os.fdopen(descriptor, "wb") as file:

                def write(data: bytes) -> None:
                    with _writing(name):  # At once, or it would be taken for a failure of Redis.
                        file.write(data)

                yield write
                file.flush()
                os.fsync(descriptor)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AdminError(f"Cannot write {name}: {error.strerror}.") from None


def _is_empty_or(is_of_kind: Callable[[BinaryIO], bool], path: Path) -> bool:
    with path.open("rb") as file:
        return not file.peek(1) or is_of_kind(file)
