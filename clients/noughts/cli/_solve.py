"""`noughts solve`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import plugin_mistakes

# A board such as `-x-/---/---` is no option.
SOLVE_SETTINGS = {"ignore_unknown_options": True}

Moves = Annotated[
    str | None,
    typer.Option(help="Instead of a board, the moves so far, such as '1,1 0,0' or 'b2 a1'."),
]
Last = Annotated[
    str | None, typer.Option(help="A board's last move, as X,Y, where the rules depend on it.")
]


def solve(
    board: Annotated[
        list[str] | None,
        typer.Argument(
            help="Row by row, such as XX./OO./..., or - to wait for standard input.",
            show_default="what is piped in, or else the start",
        ),
    ] = None,
    variant: Annotated[
        str | None,
        typer.Option("--variant", "-v", help="A name or FILE.py:NAME.", show_default="the first"),
    ] = None,
    moves: Moves = None,
    last: Last = None,
) -> None:
    """Show the exact value of each move. For the empty board, also count the whole game."""
    from shlex import quote

    from noughts import ai
    from noughts.ai._for_cli import BUDGET, census, endgame_budget, results, solve_position
    from noughts.cli._move_text import read_moves
    from noughts.cli._piped import board_text, print_any_text
    from noughts.cli._solve_input import find_boards, read_position, read_rows
    from noughts.cli._solve_view import show_census, show_position, show_results
    from noughts.plugins import Registry
    from noughts.rules._for_cli import Progress, only_fills

    print_any_text()
    check_position("solve", board, moves, last)
    with plugin_mistakes():
        registry, (name,) = Registry.for_command([variant or ""])
        plugin = registry.variant(name or next(iter(registry.variants)))
    rules, typed = plugin.variant, board_text(board) if moves is None else None
    with variant_mistakes(plugin.name):
        start, solution = rules.start(), ai.solve(rules)
        history = read_moves(moves or "", rules)
        if (game := Progress.of(rules, history)).draw:
            raise Mistake(f"That game is over: it is drawn by {game.draw}.")
        if typed is None:
            boards = [game.board]
        elif solution and not last and only_fills(rules):
            boards = find_boards(read_rows(typed, rules), rules)
        else:
            boards = [read_position(typed, rules, last).board]
        if boards == [start] and not solution:
            raise Mistake(
                f"{plugin.title} is too large to solve: it has over {BUDGET:,} positions. "
                "Give a board near the end of a game, or compare engines with "
                f"`noughts arena --variant {quote(variant or plugin.name)}`."
            )
        for found in boards:
            if (solved := solve_position(found, history=history)) is None:
                raise Mistake(
                    f"That position is too large to solve: {endgame_budget(found):,} positions "
                    "were not enough. Give one nearer the end, or run `noughts ask hard` on it."
                )
            show_position(plugin.title, found, solved, history, name_last=len(boards) > 1)
        if boards == [start] and only_fills(rules):
            show_census(census(rules))
        elif boards == [start] and solution:
            show_results(*results(solution, rules))


def check_position(
    command: str, board: Sequence[str] | None, moves: str | None, last: str | None
) -> None:
    """Refuse an unknown option that was taken for a board, and options that exclude each other."""
    for word in board or ():
        # A letter other than those for a mark or a blank.
        if re.match(r"--?[a-z]*[ac-np-wyz]", word):
            raise Mistake(f"No such option: {word}. See `noughts {command} --help`.")
    if moves is not None and board:
        raise Mistake("Give a board or --moves, not both. Put quotes round a list of moves.")
    if moves is not None and last:
        raise Mistake("--last is for a board. With --moves, leave it out.")


@contextmanager
def variant_mistakes(name: str) -> Iterator[None]:
    """Report an exception from a variant's hooks as one line."""
    from noughts.plugins._for_cli import summarise

    try:
        yield
    except (Mistake, BrokenPipeError):
        raise
    except Exception as error:
        raise Mistake(f"The variant {name!r} raised {summarise(error)}.") from None
