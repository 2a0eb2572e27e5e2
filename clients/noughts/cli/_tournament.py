"""`noughts tournament`: create, start, end, standings, games and transfer."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

tournament = typer.Typer(help="Organise a tournament, and get its results.")

Server = Annotated[
    str | None,
    Option(
        "--server",
        metavar="URL",
        help="The server.",
        show_default="the link's, NOUGHTS_SERVER, or the one on this computer",
    ),
]
_Link = Annotated[str, Argument(metavar="LINK", help="The tournament's link, invite or id.")]
_Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
_Wait = Annotated[bool, Option("--wait", help="First wait until the tournament is over.")]


@tournament.command()
def create(
    name: Annotated[str, Argument(help="What entrants see it as.")],
    format: Annotated[
        str, Option(metavar="arena|swiss|round-robin", help="How entrants are paired.")
    ] = "arena",
    variant: Annotated[str, Option("--variant", "-v", help="One of the server's.")] = "classic",
    clock: Annotated[
        str | None, Option(metavar="SECONDS+INCREMENT", help="Each game's.", show_default="60+2")
    ] = None,
    minutes: Annotated[
        float | None, Option(max=720, help="An arena's length.", show_default="10")
    ] = None,
    rounds: Annotated[
        int | None, Option(min=1, max=30, help="A Swiss's length.", show_default="5")
    ] = None,
    engine: Annotated[
        list[str] | None,
        Option("--engine", "-e", help="Enter the server's engines: a,b or a pattern. Repeatable."),
    ] = None,
    rated: Annotated[bool, Option("--rated", help="Its games change ratings.")] = False,
    private: Annotated[bool, Option("--private", help="Only for those with the invite.")] = False,
    starts: Annotated[
        str | None,
        Option(
            metavar="TIME",
            help="Such as 14:30, 'in 10 minutes' or an ISO time.",
            show_default="when you start it",
        ),
    ] = None,
    allow: Annotated[
        Literal["anyone", "people", "bots"], Option(case_sensitive=False, help="Who may join.")
    ] = "anyone",
    max_entrants: Annotated[
        int | None, Option(min=2, max=1_000_000, help="The most who may join.")
    ] = None,
    rest: Annotated[float, Option(min=0, max=600, help="Seconds between a player's games.")] = 1,
    organiser: Annotated[
        str | None, Option(metavar="NAME", help="Change your own name to this.")
    ] = None,
    server: Server = None,
    as_json: _Json = False,
) -> None:
    """Make a tournament, and print its link. You organise it, and are not entered."""
    from noughts.cli._tournament_create import Terms, read_format, run_create

    terms = Terms(
        name=name,
        format=read_format(format),
        variant=variant,
        clock=clock,
        minutes=minutes,
        rounds=rounds,
        engines=engine or [],
        rated=rated,
        private=private,
        starts=starts,
        allow=allow,
        max_entrants=max_entrants,
        rest=rest,
    )
    run_create(terms, server, organiser, as_json=as_json)


@tournament.command()
def start(
    link: _Link,
    entrants: Annotated[
        int, Option(min=0, metavar="N", help="First wait until so many have entered.")
    ] = 0,
    server: Server = None,
) -> None:
    """Start a tournament that you made."""
    from noughts.cli._tournament_run import run_start

    run_start(link, server, entrants)


@tournament.command()
def end(link: _Link, server: Server = None) -> None:
    """End a tournament that you made, with the standings as they are."""
    from noughts.cli._tournament_run import run_end

    run_end(link, server)


@tournament.command()
def standings(
    link: _Link,
    wait: _Wait = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_json: _Json = False,
    server: Server = None,
) -> None:
    """Print every entrant's rank and points."""
    from noughts.cli._tournament_run import run_export, run_standings

    if csv and as_json:
        raise typer.BadParameter("give --csv or --json, not both")
    if csv:
        run_export(link, server, "standings", wait=wait)
    else:
        run_standings(link, server, wait=wait, as_json=as_json)


@tournament.command()
def games(
    link: _Link,
    wait: _Wait = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Save it.", show_default="standard output"),
    ] = None,
    server: Server = None,
) -> None:
    """Print the finished games as a game file, which `noughts replay` reads."""
    from noughts.cli._tournament_run import run_export

    run_export(link, server, "games", wait=wait, output=output)


@tournament.command()
def transfer(server: Server = None) -> None:
    """Print a code with which a browser becomes the organiser of your tournaments too."""
    from noughts.cli._tournament_run import run_transfer

    run_transfer(server)
