"""`noughts solve`."""

import re
import select
import sys
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import plugin_mistakes

# A board such as `-x-/---/---` is no option.
SOLVE_SETTINGS = {"ignore_unknown_options": True}


def solve(
    board: Annotated[
        list[str] | None,
        typer.Argument(help="Row by row, such as XX./OO./...", show_default="the start"),
    ] = None,
    variant: Annotated[
        str | None,
        typer.Option("--variant", "-v", help="A name or FILE.py:NAME.", show_default="the first"),
    ] = None,
) -> None:
    """Show the exact value of each move. For the empty board, also count the whole game."""
    from noughts import ai
    from noughts.ai._for_cli import BUDGET, census
    from noughts.cli._solve_input import find_boards, read_rows
    from noughts.cli._solve_view import show_census, show_position
    from noughts.plugins import Registry
    from noughts.plugins._for_cli import summarise

    for word in board or ():
        if re.match(r"--[a-z]*[a-np-wyz]", word):  # a letter other than x or o
            raise Mistake(f"No such option: {word}. See `noughts solve --help`.")
    with plugin_mistakes():
        registry, (name,) = Registry.for_command([variant or ""])
        plugin = registry.variant(name or next(iter(registry.variants)))
    try:
        solution = ai.solve(plugin.variant)
    except Exception as error:
        raise Mistake(f"The variant {plugin.name!r} raised {summarise(error)}.") from None
    if solution is None:
        raise Mistake(
            f"{plugin.title} is too large to solve: it has over {BUDGET:,} positions. "
            f"`noughts arena --variant {variant}` compares engines on it."
        )
    start = plugin.variant.start()
    typed = sys.stdin.read() if board == ["-"] else " ".join(board) if board else _piped()
    rows = read_rows(typed, plugin.variant) if board or typed.strip() else start.rows
    boards = [start] if rows == start.rows else find_boards(rows, plugin.variant)
    for found in boards:
        show_position(plugin.title, found, solution, name_last=len(boards) > 1)
    if boards == [start]:
        show_census(census(plugin.variant))


def _piped() -> str:
    """What is waiting on standard input. A pipe that was merely left open is not waited for."""
    if sys.stdin is None or sys.stdin.isatty() or not select.select([sys.stdin], [], [], 0)[0]:
        return ""
    return sys.stdin.read()
