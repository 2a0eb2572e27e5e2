"""`noughts bot`."""

from typing import Annotated

import typer

from noughts.cli._plugins import EngineMemory, EngineTime
from noughts.cli._tournament import Server


def bot(
    engine: Annotated[
        str,
        typer.Argument(
            help="A name, FILE.py, FILE.py:NAME:OPTION=VALUE, NAME.toml or exec:COMMAND."
        ),
    ],
    server: Server = None,
    variant: Annotated[
        list[str] | None,
        typer.Option("--variant", "-v", help="Play only this: a name or FILE.py. Repeatable."),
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
    seek: Annotated[
        bool, typer.Option(help="Seek rated games, or only wait for challenges.")
    ] = True,
    concurrency: Annotated[
        int, typer.Option(min=1, max=16, help="How many games to play at once.")
    ] = 1,
    join: Annotated[
        str | None, typer.Option(metavar="INVITE", help="Play this game: its link or code.")
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="LINK", help="Play this tournament: its link or code.")
    ] = None,
    seconds: EngineTime = 1.0,
    memory: EngineMemory = 1024,
) -> None:
    """Put an engine on a server, where it plays rated games, challenges or a tournament.

    With NOUGHTS_PASSWORD set, it signs in to the account of its name.
    """
    from noughts.cli._bot_orders import Flags
    from noughts.cli._bot_run import run_bot

    flags = Flags(
        engine=engine,
        server=server,
        variants=variant or [],
        name=name,
        games=games,
        clock=clock,
        seconds=seconds,
        memory=memory,
        seek=seek,
        concurrency=concurrency,
        join=join,
        tournament=tournament,
    )
    run_bot(flags)
