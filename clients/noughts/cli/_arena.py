"""`noughts arena`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import EngineMemory, EngineTime, plugin_mistakes

_Engines = Annotated[
    list[str],
    typer.Argument(
        help="Two or more: names, FILE.py, exec:COMMAND and so on, or a folder of them."
    ),
]
_Variant = Annotated[
    str | None,
    typer.Option("--variant", "-v", help="A name or FILE.py.", show_default="the first"),
]
_Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        "-n",
        min=1,
        help="For each pair of engines. With --sprt, at most.",
        show_default="100; fewer for a large folder; 50,000 with --sprt",
    ),
]
_Openings = Annotated[
    bool, typer.Option("--openings", help="Begin from varied openings, each from both seats.")
]
_Sprt = Annotated[
    str | None,
    typer.Option(
        metavar="ELO0,ELO1",
        help="Stop once it is clear whether the first of two engines is ELO0 or ELO1 stronger.",
    ),
]
_Gauntlet = Annotated[bool, typer.Option("--gauntlet", help="Play the first against the rest.")]
_Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, help="Games at once.", show_default="one for each core"),
]
_Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep every game, for `noughts replay`.")
]
_Csv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the standings for a spreadsheet.")
]
_Html = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a page of the results and the games.")
]


def arena(
    engines: _Engines,
    variant: _Variant = None,
    games: _Games = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    openings: _Openings = False,
    sprt: _Sprt = None,
    gauntlet: _Gauntlet = False,
    seconds: EngineTime = 1.0,
    memory: EngineMemory = 1024,
    jobs: _Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    out: _Out = None,
    csv: _Csv = None,
    html: _Html = None,
) -> None:
    """Play engines against each other, with seats swapped, and compare their strength.

    Ctrl-C keeps what has been played.
    """
    from noughts.cli._arena_files import Outputs
    from noughts.cli._arena_run import run
    from noughts.plugins._for_cli import Sprt, load_entries, make_plan

    # The shell makes two words of `--sprt 0, 20`.
    numbers = [text for text in engines if re.fullmatch(r"\+?[\d.]+", text) and text.strip(".")]
    if sprt is not None and len(numbers) == 1 and re.fullmatch(r"[-+]?[\d.]+,?", sprt):
        sprt, engines = f"{sprt} {numbers[0]}", [text for text in engines if text != numbers[0]]
    try:
        test = None if sprt is None else Sprt.read(sprt)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--sprt'") from None
    outputs = Outputs(out, csv, html)
    if not engines:
        raise Mistake("An arena needs two engines or more. Try `arena easy medium`.")
    with plugin_mistakes():
        entries = load_entries(variant or "", engines)
        plan = make_plan(
            entries,
            engines,
            games=games,
            seed=seed,
            seconds=seconds,
            memory_mb=memory,
            openings=openings,
            gauntlet=gauntlet,
            sprt=test,
        )
    at_once = jobs or min(os.cpu_count() or 1, 16)
    run(plan, entries.registry, outputs, memory=memory, at_once=at_once, as_json=as_json)
