"""A finished game in words: each move, and how it ended."""

from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from noughts.protocol import replies
from noughts.rules import EMPTY, Move
from noughts.terminal import _palette as palette
from noughts.terminal._evaluation import Evaluation
from noughts.terminal._move_words import describe, placing, standing_mark
from noughts.terminal._words import Telling

_PRAISE = {
    "best": ("A best move.", "It looks best."),
    "good": ("A good move.", "It looks good."),
}


@dataclass(frozen=True)
class Commentary:
    """Moves are numbered from 1, as the analysis's steps are."""

    telling: Telling
    analysis: replies.Analysis

    @cached_property
    def evaluations(self) -> list[Evaluation | None]:
        return [Evaluation.at(step) for step in self.analysis.steps]

    @cached_property
    def mistakes(self) -> list[int]:
        steps, losing = self.analysis.steps, self.analysis.losing_move
        return [n for n, step in enumerate(steps) if step.verdict == "mistake" or n == losing]

    def mover(self, number: int) -> int:
        return self.telling.game.mover(number - 1)

    def better(self, number: int) -> Move | None:
        """What to play instead of a mistake. Another cell is easier to see than another mark."""
        step = self.analysis.steps[number]
        if not (played := step.move) or number not in self.mistakes:
            return None
        others = (move for move in step.best if move != played)
        return min(others, key=lambda move: move[:2] == played[:2], default=None)

    def comment(self, number: int) -> Text:
        """The move, and the verdict on it."""
        step = self.analysis.steps[number]
        if not step.move:
            return Text("The starting position.")
        played = describe(self.telling, self.mover(number), step.move, step.effect)
        return Text(" ").join(filter(None, (Text(played), *self._verdict(number))))

    def ending(self) -> str:
        """Why the game ended and, if it was not played out, how it stood then."""
        outcome, why, last = self.telling.game.outcome, self.telling.cause(), self.evaluations[-1]
        if not outcome or outcome.reason == "rules" or not last:
            return why
        stood = last.standing(self.telling)
        if not why or outcome.winner is None:
            return f"{why} Play stopped {stood}.".strip()
        return f"{why.removesuffix('.')}, {stood}."

    def _verdict(self, number: int) -> tuple[Text, ...]:
        before, step = self.analysis.steps[number - 1 : number + 1]
        proved = bool(before.value and step.value)
        if number not in self.mistakes:
            praise = _PRAISE.get(step.verdict or "", ("", ""))
            return (Text(praise[not proved], palette.MUTED),)
        if proved and before.value and before.value.winner == 1 - self.mover(number):
            blame = "This made a lost game end sooner."
        elif number == self.analysis.losing_move:
            blame = "This lost the game." if proved else "This probably lost the game."
        else:
            blame = "A mistake." if proved else "Probably a mistake."
        advice = ""
        if better := self.better(number):
            variant, instead = self.telling.variant, placing(self.telling.variant, better)
            if before.rows[better.y][better.x] != EMPTY:
                instead = f"Picking {standing_mark(variant, before.rows, better[:2])}"
                advice = f"{instead} {'was' if proved else 'looks'} better."
            else:
                advice = f"Better: {instead}." if proved else f"{instead} looks better."
        return Text(blame, palette.BAD), Text(advice, palette.GOOD)
