"""All that a plugin imports: boards, moves, variants and an engine's context."""

from noughts.rules._board import Board, IllegalMove
from noughts.rules._engine import Context, Engine, engine
from noughts.rules._note import Note
from noughts.rules._values import EMPTY, Cell, Line, Move, Outcome, Region
from noughts.rules._variant import Variant

__all__ = [
    "EMPTY",
    "Board",
    "Cell",
    "Context",
    "Engine",
    "IllegalMove",
    "Line",
    "Move",
    "Note",
    "Outcome",
    "Region",
    "Variant",
    "engine",
]
