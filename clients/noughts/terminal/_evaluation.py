"""Who stands better in a position: a value where that is proved, and otherwise an estimate."""

from dataclasses import dataclass
from typing import Self

from rich.text import Text

from noughts.protocol import events, replies
from noughts.terminal import _panel as panel
from noughts.terminal._words import Telling, count

_AHEAD, _FAR_AHEAD = 0.2, 0.6


@dataclass(frozen=True)
class Evaluation:
    lean: float
    """From -1, a win for seat 1, to 1, a win for seat 0."""
    moves: int | None
    """How many more moves the game lasts. Only a proved value has this. An endless draw has 0."""

    @classmethod
    def of(cls, source: events.Value | events.Estimate | replies.Value) -> Self:
        if isinstance(source, events.Estimate):
            return cls(source.estimate, None)
        return cls(0 if source.winner is None else 1 - 2 * source.winner, source.moves)

    @classmethod
    def at(cls, step: replies.Step) -> Self | None:
        if step.value:
            return cls.of(step.value)
        return None if step.estimate is None else cls(step.estimate, None)

    @property
    def proved(self) -> bool:
        return self.moves is not None

    @property
    def leader(self) -> int | None:
        """The seat that wins or is probably ahead."""
        return int(self.lean < 0) if abs(self.lean) >= _AHEAD else None

    def caption(self, telling: Telling, *, exact: bool, is_final: bool = False) -> Text:
        """A heading and a sentence. Unless it is known to be `exact`, `moves` is a limit."""
        title = "Estimate" if not self.proved else "Result" if is_final else "With best play"
        return panel.lines(panel.muted(title), self._forecast(telling, exact))

    def standing(self, telling: Telling) -> str:
        """The end of a sentence about how a game stood when it was broken off."""
        if (seat := self.leader) is None:
            return "in a drawn position" if self.proved else "when the game looked level"
        name = telling.who_within(seat)
        if self.proved:
            return f"in a position that {name} would have won"
        return f"when {name} {'were' if telling.is_you(seat) else 'was'} probably ahead"

    def _forecast(self, telling: Telling, exact: bool) -> str:
        if (seat := self.leader) is None:
            return "A draw." if self.proved else "Probably about level."
        name, you = telling.who(seat), telling.is_you(seat)
        if self.moves is None:
            ahead = "far ahead" if abs(self.lean) >= _FAR_AHEAD else "ahead"
            return f"{name} {'are' if you else 'is'} probably {ahead}."
        if not self.moves:
            return f"{name} {'have' if you else 'has'} won."
        limit = "in" if exact or self.moves == 1 else "within"
        return f"{name} {'win' if you else 'wins'} {limit} {count(self.moves, 'move')}."
