"""What the command line may use beyond the public names. None of it is public."""

from noughts.ai._census import Census, census, positions
from noughts.ai._solver import BUDGET
from noughts.ai._tactics import threats

__all__ = ["BUDGET", "Census", "census", "positions", "threats"]
