"""Positions: boards with all of their variant's answers worked out, ready to send."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple

from noughts.protocol import Refused
from noughts.rules import Board, Cell, IllegalMove, Move, Region, Variant
from noughts.rules._effect import Effect
from noughts.rules._progress import Progress
from noughts.server.game.hooks import Answers, Hooks
from noughts.server.game.model import Game

_SMALL = 9
"""Boards of up to this many cells recur across games, so their positions are shared.

That is only where moves just fill cells. Elsewhere a position depends on the game's earlier ones.
"""
_MOST_SHARED = 30_000
_NO_ANSWERS = Answers((), (), (), None, None)

Fault = Literal["not installed", "switched off", "broken"]
"""Only `broken` is a fault of the position itself, and a reason to abort its game."""


class Picture(NamedTuple):
    """All that a list or a replay needs of a position."""

    rows: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()
    faint: tuple[Cell, ...] = ()
    effect: Effect | None = None


class Position:
    """With a `fault` it cannot be played on. It has `rows` only if that fault is `broken`."""

    __slots__ = (
        "_after",
        "_chosen",
        "_positions",
        "_progress",
        "board",
        "draw",
        "effect",
        "faint",
        "fault",
        "legal",
        "outcome",
        "regions",
        "rows",
        "turn",
        "value",
        "variant",
    )

    def __init__(
        self, positions: "Positions", variant: str, hooks: Hooks | None, progress: Progress | None
    ) -> None:
        fault: Fault = "switched off" if hooks and hooks.is_switched_off else "broken"
        answers = hooks and progress and hooks.answers(progress)
        self._positions = positions
        self._progress = progress
        self._after: dict[Move, Position] = {}
        self._chosen: dict[tuple[int, int, str | None], Move] = {}
        self.variant = variant
        self.board = board = progress.board if progress else None
        self.fault: Fault | None = None if answers else fault if hooks else "not installed"
        self.rows = board.rows if board else hooks.blank if hooks and fault == "broken" else ()
        self.turn = board.turn if board else 0
        self.effect = progress.effect if progress else None
        self.legal, self.regions, self.faint, self.outcome, self.draw = answers or _NO_ANSWERS
        self.value: tuple[int | None, int] | float | None = None
        """Once a watcher has needed it: the winner and the moves to go, or else an estimate."""

    def require_sound(self) -> None:
        """Refuse a position with a fault. Trying again would not help, and the code says so."""
        if not self.fault:
            return
        name = self.variant.partition("@")[0]
        if self.fault == "broken":
            raise rules_failed(name)
        if self.fault == "switched off":
            text = f"The plugin {name!r} kept hanging, and is switched off on this server."
            raise Refused("not_found", text)
        raise Refused("not_found", f"This game needs the plugin {name!r}, which is not installed.")

    def choose(self, x: int, y: int, mark: str | None) -> Move:
        """The legal move that a player means, or a refusal that says why there is none."""
        if (move := self._chosen.get((x, y, mark))) is None:
            move = self._find(x, y, mark)
            if mark is None or mark == move.mark:  # Other spellings are without number.
                self._chosen[x, y, mark] = move
        return move

    def _find(self, x: int, y: int, mark: str | None) -> Move:
        fits = [move for move in self.legal if move[0] == x and move[1] == y]
        if mark is None:
            if len(fits) == 1:
                return fits[0]
            if fits:
                marks = " or ".join(move[2] for move in fits)
                raise Refused("illegal_move", f"Choose a mark for this cell: {marks}.")
        else:
            for spelling in spellings(mark):
                for move in fits:
                    if move[2] == spelling:
                        return move
        self.require_sound()
        assert self.board is not None
        try:
            self.board.play(Move(x, y, mark or ""))
        except IllegalMove as illegal:
            raise Refused("illegal_move", str(illegal)) from None
        raise AssertionError("a legal move was not among the legal moves")

    def after(self, move: Move) -> "Position":
        if (position := self._after.get(move)) is None:
            if self.fault or self._progress is None:
                return self
            position, is_shared = self._positions.play(self.variant, self._progress, move)
            if not is_shared:
                self._after.clear()  # Unshared positions are remembered one at a time.
            if not position.fault:  # A hook may fail only once, so it is asked again.
                self._after[move] = position
        return position


class Positions:
    def __init__(
        self, find: Callable[[str], Variant | None], time_limit: AbstractContextManager[object]
    ) -> None:
        """A variant is named as in `Game.rules`, so each version has its own positions."""
        self._find, self._time_limit = find, time_limit
        self._hooks: dict[str, Hooks] = {}
        self._shared: dict[tuple[str, Board | None], Position] = {}
        self._starts: dict[str, Position] = {}

    def start(self, variant: str) -> Position:
        if (hooks := self._hooks_of(variant)) is None:
            return Position(self, variant, None, None)
        if hooks.is_switched_off:
            return Position(self, variant, hooks, None)
        if (position := self._starts.get(variant)) is None or position.fault:
            position = self._starts[variant] = self._of(variant, hooks.replay((), 0))[0]
        return position

    def of(self, game: Game) -> Position:
        hooks = self._hooks_of(game.rules)
        if hooks is None or not game.history:
            return self.start(game.rules)
        return self._of(game.rules, hooks.replay(game.history, game.turn))[0]

    def play(self, variant: str, progress: Progress, move: Move) -> tuple[Position, bool]:
        """The position after a move, and whether all games share it."""
        return self._of(variant, self._hooks[variant].play(progress, move))

    def picture(self, game: Game, moves: int) -> Picture:
        """The game after so many moves."""
        hooks = self._hooks_of(game.rules)
        turn = game.movers[moves] if moves < len(game.movers) else game.turn
        if hooks and (progress := hooks.replay(game.history[:moves], turn)):
            regions, faint = hooks.shading(progress) or ((), ())
            return Picture(progress.board.rows, regions, faint, progress.effect)
        return Picture()

    def _hooks_of(self, variant: str) -> Hooks | None:
        if (hooks := self._hooks.get(variant)) is None and (found := self._find(variant)):
            hooks = self._hooks[variant] = Hooks(variant, found, self._time_limit)
        return hooks

    def _of(self, variant: str, progress: Progress | None) -> tuple[Position, bool]:
        hooks, board = self._hooks[variant], progress.board if progress else None
        if not hooks.only_fills:
            return Position(self, variant, hooks, progress), False
        if position := self._shared.get((variant, board)):
            return position, True
        position = Position(self, variant, hooks, progress)
        share = sum(map(len, position.rows)) <= _SMALL and len(self._shared) < _MOST_SHARED
        if share and not position.fault:
            self._shared[variant, board] = position
        return position, share


def rules_failed(variant: str) -> Refused:
    return Refused("not_found", f"The plugin {variant!r} is broken: its rules fail on this game.")


def spellings(mark: str) -> tuple[str, str]:
    """A mark as it was sent, and as it was probably meant."""
    return mark, mark.strip().upper().replace("0", "O")
