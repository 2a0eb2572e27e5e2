"""What a change to a game means for the indexes around it. Pure."""

from collections.abc import Collection

from noughts.server.games.game import ENGINE_PREFIX, Game, Seat
from noughts.server.games.timing import Timing, minds_absence
from noughts.server.settings import Settings
from noughts.server.store.shapes import Effects, Finish, Start

LEASE_MS = 2000
"""How long one node has a piece of due work to itself before another may take it."""

# A person outweighs any number of computers; games.lua relies on the first figure.
_WEIGHTS = {"human": 100_000, "bot": 10_000, "engine": 0}


def weight(seat: Seat | None) -> int:
    """A seat's share of its game's rank among the live games."""
    return _WEIGHTS[seat.kind] + (seat.rating or 0) if seat else 0


def lane(engine: str, variant: str) -> str:
    """Engine turns wait in lanes, so that a node takes only those that it has the plugins for."""
    return f"{engine}:{variant}"


def scoreboard(variant: str, engine: str | None) -> str:
    return f"{variant}:{engine or ''}"


class Indexer:
    def __init__(self, settings: Settings, timing: Timing, lanes: Collection[str]) -> None:
        self._settings = settings
        self._timing = timing
        self._lanes = frozenset(lanes)

    def effects(self, old: Game | None, new: Game) -> Effects:
        effects: Effects = {}
        if old is None or old.status != new.status:
            if new.status == "over":
                effects["finish"] = self._finish(new)
                effects["due"] = False
            else:
                effects["start"] = self._start(new)
                effects["due"] = self._timing.deadline(new)
        elif new.status == "over":
            return effects
        elif new.clock or old.quiet or new.rated:
            # A deadline that only moves later is left as it is filed, and refiled when it fires.
            due = self._timing.deadline(new)
            if due < self._timing.deadline(old):
                effects["due"] = due

        listed = _is_listed(new)
        if listed != (old is not None and _is_listed(old)):
            effects["live"] = listed and weight(new.seats[0]) + weight(new.seats[1])

        if new.mode != "friend" and (old is None or old.seq != new.seq):
            if engine := old and old.engine_to_move:
                effects["turns"] = {lane(engine, new.variant): False}
            if engine := new.engine_to_move:
                # The node that commits starts thinking at once, if it can.
                name = lane(engine, new.variant)
                wait = LEASE_MS if name in self._lanes else 0
                effects.setdefault("turns", {})[name] = new.moved_at + wait
        return effects

    def _start(self, game: Game) -> Start:
        start: Start = {"players": game.players, "timed": minds_absence(game)}
        if game.mode == "match":
            start["match"] = True
        elif game.mode == "exhibition":
            start["exhibitions"] = self._settings.exhibitions_kept
        elif not self._settings.no_rate_limits:
            start["limit"] = self._settings.max_games
        if game.invite:
            start["invite"] = game.invite, self._timing.invite
        return start

    def _finish(self, game: Game) -> Finish:
        players = game.players
        finish: Finish = {"players": players, "history": [], "keep": self._timing.finished}
        if game.mode == "match":
            finish["match"] = True
        if game.end is None or game.end.reason == "aborted":
            finish["keep"] = min(self._timing.finished, self._timing.invite)
            return finish
        seats = [seat for seat in game.seats if seat]
        finish["history"] = [seat.id for seat in seats] if game.rated else players
        finish["private"] = game.private
        if game.counted and game.mode in ("self", "engine"):
            own = int(seats[0].kind == "engine")
            engine = None if game.mode == "self" else seats[1 - own].id.removeprefix(ENGINE_PREFIX)
            result = 3 if game.end.winner is None else 1 if game.end.winner == own else 2
            finish["score"] = players[0], scoreboard(game.variant, engine), result
        return finish


def _is_listed(game: Game) -> bool:
    return game.status == "playing" and not game.private and not game.quiet
