"""What the screen of `noughts replay` shows of one step of a game."""

from rich.text import Text

from noughts.cli import _replay_words as words
from noughts.cli._move_text import spoken_step
from noughts.cli._replay_games import Opened
from noughts.terminal._for_cli import THEME, Moment, Scene, numbering

_BAD, _MUTED = THEME.error or "red", THEME.variables["muted"]


def scene(game: Opened, step: int) -> Scene:
    board, better = game.boards[min(step, game.moves)], game.better(step)
    # A region that this move closed would be stamped over the better move.
    regions = board.variant.regions(game.boards[step - 1] if better else board)
    now = game.steps[min(step, game.moves)]
    shown = Scene(
        board.rows,
        tuple(regions),
        line=game.line(step),
        last=board.last[:2] if board.last else None,
        mistake=step in game.mistakes,
        hint=better,
        numbered=numbering(board.rows, board.variant.falls),
        faint=frozenset(now.faint),
        moment=Moment(str(game.record.number), now.count),
    )
    if now.move and now.effect:
        return shown.after(now.move, now.effect.action, now.effect.origin)
    return shown


def panel(game: Opened, step: int, waiting: str) -> Text:
    """`waiting` stands in for the analysis until there is one."""
    record = game.record
    players = [Text(words.player(game, seat), "bold") for seat in (0, 1)]
    standing = words.standing(game, step) if game.reviewed else waiting
    note = record.note(step - 1) if step else None
    parts = (
        [*players, Text(f"{words.result(record)}.", _MUTED)],
        [*_move(game, step), Text(standing, _MUTED)],
        [Text(f"Note: {words.noted(note)}", "italic")] if note else [],
    )
    return Text("\n\n").join(Text("\n").join(filter(None, lines)) for lines in parts if lines)


def keys(game: Opened | None, *, several: bool) -> Text:
    offered = [("←→", "Move"), ("home end", "Ends")] if game else []
    if game and (game.mistakes or game.record.failure):
        offered.append(("m", "Mistake"))
    if several:
        offered += [("n p", "Game"), ("l", "List")]
    offered += [("c", "Copy"), ("q", "Quit")] if game else [("q", "Quit")]
    style = f"bold {THEME.accent}"
    return Text("  ").join(
        Text.assemble((key, style), " ", (does, _MUTED)) for key, does in offered
    )


def _move(game: Opened, step: int) -> list[Text]:
    record = game.record
    if not step:
        return [Text(f"Move 0 of {game.moves}", "bold")]
    if step > game.moves:
        return [Text(f"Move {step} failed", "bold"), Text(record.failure or "", _BAD)]
    name = record.names[game.boards[step - 1].turn]
    return [
        Text.assemble(
            (f"Move {step} of {game.moves}  ", "bold"), (words.timing(game, step), _MUTED)
        ),
        Text(f"{name}: {spoken_step(game.steps[step], record.saved.history[step - 1])}"),
        Text(words.verdict(game, step), _BAD if step in game.mistakes else _MUTED),
    ]
