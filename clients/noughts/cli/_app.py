"""The table of commands. Each imports what it needs when it runs, so that all start quickly."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from noughts.cli._account import account
from noughts.cli._admin import admin
from noughts.cli._arena import arena
from noughts.cli._ask import ask
from noughts.cli._bot import bot
from noughts.cli._export import export
from noughts.cli._mistake import Mistake
from noughts.cli._play import play
from noughts.cli._plugins import plugins
from noughts.cli._replay import replay
from noughts.cli._serve import serve
from noughts.cli._solve import SOLVE_SETTINGS, solve
from noughts.cli._tournament import tournament
from noughts.cli._watch import watch

app = typer.Typer(
    help="Real-time multiplayer tic-tac-toe, with plugin AIs and rules.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(play)
app.command()(watch)
app.command()(bot)
app.command()(arena)
app.command()(replay)
app.command()(export)
app.command(context_settings=SOLVE_SETTINGS)(ask)
app.command(context_settings=SOLVE_SETTINGS)(solve)
app.add_typer(account, name="account")
app.add_typer(tournament, name="tournament")
app.add_typer(plugins, name="plugins")
app.add_typer(admin, name="admin")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"noughts {version('noughts')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command that the process's arguments name."""
    try:
        status = app(args=sys.argv[1:] or ["--help"], prog_name="noughts", standalone_mode=False)
    except Mistake as mistake:
        print(f"noughts: {mistake}", file=sys.stderr)
        sys.exit(1)
    except typer.TyperException as misuse:
        context = getattr(misuse, "ctx", None)
        command = context.command_path if context else "noughts"
        cause = " ".join(misuse.format_message().split()).rstrip(".")
        print(f"noughts: {cause}. See `{command} --help`.", file=sys.stderr)
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)
