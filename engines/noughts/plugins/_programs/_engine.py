"""A program as an ordinary engine, which keeps its process in `ctx.memory`."""

from abc import ABC, abstractmethod
from importlib import import_module

from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs._program import Program, refusal
from noughts.rules import Board, Context, Engine, Move

_KEY = "program"


class Resource(ABC):
    """Something in `ctx.memory` that must be closed when that memory is dropped."""

    @abstractmethod
    def close(self) -> None:
        """A second call does nothing."""


def engine(program: Program, variant: str) -> Engine:
    """The engine for the variant of this name. It raises `ProgramFailed` if the program fails."""
    # Not at the top: every command imports this package, and few run a program.
    adapter = import_module(f"{__package__}._{program.protocol}").Player

    def play(board: Board, ctx: Context) -> Move:
        if refused := refusal(program, board.variant, variant):
            raise ProgramFailed(refused, lost_game=True)  # So that the game counts for nothing.
        player = ctx.memory.get(_KEY)
        if player and not player.follows(ctx.history):
            with ctx._off_clock():
                ctx.memory.pop(_KEY).close()
        if _KEY not in ctx.memory:
            ctx.memory[_KEY] = adapter(program, variant)
        move: Move = ctx.memory[_KEY].play(board, ctx)
        return move

    return play
