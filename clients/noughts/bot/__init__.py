"""The remote bot behind `noughts bot`. Its names are for the command line, and are not public."""

from noughts.bot._bot import Bot, Played
from noughts.bot._report import report
from noughts.bot._thinker import Thinker

__all__ = ["Bot", "Played", "Thinker", "report"]
