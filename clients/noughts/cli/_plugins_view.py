"""How `noughts plugins` shows the registry and a check's report."""

from math import floor

from rich.columns import Columns
from rich.padding import Padding
from rich.text import Text

from noughts.ai._for_cli import threats
from noughts.cli._drawing import SEATS, console, draw, table
from noughts.cli._plural import count
from noughts.plugins import Registry, Report
from noughts.plugins._for_cli import Defeat, Trial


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
    marks = {board.last.mark for board in defeat.boards[defeat.seat :: 2] if board.last}
    theirs = {board.last.mark for board in defeat.boards[1 - defeat.seat :: 2] if board.last}
    side = f" ({marks.pop()})" if len(marks) == 1 and not marks & theirs else ""
    story = f"It has {SEATS[defeat.seat]}{side}."
    if defeat.losing_move is not None:
        story += f" Move {defeat.losing_move + 1} is its mistake."
    if len(defeat.boards) >= 3 and len({move[:2] for move in threats(defeat.boards[-3])}) > 1:
        story += f" Move {len(defeat.boards) - 2} is a fork."
    return story


def _strip(defeat: Defeat) -> Columns:
    panels = []
    for index, board in enumerate(defeat.boards):
        cells = [(board.last.x, board.last.y)] if board.last else []
        mistake = index == defeat.losing_move
        label = Text(f"{index + 1}{'?' if mistake else '.'}\n", "bold red" if mistake else "dim")
        panels.append(Text.assemble(label, draw(board.rows, cells)))
    return Columns(panels, padding=(1, 3))
