"""The built-in rules. Subclass one to change it."""

from noughts.variants._large import FourInARow, Gomoku
from noughts.variants._moving import Infinite, Morris
from noughts.variants._small import Classic, Misere, Notakto, Wild, WildMisere
from noughts.variants._ultimate import Ultimate

__all__ = [
    "Classic",
    "FourInARow",
    "Gomoku",
    "Infinite",
    "Misere",
    "Morris",
    "Notakto",
    "Ultimate",
    "Wild",
    "WildMisere",
]

_MENU = (Classic, Misere, Wild, WildMisere, Notakto, Infinite, Morris, FourInARow, Ultimate, Gomoku)
