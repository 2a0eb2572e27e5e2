"""`noughts arena`."""

import os
from math import comb
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import EngineMemory, EngineTime, plugin_mistakes


def arena(
    engines: Annotated[list[str], typer.Argument(help="Two or more: names, or FILE.py:NAME.")],
    variant: Annotated[
        str | None,
        typer.Option("--variant", "-v", help="A name or FILE.py:NAME.", show_default="the first"),
    ] = None,
    games: Annotated[int, typer.Option("--games", "-n", min=1, help="For each pair.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    seconds: EngineTime = 1.0,
    memory: EngineMemory = 1024,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Games at once.", show_default="one for each core"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play engines against each other, with seats swapped, and compare their scores."""
    import asyncio

    from noughts.cli._arena_view import Results, progress_bar
    from noughts.cli._drawing import show_engine_log
    from noughts.plugins import Pool, Registry
    from noughts.plugins._for_cli import Game, round_robin

    if len(engines) < 2:
        raise Mistake(f"An arena needs two engines or more. Try `arena {engines[0]} medium`.")
    with plugin_mistakes():
        registry, (game, *typed) = Registry.for_command([variant or "", *engines])
        rules = registry.variant(game or next(iter(registry.variants)))
        names = [registry.engine(text).name for text in typed]
    for name in names:
        if not registry.engines[name].plays(rules.name):
            plays = ", ".join(filter(registry.engines[name].plays, registry.variants)) or "none"
            raise Mistake(f"The engine {name!r} does not play {rules.name}. It plays: {plays}.")
    at_once = jobs or min(os.cpu_count() or 1, 16)

    async def play() -> list[Game]:
        # A pool keeps its last place from an engine that has all the others.
        async with Pool(registry, seconds=seconds, memory_mb=memory, size=at_once + 1) as pool:
            with progress_bar() as bar, show_engine_log(bar.console):
                task = bar.add_task(rules.name, total=games * comb(len(names), 2))
                return await round_robin(
                    pool,
                    names,
                    rules,
                    games=games,
                    seed=seed,
                    at_once=at_once,
                    played=lambda: bar.advance(task),
                )

    with plugin_mistakes():
        results = Results(names, rules.name, seed, seconds, asyncio.run(play()))
    if as_json:
        print(results.as_json())
    else:
        results.show()
