"""What the server may use beyond the public names. None of it is public."""

from noughts.ai._review import Assessment, review
from noughts.plugins._errors import WorkerUnavailable
from noughts.plugins._place import Place, is_small
from noughts.plugins._plugin import EnginePlugin
from noughts.plugins._pool import usual_size
from noughts.plugins._turns import Turns
from noughts.plugins._workers import Workers

__all__ = [
    "Assessment",
    "Place",
    "Turns",
    "WorkerUnavailable",
    "Workers",
    "is_built_in",
    "is_small",
    "review",
    "searches",
    "usual_size",
]


def is_built_in(engine: EnginePlugin) -> bool:
    return engine._source.built_in


def searches(engine: EnginePlugin) -> bool:
    """Whether it is a built-in level that needs its variant solved, or its search compiled."""
    return is_built_in(engine) and engine._source.attribute not in ("random", "easy", "medium")
