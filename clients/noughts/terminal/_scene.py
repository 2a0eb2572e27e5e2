"""All that is shown on a board, and how much of that a game's own data gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from textual.geometry import Size

from noughts.protocol import events
from noughts.rules import Cell, Move, Region
from noughts.terminal._targets import lifted

Numbered = Literal["", "columns", "both"]


class Moment(NamedTuple):
    """A game, after so many moves. A picture animates only from one moment to a later one."""

    game: str
    moves: int


@dataclass(frozen=True)
class Scene:
    rows: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()
    line: frozenset[Cell] = frozenset()
    last: Cell | None = None
    mistake: bool = False
    """Whether to show `last` as a mistake."""
    open: frozenset[Cell] = frozenset()
    """Tinted: the cells that can be played, unless those are simply the empty ones."""
    digits: Mapping[Cell, str] = field(default_factory=dict)
    cursor: Cell | None = None
    ghost: Move | None = None
    hint: Move | None = None
    numbered: Numbered = ""
    faint: frozenset[Cell] = frozenset()
    lifted: Move | None = None
    """The mark that the last move lifted. The rules may have taken it out of `rows`."""
    slid: tuple[Cell, Cell] | None = None
    """From where to where the last move slid a mark."""
    moment: Moment | None = None

    @property
    def size(self) -> Size:
        return Size(len(self.rows[0]) if self.rows else 0, len(self.rows))

    @classmethod
    def of(cls, game: events.Game | events.Summary) -> Self:
        """A game's position, with nothing on it for a player."""
        moves = game.moves if isinstance(game, events.Summary) else len(game.history)
        moment = Moment(game.game, moves)
        scene = cls(game.rows, game.regions, faint=frozenset(game.faint), moment=moment)
        if isinstance(game, events.Game) and game.history and game.effect:
            scene = scene.after(game.history[-1], game.effect.action, game.effect.origin)
            return replace(scene, lifted=lifted(game))
        return scene

    def after(self, move: Move, action: str, origin: Cell | None) -> Self:
        """With the lift or the slide, if the last move's effect was one."""
        slid = (origin, move[:2]) if action == "slide" and origin else None
        return replace(self, lifted=move if action == "lift" else None, slid=slid)


def numbering(rows: tuple[str, ...], falls: bool) -> Numbered:
    """The numbers that a replay speaks of. On 3 by 3 it names the cells instead."""
    if falls:
        return "columns"
    return "" if Scene(rows).size == (3, 3) else "both"
