"""Which falls in a player's fortunes are worth pointing at, in a game too large to solve.

People want the move that let the game go. So a proof too far ahead for anyone to see counts for
little beside an estimate, and allowing a quick end counts even in a game that was lost.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# Distances are in moves of both sides. Scores run from -1 to 1.
_AT_ONCE = 3
_IN_SIGHT = 12
_COLLAPSES = ((8, _AT_ONCE), (14, 5))
"""In a lost game it is a mistake to bring the end from the first distance to within the second."""
_CLEAR_FALL = 0.7
_LEAST_FALL = 0.1
_LOSING = -0.4


class Standing(NamedTuple):
    """How one seat stands in one position."""

    score: float
    moves: int | None
    """How far off the end is, if the score is proved."""

    @property
    def lost_in(self) -> int | None:
        return self.moves if self.score < 0 else None

    @property
    def seen(self) -> float:
        """The score, or 0 if it is a proof that reaches further than people look."""
        return 0.0 if self.moves is not None and self.moves > _IN_SIGHT else self.score


def is_mistake(before: Standing, after: Standing) -> bool:
    """Whether a move that took its player from `before` to `after` was plainly bad."""
    if before.moves is not None and after.moves is not None and after.score < before.score:
        return True  # It is proved to have changed the result.
    if after.lost_in is not None:
        if before.lost_in is not None:
            return any(after.lost_in <= to and before.lost_in >= at for at, to in _COLLAPSES)
        if after.lost_in <= _AT_ONCE:
            return True
    return min(before.score, before.seen) - max(after.score, after.seen) >= _CLEAR_FALL


def turning_point(standings: Sequence[Standing], doubtful: Mapping[int, bool]) -> int | None:
    """The move that lost the game, for a loser who stood so in each position.

    `doubtful` has the index of each of their moves for which a better one is known, and whether
    it is a mistake. The answer is the last mistake that left them losing for good. If they went
    downhill by small steps, it is the largest step that they never made up.
    """
    if standings[-1].score > _LOSING:
        return None
    level = max((i for i, standing in enumerate(standings) if standing.score > _LOSING), default=0)
    if mistakes := [index for index, plain in doubtful.items() if plain and index >= level]:
        return max(mistakes)
    falls, highest = dict[int, float](), -1.0
    for index in reversed(range(len(standings) - 1)):
        before, after = standings[index : index + 2]
        highest = max(highest, after.score)
        if index not in doubtful:
            continue
        if before.lost_in is not None and after.lost_in is not None:
            # Giving up moves of resistance counts, but for less than a fall in the score.
            if (given_up := before.lost_in - 1 - after.lost_in) > 0 and highest == -1:
                falls[index] = _LEAST_FALL * given_up / before.lost_in
        elif (fall := min(0, before.score) - highest) >= _LEAST_FALL:
            # Only the part below level counts, since letting a win go loses nothing yet.
            falls[index] = fall
    return max(falls, key=falls.__getitem__, default=None)
