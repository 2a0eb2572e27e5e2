"""How `noughts arena` shows its progress and its results."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from itertools import combinations

from rich.progress import MofNCompleteColumn, Progress

from noughts.cli._drawing import console, count, table
from noughts.plugins._for_cli import Game, Score, score


def progress_bar() -> Progress:
    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)


@dataclass(frozen=True)
class Results:
    engines: list[str]
    variant: str
    seed: int
    seconds: float
    games: list[Game]

    def show(self) -> None:
        out, ranking = console(), self._ranking()
        out.print(
            f"{self.variant}: {count(len(self.games), 'game')}, seed {self.seed}, "
            f"{self.seconds:g} s a move. Each cell is the row's wins-draws-losses.\n"
        )
        cross = table("Engine", numbers=("Score", "95% interval", *map(self._label, ranking)))
        for player in ranking:
            total = score(self.games, player)
            low, high = total.interval
            cells = (_record(score(self.games, player, o)) if o != player else "" for o in ranking)
            cross.add_row(
                self._label(player), f"{total.share:.1%}", f"{low:.1%} to {high:.1%}", *cells
            )
        out.print(cross)
        for failure, times in self._failures().items():
            out.print(f"\nLost {count(times, 'game')}: {failure}", style="red", soft_wrap=True)
        distinct = len({(game.players, game.history) for game in self.games})
        if distinct * 4 <= len(self.games) and not self._failures():
            out.print(f"\nOnly {distinct} of the games differ from one another.")

    def as_json(self) -> str:
        document = {
            "variant": self.variant,
            "seed": self.seed,
            "engine_time": self.seconds,
            "games": len(self.games),
            "standings": [
                {"engine": self._label(player), **_fields(score(self.games, player))}
                for player in self._ranking()
            ],
            "pairs": [
                {"engine": self._label(a), "against": self._label(b)}
                | _fields(score(self.games, a, b))
                for a, b in combinations(range(len(self.engines)), 2)
            ],
            "failures": [{"error": e, "games": n} for e, n in self._failures().items()],
        }
        return json.dumps(document, indent=2)

    def _ranking(self) -> list[int]:
        return sorted(range(len(self.engines)), key=lambda p: -score(self.games, p).share)

    def _label(self, player: int) -> str:
        name = self.engines[player]
        earlier = self.engines[:player].count(name)
        return f"{name} #{earlier + 1}" if earlier else name

    def _failures(self) -> Counter[str]:
        return Counter(game.failure for game in self.games if game.failure)


def _record(result: Score) -> str:
    return f"{result.wins}-{result.draws}-{result.losses}"


def _fields(result: Score) -> dict[str, object]:
    interval = [round(end, 4) for end in result.interval]
    return asdict(result) | {"score": round(result.share, 4), "interval": interval}
