"""What the command line may use beyond the public names. None of it is public."""

from noughts.plugins._arena import Game, Score, round_robin, score
from noughts.plugins._errors import summarise
from noughts.plugins._report import Defeat, Trial
from noughts.plugins._scaffold import scaffold
from noughts.plugins._source import is_file_spec, parse_file_spec

__all__ = [
    "Defeat",
    "Game",
    "Score",
    "Trial",
    "is_file_spec",
    "parse_file_spec",
    "round_robin",
    "scaffold",
    "score",
    "summarise",
]
