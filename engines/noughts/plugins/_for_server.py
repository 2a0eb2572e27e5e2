"""What the server may use beyond the public names. None of it is public."""

from noughts.ai._review import Assessment, review
from noughts.plugins._errors import CannotResume, WorkerUnavailable
from noughts.plugins._folder._following import PluginFolder
from noughts.plugins._folder._served import Served, key_of
from noughts.plugins._folder._trial import Limits
from noughts.plugins._folder._versions import Versions
from noughts.plugins._loading._registry import Recipe
from noughts.plugins._names import loose, not_a_formula
from noughts.plugins._running._place import Place
from noughts.plugins._running._pool import usual_size
from noughts.plugins._running._turns import Turns
from noughts.plugins._running._workers import Workers
from noughts.plugins._saved._format import (
    SavedGame,
    SavedNote,
    SavedOutcome,
    SavedSeat,
    encode_game,
    saved_movers,
)

__all__ = [
    "Assessment",
    "CannotResume",
    "Limits",
    "Place",
    "PluginFolder",
    "Recipe",
    "SavedGame",
    "SavedNote",
    "SavedOutcome",
    "SavedSeat",
    "Served",
    "Turns",
    "Versions",
    "WorkerUnavailable",
    "Workers",
    "encode_game",
    "key_of",
    "loose",
    "not_a_formula",
    "review",
    "saved_movers",
    "usual_size",
]
