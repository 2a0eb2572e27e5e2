"""`noughts export`."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from math import inf
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from noughts.cli._long_job import named_file, run_job, tell
from noughts.cli._mistake import Mistake
from noughts.cli._past_time import read_past
from noughts.cli._plural import count
from noughts.cli._realm import DataDirOption, RealmOption, RedisOption

_PANEL = "Which games"
_LONGEST = 500
_STANDARD_OUTPUT = (None, Path("-"), Path("/dev/stdout"))


def _filter(metavar: str, text: str) -> object:
    return Option(metavar=metavar, help=text, show_default=False, rich_help_panel=_PANEL)


def export(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A game file.", show_default="standard output")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The same as FILE.", show_default=False)
    ] = None,
    player: Annotated[
        str | None, _filter("PLAYER", "Of this player or engine: a name, an id or a link.")
    ] = None,
    variant: Annotated[str | None, _filter("NAME", "Of this variant.")] = None,
    tournament: Annotated[
        str | None, _filter("CODE", "Of this tournament: its code, id or link.")
    ] = None,
    since: Annotated[
        str | None, _filter("WHEN", "From this day or time: 2030-05-17, today, 7d.")
    ] = None,
    until: Annotated[str | None, _filter("WHEN", "Up to this time, or this day's end.")] = None,
    rated: Annotated[
        bool | None,
        Option("--rated/--unrated", help="Only those.", show_default=False, rich_help_panel=_PANEL),
    ] = None,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
) -> None:
    """Write a realm's finished public games as a game file, oldest first."""
    from noughts.server.admin.export import export as to_stream
    from noughts.server.admin.export import export_to_file
    from noughts.server.admin.export_filters import Filters

    if file and out:
        raise Mistake("Give FILE or --out, not both.")
    for flag, text in {
        "--player": player,
        "--variant": variant,
        "--tournament": tournament,
    }.items():
        if text is not None and not 0 < len(text.strip()) <= _LONGEST:
            raise Mistake(f"{flag} needs 1 to {_LONGEST} characters.")
    now = datetime.now()
    start = -inf if since is None else read_past("--since", since, now)[0]
    end = inf if until is None else read_past("--until", until, now)[1]
    if start >= end:
        raise Mistake("--since must be before --until.")
    filters, typed = Filters(player, variant, tournament, start, end, rated), file or out
    path = None if typed is None or typed in _STANDARD_OUTPUT else named_file(typed)

    if path and not _is_stream(path):
        games = run_job(redis, data_dir, realm, lambda s: export_to_file(s, filters, path, tell))
        tell(f"Wrote {count(games, 'game')} to {path}.")
        return
    with _writing():
        descriptor = os.open(path, os.O_WRONLY) if path else os.dup(1)
    try:
        write = partial(_write, descriptor)
        if not run_job(redis, data_dir, realm, lambda s: to_stream(s, filters, write, tell)):
            tell("There are no such games.")
    finally:
        os.close(descriptor)


def _is_stream(path: Path) -> bool:
    with _writing():
        return path.is_fifo() or path.is_char_device()


def _write(descriptor: int, data: bytes) -> None:
    """With no buffer, which Python would try to flush into a closed pipe as it exits."""
    with _writing():
        while data:
            data = data[os.write(descriptor, data) :]


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # Its reader, such as `head`, has had enough.
        raise Exit(128 + signal.SIGPIPE) from None
    except OSError as error:
        raise Mistake(f"Cannot write the games: {error.strerror}.") from None
