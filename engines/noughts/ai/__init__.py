"""The built-in levels, and the solver behind `hard`, hints and analysis."""

from noughts.ai._analysis import Analysis, JudgedMove, analyse
from noughts.ai._hints import Hint, hint
from noughts.ai._levels import easy, hard, medium, random, tough, trickster
from noughts.ai._solver import Solution, solve
from noughts.ai._value import Value

__all__ = [
    "Analysis",
    "Hint",
    "JudgedMove",
    "Solution",
    "Value",
    "analyse",
    "easy",
    "hard",
    "hint",
    "medium",
    "random",
    "solve",
    "tough",
    "trickster",
]

_MENU = (random, easy, medium, tough, hard, trickster)
