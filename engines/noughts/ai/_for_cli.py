"""What the command line may use beyond the public names. None of it is public."""

from noughts.ai._census import Census, census, positions, results
from noughts.ai._endgame import Solved, endgame_budget, solve_position
from noughts.ai._histories import Reached, is_x_against_o, marks_by_seat, reach
from noughts.ai._review import Assessment
from noughts.ai._solver import BUDGET
from noughts.ai._tactics import threats

__all__ = [
    "BUDGET",
    "Assessment",
    "Census",
    "Reached",
    "Solved",
    "census",
    "endgame_budget",
    "is_x_against_o",
    "marks_by_seat",
    "positions",
    "reach",
    "results",
    "solve_position",
    "threats",
]
