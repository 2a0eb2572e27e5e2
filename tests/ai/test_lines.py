"""The compiled search for lines. Its time is counted in looks at the clock, not seconds."""

from itertools import count

from noughts.ai._finding import Shape
from noughts.rules import Variant
from noughts.variants import FourInARow


def looks(allowed):
    """A `time_left` that runs out after it has been asked this many times."""
    asked = count(1)
    return lambda: float(next(asked) <= allowed)


def rules(width, height, run, *, kind="lines", exact=False):
    """A variant and its shape."""

    class Rules(FourInARow if kind == "falling" else Variant):
        def lines(self, board):
            return tuple(line for line in super().lines(board) if not exact or len(line) == run)

    Rules.width, Rules.height, Rules.run = width, height, run
    return Rules(), Shape(kind, width, height, run, exact)
