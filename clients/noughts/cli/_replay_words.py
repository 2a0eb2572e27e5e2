"""Saved games in words, for the screen and for plain text alike."""

import sys
from collections.abc import Sequence

from noughts.ai._for_cli import marks_by_seat
from noughts.cli._move_text import spoken
from noughts.cli._plural import count
from noughts.cli._replay_games import Opened
from noughts.plugins._for_cli import GameRecord
from noughts.rules import Note

_SKIPPED_SHOWN = 10
_LEVEL = 0.2
_DRAWS = {"repetition": "Drawn by repetition", "length": "Drawn at the move limit"}
_HOW = {
    "resigned": "resigned",
    "timeout": "ran out of time",
    "abandoned": "left",
    "engine_failed": "failed",
}


def tell_of_skipped(sentences: Sequence[str]) -> None:
    for sentence in sentences[:_SKIPPED_SHOWN]:
        print(f"noughts: {sentence}", file=sys.stderr)
    if (more := len(sentences) - _SKIPPED_SHOWN) > 0:
        print(f"noughts: Skipped {more:,} more.", file=sys.stderr)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 2}f} ms"


def noted(note: Note) -> str:
    value = "" if note.value is None else f"value {note.value:+.2f}"
    return f"({value}) {note.text}" if note.text and value else note.text or value


def player(game: Opened, seat: int) -> str:
    """A name, with its mark where each seat has its own."""
    marks = marks_by_seat(game.rules.variant)
    is_own = len(marks[seat]) == 1 and marks[0] != marks[1]
    label = next(iter(marks[seat])) if is_own else ("first", "second")[seat]
    return f"{game.record.names[seat]} ({label})"


def result(record: GameRecord) -> str:
    end, names = record.saved.outcome, record.names
    if end is None:
        return "Not finished"
    if end.winner is None:
        return "Aborted" if end.reason == "aborted" else _DRAWS.get(end.draw or "", "Drawn")
    how = _HOW.get(end.reason)
    return f"{names[end.winner]} won" + (f": {names[1 - end.winner]} {how}" if how else "")


def columns(record: GameRecord) -> tuple[str, ...]:
    """A game's row in a list: number, first seat, second seat, variant, moves and result."""
    end = record.saved.outcome
    score = result(record).lower()
    if end and end.winner is not None:
        score = f"{('1-0', '0-1')[end.winner]} {_HOW.get(end.reason, '')}".strip()
    moves = str(len(record.saved.history))
    return (str(record.number), *record.names, record.variant_name, moves, score)


def timing(game: Opened, step: int) -> str:
    if step <= game.record.saved.opening:
        return "opening"
    seconds = game.record.seconds(step - 1)
    return "" if seconds is None else duration(seconds)


def verdict(game: Opened, step: int) -> str:
    """It says "probably" or "looks" unless the positions before and after are both proved."""
    if not game.reviewed:
        return ""
    review = game.reviewed.review
    before, after = (each.value for each in review.assessments[step - 1 : step + 1])
    proved, kind = bool(before and after), review.verdicts[step - 1]
    if kind != "mistake":
        return f"A {kind} move." if proved else f"It looks {kind}."
    if before and after and before.winner == after.winner:
        blame = "This made a lost game end sooner."
    elif step - 1 == review.losing_move:
        blame = "This lost the game." if proved else "This probably lost the game."
    else:
        blame = "A mistake." if proved else "Probably a mistake."
    if better := game.better(step):
        instead = spoken(game.rules.variant, better)
        return f"{blame} Better: {instead}." if proved else f"{blame} {instead} looks better."
    return blame


def standing(game: Opened, step: int) -> str:
    """Who stands better after this step."""
    step = min(step, game.moves)
    if not game.reviewed or game.steps[step].outcome:
        return ""
    _, score, value = game.reviewed.review.assessments[step]
    if value is None:
        if abs(score) < _LEVEL:
            return "Estimate: about level."
        return f"Estimate: {player(game, int(score < 0))} is ahead by {abs(score):.1f}."
    if value.winner is None:
        return "With best play: a draw."
    limit = "in" if game.reviewed.solved or value.moves == 1 else "within"
    return (
        f"With best play: {player(game, value.winner)} wins {limit} {count(value.moves, 'move')}."
    )
