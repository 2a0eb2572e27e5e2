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
from noughts.plugins._asking import Answer, Asker, Turn, exit_despite_threads, use_workers_hash_seed
from noughts.plugins._checking._report import Defeat, Trial
from noughts.plugins._errors import CannotResume, summarise
from noughts.plugins._loading._entries import Entries, load_entries
from noughts.plugins._names import loose, not_a_formula
from noughts.plugins._programs._program import main_file, refusal
from noughts.plugins._running._ask_command import load_pair
from noughts.plugins._running._memory import close_memory
from noughts.plugins._saved._format import encode_game
from noughts.plugins._saved._reading import pick_game, pick_losses, read_games
from noughts.plugins._saved._record import GameRecord, one_line
from noughts.plugins._saved._review import Reviewed, review_here, review_in
from noughts.plugins._scaffold import scaffold

__all__ = [
    "Answer",
    "Asker",
    "CannotResume",
    "Defeat",
    "Elo",
    "Entries",
    "Failure",
    "GameRecord",
    "Plan",
    "Played",
    "Results",
    "Reviewed",
    "Score",
    "Sprt",
    "Standing",
    "Summary",
    "Trial",
    "Turn",
    "close_memory",
    "encode_game",
    "exit_despite_threads",
    "hooks_of",
    "load_entries",
    "load_pair",
    "loose",
    "main_file",
    "make_plan",
    "not_a_formula",
    "one_line",
    "pick_game",
    "pick_losses",
    "play_all",
    "read_answer",
    "read_games",
    "refusal",
    "review_here",
    "review_in",
    "scaffold",
    "sum_up",
    "summarise",
    "use_workers_hash_seed",
]
