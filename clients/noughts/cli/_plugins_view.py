"""How `noughts plugins` shows the registry and a check's report."""

from itertools import pairwise
from math import floor

from rich.columns import Columns
from rich.padding import Padding
from rich.text import Text

from noughts.ai._for_cli import threats
from noughts.cli._drawing import SEATS, console, draw, table
from noughts.cli._plural import count
from noughts.plugins import Registry, Report
from noughts.plugins._for_cli import Defeat, Trial
from noughts.rules import EMPTY, Board


def show_registry(registry: Registry) -> None:
    out = console()
    for heading, plugins in (("Variant", registry.variants), ("Engine", registry.engines)):
        listing = table(heading, "From", "Description")
        for plugin in plugins.values():
            listing.add_row(plugin.name, plugin.origin, plugin.description)
        out.print(listing, "")
    for broken in registry.broken:
        out.print(str(broken), style="red", soft_wrap=True)


def show_report(report: Report) -> None:
    out = console()
    if report.trials:
        results = table("Variant", "Beaten", numbers=("Positions", "Perfect", "Slowest"))
        for trial in report.trials:
            results.add_row(trial.variant, *_summary(trial))
        out.print(results, "")
    for trial in report.trials:
        if defeat := trial.defeat:
            game = "The shortest game" if trial.exhaustive else "A game"
            out.print(f"{game} that beats it in {trial.variant}", style="bold")
            out.print(_story(defeat), Padding(_strip(defeat), (1, 2)))
    for note in report.notes:
        out.print(note, soft_wrap=True)
    for fault in report.faults:
        out.print(fault.message, style="red", soft_wrap=True)
        if fault.rows:
            last = [fault.last[:2]] if fault.last else []
            out.print(Padding(draw(fault.rows, last), (1, 2), expand=False))
        if fault.last:  # In words too, as a log has no colours.
            out.print(f"The last move was {fault.last.mark} at ({fault.last.x}, {fault.last.y}).")
        if fault.ask:
            out.print(f"To repeat it: {fault.ask}", soft_wrap=True, end="\n\n")
    if report.ok:
        out.print(str(report), style="green")
    else:
        out.print(f"The {report.kind} {report.name!r} fails.", style="bold red")


def _summary(trial: Trial) -> tuple[str, str, str, str]:
    slowest = f"{trial.slowest * 1000:,.1f} ms"
    if trial.perfect is None:
        return "not solved", f"{trial.asked:,}", "", slowest
    beaten = "never" if trial.exhaustive else "not so far"
    if trial.defeat:
        beaten = f"in {count(len(trial.defeat.boards), 'move')}"
    # Rounded down, so that 100% means every one.
    share = floor(1000 * trial.perfect / trial.asked) / 10
    return beaten, f"{trial.asked:,} of {trial.total:,}", f"{share:.1f}%", slowest


def _story(defeat: Defeat) -> str:
    steps = list(pairwise([defeat.boards[0].variant.start(), *defeat.boards]))
    played = [(before.turn, after.last.mark) for before, after in steps if after.last]
    marks = {mark for seat, mark in played if seat == defeat.seat}
    theirs = {mark for seat, mark in played if seat != defeat.seat}
    side = f" ({marks.pop()})" if len(marks) == 1 and not marks & theirs else ""
    story = f"It has {SEATS[defeat.seat]}{side}."
    if defeat.losing_move is not None:
        story += f" Move {defeat.losing_move + 1} is its mistake."
    if again := [
        str(n) for n, (before, after) in enumerate(steps[:-1], 1) if before.turn == after.turn
    ]:
        story += f" The same seat moves again after move {', '.join(again)}."
    # Where marks move or go, two threats need not be more than one reply can stop.
    is_plain = len(steps) >= 3 and all(_only_adds(*step) for step in steps[-3:])
    if is_plain and len({move[:2] for move in threats(defeat.boards[-3])}) > 1:
        story += f" Move {len(defeat.boards) - 2} is a fork."
    return story


def _only_adds(before: Board, after: Board) -> bool:
    replaced = [old for old, new in zip(str(before), str(after), strict=True) if old != new]
    return replaced == [EMPTY] and before.turn != after.turn


def _strip(defeat: Defeat) -> Columns:
    panels = []
    for index, board in enumerate(defeat.boards):
        cells = [(board.last.x, board.last.y)] if board.last else []
        mistake = index == defeat.losing_move
        label = Text(f"{index + 1}{'?' if mistake else '.'}\n", "bold red" if mistake else "dim")
        panels.append(Text.assemble(label, draw(board.rows, cells)))
    return Columns(panels, padding=(1, 3))
