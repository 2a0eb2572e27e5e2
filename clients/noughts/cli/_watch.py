"""`noughts watch`."""

from typing import Annotated

import typer

from noughts.cli._play import ServerAddress


def watch(
    link: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LINK]", help="The link or code of a game or a tournament.", show_default="TV"
        ),
    ] = None,
    server: ServerAddress = None,
) -> None:
    """Watch live games and tournaments in the terminal."""
    from noughts.cli._terminal import run_terminal

    run_terminal(" ".join(link or ()), server, watching=True)
