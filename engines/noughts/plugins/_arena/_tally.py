"""The running count of the games between two engines."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from noughts.plugins._arena._elo import Pairs
from noughts.plugins._arena._score import Score


class _Variety:
    """How often the games with one engine in the first seat repeat each other."""

    def __init__(self) -> None:
        self._by_opening: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        self._commonest: Counter[Hashable] = Counter()
        self.games = self.distinct = self._repeats = 0

    def add(self, opening: Hashable, game: Hashable) -> None:
        seen = self._by_opening[opening]
        seen[game] += 1
        self.games += 1
        self.distinct += seen[game] == 1
        if seen[game] > self._commonest[opening]:
            self._commonest[opening] = seen[game]
            self._repeats += seen[game] > 1

    @property
    def is_low(self) -> bool:
        """Whether an opening, when it came again, mostly led to one and the same game."""
        return 2 * self._repeats > self.games - len(self._by_opening)


class Tally:
    """The first engine's results. Games 0 and 1 are a pair, 2 and 3 the next, and so on."""

    def __init__(self) -> None:
        self._results = [0, 0, 0]
        self._pairs = [0] * 5
        self._unpaired: dict[int, int] = {}
        self._seats = _Variety(), _Variety()

    def add(self, number: int, half_points: int, opening: Hashable, game: Hashable) -> None:
        """Count a game. They may come in any order."""
        self._results[half_points] += 1
        self._seats[number % 2].add(opening, game)
        if number // 2 in self._unpaired:
            self._pairs[self._unpaired.pop(number // 2) + half_points] += 1
        else:
            self._unpaired[number // 2] = half_points

    @property
    def score(self) -> Score:
        losses, draws, wins = self._results
        # Engines that use chance also repeat a game now and then, but those are fair samples.
        repeats = all(seat.is_low for seat in self._seats)
        distinct = sum(seat.distinct for seat in self._seats)
        return Score(wins, draws, losses, distinct if repeats else None)

    @property
    def pairs(self) -> Pairs:
        score = self.score
        return Pairs(tuple(self._pairs), score.sample / score.games if score.sample else 1.0)
