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
        typer.Argument(metavar="[LINK]", help="An invite's link or code, or a game's link."),
    ] = None,
    server: ServerAddress = None,
    name: Annotated[str | None, typer.Option(help="Change your name to this.")] = None,
    guest: Annotated[
        bool, typer.Option("--guest", help="Be a new player, and save nothing.")
    ] = False,
) -> None:
    """Play in the terminal: the computer, a friend, or whoever is online."""
    from noughts.cli._terminal import run_terminal

    run_terminal(" ".join(link or ()), server, name=name, guest=guest)
