"""`noughts replay` into a pipe or a file: the games as plain text."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from noughts.cli import _replay_words as words
from noughts.cli._board_view import board_lines
from noughts.cli._mistake import Mistake
from noughts.cli._move_text import spoken_step
from noughts.cli._replay_games import Games, Opened
from noughts.cli._solve import variant_mistakes
from noughts.plugins import PluginError
from noughts.plugins._for_cli import GameRecord, review_here

HEADINGS = ("Game", "First seat", "Second seat", "Variant", "Moves", "Result")


def print_list(records: Sequence[GameRecord]) -> None:
    print(*_aligned([HEADINGS, *map(words.columns, records)], right=(0, 4)), sep="\n")


def print_games(games: Games, step: int | None, estimate: bool) -> None:
    """Raises `Mistake` if none could be printed."""
    faults, printed, unjudged = [], 0, False
    for record in games.records:
        try:
            game = games.open(record)
            game.reviewed = review_here(record, game.boards, estimate=estimate)
        except PluginError as error:
            faults.append(str(error))
            continue
        with variant_mistakes(game.rules.name):
            print(*_lines(game, step), "", sep="\n", flush=True)
        printed, unjudged = printed + 1, unjudged or not game.reviewed
    if not printed:
        raise Mistake(faults[0])
    if unjudged:
        print("Games of large variants were not analysed. --estimates does so, at about 2 s each.")
    words.tell_of_skipped([f"Skipped a game. {fault}" for fault in faults])


def _lines(game: Opened, shown: int | None) -> Iterator[str]:
    record = game.record
    players = f"{words.player(game, 0)} against {words.player(game, 1)}"
    yield f"Game {record.number}: {players}, {game.rules.title}"
    yield f"{words.result(record)}."
    if game.reviewed and not game.reviewed.solved:
        yield "The verdicts are estimates, except where a result is proved."
    yield ""
    rows = []
    for step, move in enumerate(record.saved.history, 1):
        note = record.note(step - 1)
        remarks = (words.verdict(game, step), f"Note: {words.noted(note)}" if note else "")
        name = record.names[game.boards[step - 1].turn]
        remark = " ".join(filter(None, remarks))
        said = spoken_step(game.steps[step], move)
        rows.append((f"{step:>3}", name, said, words.timing(game, step), remark))
    if rows:
        yield from (*_aligned(rows, right=(0, 3)), "")
    step = game.end if shown is None else min(shown, game.end)
    if step < game.moves:
        yield f"After move {step}:" if step else "At the start:"
    yield from board_lines(game.boards[min(step, game.moves)], game.line(step))
    yield ""
    if standing := words.standing(game, step):
        yield standing
    if record.failure:
        yield f"Move {game.end} failed: {record.failure}"
    if step := step if shown is not None else _telling_step(game):
        yield f"To ask for move {step} again: {game.ask_command(step)}"


def _telling_step(game: Opened) -> int:
    """The failure, or else the losing move, or else the loser's last."""
    if game.record.failure:
        return game.end
    if game.reviewed and (losing := game.reviewed.review.losing_move) is not None:
        return losing + 1
    steps = (s for s in range(1, game.end + 1) if game.boards[s - 1].turn == game.record.loser)
    return max(steps, default=game.end)


def _aligned(rows: Sequence[Sequence[str]], right: Sequence[int]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (
            gap + cell if i in right else cell + gap
            for i, (cell, gap) in enumerate(zip(row, gaps, strict=True))
            if widths[i]
        )
        yield "  ".join(cells).rstrip()
