"""The remote bot behind `noughts bot`. Its names are for the command line, and are not public."""

from noughts.bot._bot import Bot
from noughts.bot._plan import Plan
from noughts.bot._playing import Played
from noughts.bot._report import report
from noughts.bot._thinker import Thinker, Thinkers
from noughts.bot._tournament import final_rank, take_part

__all__ = ["Bot", "Plan", "Played", "Thinker", "Thinkers", "final_rank", "report", "take_part"]
