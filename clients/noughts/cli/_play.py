"""`noughts play`."""

from typing import Annotated

import typer

ServerAddress = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="URL",
        envvar="NOUGHTS_SERVER",
        help="The server, unless LINK names one.",
        show_default="the one on this computer, or a private one",
    ),
]


def play(
    link: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LINK]", help="The link or code of an invite, a tournament or a game."
        ),
    ] = None,
    server: ServerAddress = None,
    name: Annotated[str | None, typer.Option(help="Change your name to this.")] = None,
    guest: Annotated[
        bool, typer.Option("--guest", help="Be a new player, and save nothing.")
    ] = False,
) -> None:
    """Play in the terminal: the computer, a friend, whoever is online, or a tournament."""
    from noughts.cli._terminal import run_terminal

    run_terminal(" ".join(link or ()), server, name=name, guest=guest)
