"""An arena's results in the terminal."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console
from rich.table import Table

from noughts.cli import _arena_words as words
from noughts.cli._board_view import board_lines
from noughts.cli._drawing import console, printable, table
from noughts.cli._plural import count
from noughts.plugins._for_cli import Failure, Summary

_MOST_BOARDS = 6
_MOST_CROSSED = 12
"""A cross-table of more engines is hard to read, however wide the terminal."""


def show(summary: Summary, written: Mapping[str, Path]) -> None:
    out = console()

    def say(text: str, style: str = "") -> None:
        out.print(text, style=style, soft_wrap=True)

    # The long parts come first, so that the standings are still on the screen at the end.
    _show_failures(out, summary)
    for name, reason in summary.plan.left_out:
        say(printable(f"Left out {name}: {reason}"), "yellow")
    if summary.plan.left_out:
        say("")
    if summary.is_partial:
        say(words.partial_notice(summary), "bold yellow")
    say(words.heading(summary))
    if summary.games:
        for caption, each in _tables(out, summary):
            out.print(f"\n{caption}")
            out.print(each)
    for finding in words.findings(summary):
        out.print(f"\n{finding}")
    if written:
        say(f"\nWrote {printable(', '.join(map(str, written.values())))}.")
    if games := written.get("--out"):
        say(printable(f"To step through the games: noughts replay {shlex.quote(str(games))}"))


def _tables(out: Console, summary: Summary) -> list[tuple[str, Table]]:
    size = len(summary.standings)
    if summary.plan.gauntlet and size > 2:
        first = printable(summary.plan.labels[0])
        return [(f"How {first} did against each, and its Elo difference.", _gauntlet(summary))]
    cross = _cross_table(summary) if size <= _MOST_CROSSED else None
    if not cross or out.measure(cross, options=out.options.update_width(999)).maximum > out.width:
        against = "the average engine" if size > 2 else "the other engine"
        return [(f"Elo is against {against}. Intervals are 95%.", _standings(summary))]
    tables = [("Each cell is the row's wins-draws-losses.", cross)]
    if size > 2:
        tables.append(("Ratings, against the average engine.", _ratings(summary)))
    return tables


def _cross_table(summary: Summary) -> Table:
    rows = summary.standings
    made = table("Engine", numbers=("Score", "95% interval", *(printable(r.label) for r in rows)))
    for row in rows:
        pairings = (summary.pairings.get((row.player, other.player)) for other in rows)
        cells = (words.record(pairing.score) if pairing else "" for pairing in pairings)
        score = words.share(row.score), words.share_interval(row.score)
        made.add_row(printable(row.label), *score, *cells)
    return made


def _ratings(summary: Summary) -> Table:
    made = table("Engine", numbers=("Elo", "95% interval"))
    for row in summary.standings:
        made.add_row(printable(row.label), words.elo_value(row.elo), words.elo_interval(row.elo))
    return made


def _standings(summary: Summary) -> Table:
    made = _narrow("#", "Engine", numbers=("Score", "W-D-L", "Elo", "Interval", "Failed"))
    made.columns[0].justify = "right"
    for _, label, rank, score, elo, failures in summary.standings:
        figures = words.share(score), words.record(score), words.elo_value(elo)
        made.add_row(
            str(rank), printable(label), *figures, words.elo_interval(elo), str(failures or "")
        )
    return made


def _gauntlet(summary: Summary) -> Table:
    made = _narrow("Against", numbers=("Score", "W-D-L", "Elo", "95% interval"))
    rows = [(r.label, *summary.pairings[0, r.player]) for r in summary.standings if r.player]
    for label, score, elo in rows:
        figures = words.share(score), words.record(score), words.elo_value(elo)
        made.add_row(printable(label), *figures, words.elo_interval(elo))
    whole = next(row.score for row in summary.standings if not row.player)
    made.add_row("All", words.share(whole), words.record(whole), style="bold")
    return made


def _narrow(*columns: str, numbers: tuple[str, ...]) -> Table:
    """A table in which only the name wraps."""
    made = table(*columns, numbers=numbers)
    made.collapse_padding = True
    for column in made.columns:
        column.no_wrap = column.header != columns[-1]
    return made


def _show_failures(out: Console, summary: Summary) -> None:
    """The commonest failure of each engine comes before any engine's second."""
    ranked = (each for own in summary.failures_by_engine().values() for each in enumerate(own))
    queue = sorted(ranked, key=lambda each: each[0])
    for index, (place, failure) in enumerate(queue):
        if index < _MOST_BOARDS or place == 0:
            _show_failure(out, failure, with_board=index < _MOST_BOARDS)
    if rest := [failure for place, failure in queue[_MOST_BOARDS:] if place]:
        games = count(sum(failure.games for failure in rest), "game")
        said = f"Not shown: {count(len(rest), 'other failure')}, in {games}."
        out.print(f"{said} --out keeps them all.\n")


def _show_failure(out: Console, failure: Failure, *, with_board: bool) -> None:
    what = "Lost" if failure.example.counts else "Did not count"
    said = f"{what} {count(failure.games, 'game')}: {failure.message}"
    out.print(printable(said), style="red", soft_wrap=True)
    if with_board:
        out.print("\n".join(map(printable, board_lines(failure.example.board))), soft_wrap=True)
    if failure.ask:
        out.print(f"  {printable(failure.ask)}", soft_wrap=True)
    out.print()
