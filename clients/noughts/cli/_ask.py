"""`noughts ask`."""

from typing import Annotated

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._plugins import EngineMemory, plugin_mistakes
from noughts.cli._solve import Last, Moves, check_position, variant_mistakes


def ask(
    engine: Annotated[str, typer.Argument(help="A name, bot.py, exec:COMMAND and so on.")],
    position: Annotated[
        list[str] | None,
        typer.Argument(
            help="A board such as XX./OO./..., or a file of games.",
            show_default="what is piped in, or else the start",
        ),
    ] = None,
    variant: Annotated[
        str | None,
        typer.Option("--variant", "-v", help="A name or FILE.py.", show_default="its first"),
    ] = None,
    moves: Moves = None,
    last: Last = None,
    game: Annotated[str | None, typer.Option(help="A saved game's number or id.")] = None,
    move: Annotated[
        int | None,
        typer.Option(min=1, help="A saved game's move.", show_default="its failure or last move"),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(help="For ctx.rng. Several, as 17,99,5, first replay its earlier turns."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Replay no earlier turns: ctx.memory is empty.")
    ] = False,
    seconds: Annotated[
        float | None,
        typer.Option("--engine-time", help="Seconds for a move.", show_default="as saved, or 1"),
    ] = None,
    memory: EngineMemory = 1024,
    debug: Annotated[
        bool, typer.Option("--pdb", help="Open the debugger on an exception or Ctrl-C.")
    ] = False,
    profile: Annotated[
        bool, typer.Option("--profile", help="Show where the move's time went.")
    ] = False,
) -> None:
    """Ask an engine for one move, in this process, so that breakpoint() and profilers work."""
    from noughts.plugins._for_cli import exit_despite_threads, use_workers_hash_seed

    use_workers_hash_seed()

    from noughts.cli import _ask_input as given
    from noughts.cli._ask_view import put_question
    from noughts.cli._piped import print_any_text
    from noughts.plugins import Registry
    from noughts.plugins._for_cli import Asker, refusal

    print_any_text()
    check_position("ask", position, moves, last)
    if seconds is not None and not 0 < seconds <= 3600:
        raise Mistake("--engine-time must be above 0 and at most 3600.")
    seeds = None if seed is None else given.read_seeds(seed)
    file = given.game_file(position, is_wanted=game is not None or move is not None)
    if file and last:
        raise Mistake("--last is for a board. With a file of games, leave it out.")
    with plugin_mistakes():
        registry, (rules_name, name) = Registry.for_command([variant or "", engine])
        player = registry.engine(name)
        rules = registry.variant(rules_name) if rules_name else None
        if file:
            question = given.from_file(file, game, move, player, registry, rules)
        else:
            rules = rules or given.first_variant(player, registry)
            with variant_mistakes(rules.name):
                question = given.from_position(position, moves, last, rules)
        if refused := refusal(player._source.program, question.rules.variant, question.rules.name):
            raise Mistake(f"The engine {player._label!r} {refused}.")
        if not player.plays(question.rules.name):
            plays = ", ".join(filter(player.plays, registry.variants)) or "none"
            raise Mistake(
                f"The engine {player._label!r} does not play {question.rules.name}. "
                f"It plays: {plays}."
            )
        question = question.adjusted(player, seeds, seconds, fresh=fresh)
        with Asker(player, question.rules, memory) as asker:
            status = put_question(asker, player, question, debug=debug, profile=profile)
    exit_despite_threads(status)
    raise typer.Exit(status)
