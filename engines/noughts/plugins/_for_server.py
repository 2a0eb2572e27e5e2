"""What the server may use beyond the public names. None of it is public."""

from noughts.ai._review import Assessment, review
from noughts.plugins._errors import WorkerUnavailable
from noughts.plugins._place import Place
from noughts.plugins._pool import usual_size
from noughts.plugins._turns import Turns
from noughts.plugins._workers import Workers

__all__ = ["Assessment", "Place", "Turns", "WorkerUnavailable", "Workers", "review", "usual_size"]
