"""The compiled search for games that are won by a line: gomoku and its relatives.

`_patterns` names what a mark would make on a cell, and `_position` keeps that up to date for every
empty cell. `_alphabeta` searches the moves that `_moves` lists, `_fours` finds wins by a run of
fours, and `_deepening` drives them from Python, a slice of work at a time.
"""

from noughts.ai._compiled_lines._deepening import prepare, search
from noughts.ai._compiled_lines._tough import tough

__all__ = ["prepare", "search", "tough"]
