"""The games of the arena's page, packed as they end. `web/report/games.js` unpacks them."""

import gzip
import json
from base64 import b64encode

from noughts.cli._drawing import printable
from noughts.plugins._for_cli import Plan, Played, hooks_of
from noughts.rules import Region

_GAMES_IN_A_PACK = 100
_MOST_BYTES = 30_000_000


class PageGames:
    """A list of the games, and their moves in compressed packs that the page opens on demand."""

    def __init__(self) -> None:
        self._list: list[tuple[object, ...]] = []
        self._packs: list[str] = []
        self._unpacked: list[dict[str, object]] = []
        self._size = 0
        self.left_off = 0
        """How many games the page had no room for."""

    def add(self, plan: Plan, played: Played) -> None:
        if self._size > _MOST_BYTES:
            self.left_off += 1
            return
        fixture, game, outcome, _ = played
        self._unpacked.append(_details(plan, played))
        ending = outcome.winner, outcome.reason, len(game.history), outcome.draw, played.board.turn
        self._list.append((fixture.order + 1, *fixture.seats, *ending))
        self._size += len(json.dumps(self._list[-1]))
        if len(self._unpacked) == _GAMES_IN_A_PACK:
            self._pack()

    def data(self) -> dict[str, object]:
        self._pack()
        return {"list": self._list, "packs": self._packs, "packSize": _GAMES_IN_A_PACK}

    def _pack(self) -> None:
        if self._unpacked:
            packed = gzip.compress(json.dumps(self._unpacked).encode(), compresslevel=6, mtime=0)
            self._packs.append(b64encode(packed).decode())
            self._size += len(self._packs[-1])
            self._unpacked = []


def _details(plan: Plan, played: Played) -> dict[str, object]:
    game, variant, steps = played.game, plan.variant.variant, played.end.steps()
    regions: list[tuple[int, list[Region]]] = []
    with hooks_of(plan.variant):
        faint = {step.count: cells for step in steps if (cells := step.faint)}
        for ply, step in enumerate(steps):
            now = [
                Region(int(x), int(y), int(width), int(height), mark and str(mark))
                for x, y, width, height, mark in variant.regions(step.board)
            ]
            if not regions or now != regions[-1][1]:
                regions.append((ply, now))
    return {
        "start": steps[0].board.rows,
        "moves": game.history,
        "movers": game.movers,
        "changes": {step.count: (step.board.rows, step.effect) for step in steps if step.effect},
        "faint": faint,
        "opening": game.opening,
        "regions": regions,
        "lines": played.outcome.lines,
        "notes": [note and (note.text, note.value) for note in game.notes],
        "times": [None if took is None else float(f"{took:.2g}") for took in game.times],
        "failure": game.failure and (printable(game.failure.message), game.failure.ask),
    }
