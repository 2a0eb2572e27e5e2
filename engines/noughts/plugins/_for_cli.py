"""What the command line may use beyond the public names. None of it is public."""

from noughts.plugins._answers import read_answer
from noughts.plugins._arena import (
    Elo,
    Failure,
    Plan,
    Played,
    Results,
    Score,
    Sprt,
    Standing,
    Summary,
    hooks_of,
    make_plan,
    play_all,
    sum_up,
)
from noughts.plugins._ask_command import ask_command, load_pair
from noughts.plugins._entries import Entries, load_entries
from noughts.plugins._errors import summarise
from noughts.plugins._game_files import encode_game
from noughts.plugins._memory import close_memory
from noughts.plugins._report import Defeat, Trial
from noughts.plugins._scaffold import scaffold
from noughts.plugins._specs import is_spec as is_file_spec
from noughts.plugins._specs import read_spec

__all__ = [
    "Defeat",
    "Elo",
    "Entries",
    "Failure",
    "Plan",
    "Played",
    "Results",
    "Score",
    "Sprt",
    "Standing",
    "Summary",
    "Trial",
    "ask_command",
    "close_memory",
    "encode_game",
    "hooks_of",
    "is_file_spec",
    "load_entries",
    "load_pair",
    "make_plan",
    "parse_file_spec",
    "play_all",
    "read_answer",
    "scaffold",
    "sum_up",
    "summarise",
]


def parse_file_spec(text: str) -> tuple[str, str]:
    return read_spec(text).source[:2]
