"""`noughts account`: show, register, login, logout, password, sign-out-others and delete."""

from typing import Annotated

import typer
from typer import Argument, Option

account = typer.Typer(
    help="Register your name or a bot's, and sign in anywhere.",
    epilog="A password is read from NOUGHTS_PASSWORD, a hidden prompt or a line of standard input.",
)

_Server = Annotated[
    str | None,
    Option(
        "--server",
        metavar="URL",
        help="The server.",
        show_default="NOUGHTS_SERVER, or the one on this computer",
    ),
]
_Bot = Annotated[
    str | None,
    Option(
        "--bot",
        metavar="BOT",
        help="Act for a bot: its --name in `noughts bot`, or its engine if it has none.",
    ),
]


@account.callback(invoke_without_command=True)
def _by_default(context: typer.Context, bot: _Bot = None, server: _Server = None) -> None:
    if context.invoked_subcommand is None:
        show(bot, server)
    else:  # The options may come before the subcommand as well as after it.
        given = {"bot": bot, "server": server}
        context.default_map = {
            context.invoked_subcommand: {name: value for name, value in given.items() if value}
        }


@account.command()
def show(bot: _Bot = None, server: _Server = None) -> None:
    """Print who you are."""
    from noughts.cli._account_run import run_show
    from noughts.cli._account_saved import Saved

    run_show(Saved.find(server, bot))


@account.command()
def register(
    name: Annotated[
        str | None, Argument(help="The account's name.", show_default="your present one")
    ] = None,
    bot: _Bot = None,
    server: _Server = None,
) -> None:
    """Turn your guest into an account, which keeps its games and ratings."""
    from noughts.cli._account_run import run_register
    from noughts.cli._account_saved import Saved

    run_register(Saved.find(server, bot), name)


@account.command()
def login(
    name: Annotated[
        str | None, Argument(help="The account's name.", show_default="the last one, or BOT")
    ] = None,
    bot: _Bot = None,
    server: _Server = None,
) -> None:
    """Sign this computer in to an account."""
    from noughts.cli._account_run import run_login
    from noughts.cli._account_saved import Saved

    run_login(Saved.find(server, bot), name)


@account.command()
def logout(bot: _Bot = None, server: _Server = None) -> None:
    """Sign this computer out of its account."""
    from noughts.cli._account_run import run_logout
    from noughts.cli._account_saved import Saved

    run_logout(Saved.find(server, bot))


@account.command()
def password(bot: _Bot = None, server: _Server = None) -> None:
    """Change the password, and sign other devices out. It reads the present one, then the new."""
    from noughts.cli._account_run import run_password
    from noughts.cli._account_saved import Saved

    run_password(Saved.find(server, bot))


@account.command()
def sign_out_others(bot: _Bot = None, server: _Server = None) -> None:
    """Sign every other device out."""
    from noughts.cli._account_run import run_sign_out_others
    from noughts.cli._account_saved import Saved

    run_sign_out_others(Saved.find(server, bot))


@account.command()
def delete(
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
    bot: _Bot = None,
    server: _Server = None,
) -> None:
    """Delete your account or your guest, for good."""
    from noughts.cli._account_run import run_delete
    from noughts.cli._account_saved import Saved

    run_delete(Saved.find(server, bot), is_sure=yes)
