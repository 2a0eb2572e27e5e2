"""What the command line may use beyond the public names. None of it is public."""

from noughts.plugins._answers import read_answer
from noughts.plugins._arena import Game, Score, round_robin, score
from noughts.plugins._ask_command import ask_command, load_pair
from noughts.plugins._entries import Entries, load_entries
from noughts.plugins._errors import summarise
from noughts.plugins._memory import close_memory
from noughts.plugins._report import Defeat, Trial
from noughts.plugins._scaffold import scaffold
from noughts.plugins._specs import is_spec as is_file_spec
from noughts.plugins._specs import read_spec

__all__ = [
    "Defeat",
    "Entries",
    "Game",
    "Score",
    "Trial",
    "ask_command",
    "close_memory",
    "is_file_spec",
    "load_entries",
    "load_pair",
    "parse_file_spec",
    "read_answer",
    "round_robin",
    "scaffold",
    "score",
    "summarise",
]


def parse_file_spec(text: str) -> tuple[str, str]:
    return read_spec(text).source[:2]
