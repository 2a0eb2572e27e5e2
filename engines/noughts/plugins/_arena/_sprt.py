"""The sequential probability ratio test, which plays until it can tell two strengths apart."""

import re
import reprlib
import unicodedata
from math import log
from typing import Literal, NamedTuple, Self

from noughts.plugins._arena._elo import Pairs, expected_score

Verdict = Literal["H0", "H1"]

_BOUND = log(0.95 / 0.05)
_LEAST_PAIRS = 8
_LARGEST_ELO = 1000
_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+))"


class Sprt(NamedTuple):
    """Tests whether the first engine is stronger by `elo0` (H0) or by `elo1` (H1)."""

    elo0: float
    elo1: float

    @classmethod
    def read(cls, text: str) -> Self:
        """Read `0,10`, `-5, 5`, `[0, 10]` or `0 10`, or raise `ValueError`."""
        typed = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
        found = re.fullmatch(rf"{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}", typed.strip(" \t[]()"))
        if not found:
            raise ValueError(f"{reprlib.repr(text)} is not two Elo differences, such as 0,20")
        elo0, elo1 = map(float, found.groups())
        if max(abs(elo0), abs(elo1)) > _LARGEST_ELO:
            raise ValueError(f"each must be from -{_LARGEST_ELO} to {_LARGEST_ELO}")
        if elo0 >= elo1:
            raise ValueError("the first must be less than the second, as in 0,20")
        return cls(elo0, elo1)

    @property
    def bound(self) -> float:
        """The test stops when `llr` is this far from zero, and is then wrong one time in 20."""
        return _BOUND

    def llr(self, pairs: Pairs) -> float:
        """The log-likelihood ratio of H1 to H0."""
        if not pairs.size:
            return 0.0
        return _against(self.elo0, pairs) - _against(self.elo1, pairs)

    def verdict(self, pairs: Pairs) -> Verdict | None:
        if pairs.size < _LEAST_PAIRS:
            return None
        llr = self.llr(pairs)
        if llr >= _BOUND:
            return "H1"
        # Halfway between the two, as when every game is drawn in a test of -5,5, the ratio stays
        # at zero for ever. But H1 can be ruled out there too, which is all that H0 claims.
        is_below = pairs.mean < expected_score(self.elo1)
        if llr <= -_BOUND or (is_below and _against(self.elo1, pairs) >= 2 * _BOUND):
            return "H0"
        return None


def _against(elo: float, pairs: Pairs) -> float:
    """How much lower the log-likelihood of this difference is than that of the likeliest."""
    return ((pairs.mean - expected_score(elo)) / pairs.error) ** 2 / 2
