"""`noughts plugins`: list, check and new."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake

plugins = typer.Typer(help="List, check and create engines and variants.")


def _above_zero(seconds: float) -> float:
    if not 0 < seconds <= 3600:
        raise typer.BadParameter("it must be above 0 and at most 3600")
    return seconds


EngineTime = Annotated[
    float,
    typer.Option("--engine-time", callback=_above_zero, help="Seconds for each move."),
]
EngineMemory = Annotated[
    int, typer.Option("--engine-memory", min=64, help="Megabytes for each engine's process.")
]


@contextmanager
def plugin_mistakes() -> Iterator[None]:
    """Report trouble with a plugin as one line."""
    from noughts.plugins import PluginError

    try:
        yield
    except PluginError as error:
        raise Mistake(str(error)) from None


@plugins.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()


@plugins.command("list")
def list_() -> None:
    """Show every installed plugin, and each broken one with its error."""
    from noughts.cli._plugins_view import show_registry
    from noughts.plugins import Registry

    with plugin_mistakes():
        show_registry(Registry.load())


@plugins.command()
def check(
    name: Annotated[
        str,
        typer.Argument(
            help="An engine or a variant: its name, FILE.py or FILE.py:NAME. An engine may have "
            "options (bot.py:play:depth=6), or be NAME.toml, exec:COMMAND, gomocup:COMMAND, "
            "codingame:COMMAND or kaggle:FILE.py."
        ),
    ],
    variant: Annotated[
        list[str] | None,
        typer.Option(
            "--variant", "-v", help="Try an engine on this variant or FILE.py only. Repeatable."
        ),
    ] = None,
    seconds: EngineTime = 1.0,
    memory: EngineMemory = 1024,
    positions: Annotated[
        int, typer.Option(min=1, help="The most positions to try in each variant.")
    ] = 5000,
) -> None:
    """Check that a plugin keeps the rules, and show how an engine can be beaten."""
    from noughts.cli._drawing import console, show_engine_log
    from noughts.cli._plugins_view import show_report
    from noughts.plugins import check as check_plugin

    errors = console(stderr=True)
    with plugin_mistakes(), show_engine_log(errors), errors.status("Checking") as status:
        report = check_plugin(
            name,
            variants=variant or (),
            seconds=seconds,
            memory_mb=memory,
            positions=positions,
            progress=lambda game: status.update(f"Checking on {game}"),
        )
    show_report(report)
    raise typer.Exit(0 if report.ok else 1)


@plugins.command()
def new(
    name: Annotated[str, typer.Argument(help="The plugin's name, and its new folder's.")],
    variant: Annotated[
        bool, typer.Option("--variant", help="Write new rules, not an engine.")
    ] = False,
) -> None:
    """Write a small installable package with a working plugin and its tests."""
    from noughts.plugins._for_cli import scaffold

    with plugin_mistakes():
        made = scaffold(name, "variant" if variant else "engine", Path())
    # In full, as the environment that Noughts runs in is often not the active one.
    python, noughts = shlex.quote(sys.executable), shlex.quote(_as_typed())
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    trial = f"solve --variant {made.name}" if variant else f"arena {made.name} easy medium"
    print(f"Wrote {made.folder}/. The code to edit is {made.code}. Next:\n")
    print(f"  {pip} -e ./{made.folder}")
    print(f"  {noughts} plugins check {made.name}")
    print(f"  {noughts} {trial}")
    print(f"  {noughts} serve")


def _as_typed() -> str:
    from shutil import which

    return "noughts" if which("noughts") == sys.argv[0] else sys.argv[0]
