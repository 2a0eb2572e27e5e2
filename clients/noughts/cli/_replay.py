"""`noughts replay`."""

import os
import sys
from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import plugin_mistakes

_FEW = 3
"""So many games are estimated unasked, when they are printed."""


def replay(
    file: Annotated[str, typer.Argument(help="From `noughts arena --out`, or - for a pipe.")],
    losses: Annotated[
        str | None, typer.Option(metavar="ENGINE", help="Only the games that it lost.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Only the game with this number or id.")] = None,
    move: Annotated[int | None, typer.Option(min=0, help="Begin at this move.")] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option("--variant", "-v", help="FILE.py, for rules not installed. Repeatable."),
    ] = None,
    as_list: Annotated[bool, typer.Option("--list", help="List the games.")] = False,
    estimates: Annotated[
        bool | None,
        typer.Option(
            help="When printing, analyse large variants too, at about 2 s a game.",
            show_default=f"for up to {_FEW} games",
        ),
    ] = None,
) -> None:
    """Step through saved games, with their notes and analysis. Into a pipe, print them."""
    from noughts.cli._piped import print_any_text, return_to_keyboard
    from noughts.cli._replay_games import Games
    from noughts.cli._replay_text import print_games, print_list
    from noughts.cli._replay_words import tell_of_skipped
    from noughts.plugins import Registry
    from noughts.plugins._for_cli import pick_game, pick_losses, read_games

    print_any_text()
    if file == "-" and os.isatty(0):
        raise Mistake("Nothing is piped in. Give a file of games, from `noughts arena --out`.")
    with plugin_mistakes():
        records, skipped = read_games(file)
        tell_of_skipped(skipped)
        if game is not None:
            records = [pick_game(records, game)]
        name = None
        if losses is not None:
            name, records = pick_losses(records, losses)
            if not records:
                print(f"{name} lost none of these games.")
                return
        if file == "-" and sys.stdout.isatty():
            return_to_keyboard()
        is_terminal = os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        if as_list and not is_terminal:
            print_list(records)
            return
        registry, names = Registry.for_command(variant or [])
        games = Games(file, records, registry, list(map(registry.variant, names)))
    skipped += (unplayable := games.drop_those_without_rules())
    tell_of_skipped(unplayable)
    if is_terminal:
        from noughts.cli._replay_app import run_replay

        heading = f"Losses of {name}" if name else "Replay"
        run_replay(games, heading, skipped, move, as_list=as_list)
    else:
        print_games(games, move, len(games.records) <= _FEW if estimates is None else estimates)
