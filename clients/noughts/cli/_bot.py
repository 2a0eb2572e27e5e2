"""`noughts bot`."""

from typing import Annotated

import typer

from noughts.cli._plugins import EngineMemory, EngineTime


def bot(
    engine: Annotated[
        str,
        typer.Argument(
            help="A name, FILE.py, FILE.py:NAME:OPTION=VALUE, NAME.toml or exec:COMMAND."
        ),
    ],
    server: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="NOUGHTS_SERVER",
            help="The server to play on.",
            show_default="the one on this computer",
        ),
    ] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option("--variant", "-v", help="Seek only this: a name or FILE.py. Repeatable."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="Each name has its own rating.", show_default="the engine's title"),
    ] = None,
    games: Annotated[
        int | None, typer.Option("--games", "-n", min=1, help="Stop after this many.")
    ] = None,
    clock: Annotated[
        str | None,
        typer.Option(metavar="SECONDS+INCREMENT", help="The clock to seek.", show_default="60+2"),
    ] = None,
    seconds: EngineTime = 1.0,
    memory: EngineMemory = 1024,
) -> None:
    """Put an engine on a server, where it plays rated games as a bot."""
    from noughts.cli._bot_run import Orders, run_bot

    run_bot(Orders(engine, server, variant or [], name, games, clock, seconds, memory))
