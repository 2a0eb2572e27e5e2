"""Matches between engines, and what their results show. docs/arena.md describes both."""

from noughts.plugins._arena._elo import Elo
from noughts.plugins._arena._game import Played, hooks_of
from noughts.plugins._arena._plan import Plan, make_plan
from noughts.plugins._arena._results import Failure, Results
from noughts.plugins._arena._run import play_all
from noughts.plugins._arena._score import Score
from noughts.plugins._arena._sprt import Sprt
from noughts.plugins._arena._summary import Standing, Summary, sum_up

__all__ = [
    "Elo",
    "Failure",
    "Plan",
    "Played",
    "Results",
    "Score",
    "Sprt",
    "Standing",
    "Summary",
    "hooks_of",
    "make_plan",
    "play_all",
    "sum_up",
]
