"""What backups, restores and exports share: they write files, and may be stopped half-way."""

import signal
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from typer import Exit

from noughts.cli._mistake import Mistake
from noughts.cli._realm import on_realm

if TYPE_CHECKING:
    from noughts.server import Settings

_T = TypeVar("_T")


def run_job(
    redis: str | None,
    data_dir: Path | None,
    realm: str | None,
    work: "Callable[[Settings], Awaitable[_T]]",
) -> _T:
    """Like `on_realm`, but SIGTERM lets it tidy up as Ctrl-C does."""
    import asyncio

    async def job(settings: "Settings") -> _T:
        task = asyncio.ensure_future(work(settings))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return on_realm(redis, data_dir, realm, job)
    except asyncio.CancelledError:
        raise Exit(128 + signal.SIGTERM) from None


def named_file(typed: Path) -> Path:
    if str(typed) == "-":
        raise Mistake("This needs a file, and cannot use standard input or output.")
    try:
        return typed.expanduser()
    except RuntimeError:  # It begins with a tilde, but not with a user's name.
        return typed


def tell(text: str) -> None:
    print(text, file=sys.stderr)
