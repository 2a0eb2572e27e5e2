"""What the commands that work through Redis share: their options, and how they run and print."""

import json
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Option

from noughts.cli._mistake import Mistake

if TYPE_CHECKING:
    from noughts.server import Settings
    from noughts.server.admin import Direct

_T = TypeVar("_T")
_PANEL = "Which realm"

RedisOption = Annotated[
    str | None,
    Option(metavar="URL", help="The realm's Redis.", show_default=False, rich_help_panel=_PANEL),
]
DataDirOption = Annotated[
    Path | None,
    Option(
        metavar="DIR",
        help="The data folder of a server with a private Redis.",
        show_default="user data",
        rich_help_panel=_PANEL,
    ),
]
RealmOption = Annotated[
    str | None,
    Option(metavar="NAME", help="Its name.", show_default="noughts", rich_help_panel=_PANEL),
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]


def on_realm(
    redis: str | None,
    data_dir: Path | None,
    realm: str | None,
    work: "Callable[[Settings], Coroutine[Any, Any, _T]]",
) -> _T:
    """Run `work` with the settings that these options and the environment give."""
    import asyncio

    from noughts.server import AdminError, StartError, read_settings

    if redis and data_dir:
        raise Mistake("Give --redis or --data-dir, not both.")
    try:
        settings = read_settings(redis=redis, data_dir=data_dir, realm=realm)
        if data_dir:  # The flag wins over NOUGHTS_REDIS.
            settings = settings.model_copy(update={"redis": None})
        return asyncio.run(work(settings))
    except (AdminError, StartError) as error:
        raise Mistake(str(error)) from None


def in_realm(
    redis: str | None,
    data_dir: Path | None,
    realm: str | None,
    work: "Callable[[Direct], Awaitable[_T]]",
) -> _T:
    """The same, with a connection to a realm whose Redis is running."""
    from noughts.server.admin.realm import open_realm

    async def connected(settings: "Settings") -> _T:
        async with open_realm(settings) as direct:
            return await work(direct)

    return on_realm(redis, data_dir, realm, connected)


def report(as_json: bool, value: object, sentence: str) -> None:
    if as_json:
        print_json(value)
    else:
        print(sentence)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
