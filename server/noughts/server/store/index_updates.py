"""What a change to a game means for the indexes around it, such as the live list. Pure."""

from collections.abc import Collection

from noughts.server.game.clocks import ms
from noughts.server.game.deadlines import Deadlines, absence_counts, awaits_players
from noughts.server.game.model import ENGINE_PREFIX, Game
from noughts.server.settings import Settings
from noughts.server.store.records import pack_entry
from noughts.server.store.script_args import DRAW, LOSS, WIN, Finish, Score, Start, Updates
from noughts.server.tournament.entries import result_of

LEASE_MS = 2000
"""How long one node has a piece of due work to itself before another may take it."""

_EXHIBITION_DELAY = 30_000
"""An exhibition's turn waits behind all work that is asked for up to this much later."""

_TOURNAMENT_DELAY = 500
"""For a tournament's game with no person in it: behind hints, and before analysis."""

MOST_CHALLENGES, MOST_TO_ONE, _MOST_WAITING = 10, 3, 50
"""Unaccepted in a minute: in all, and to one player. And how many may wait for one player."""

RANK_OF_PEOPLE = 100_000
"""A live game ranks at least this high if a person plays in it, and lower if none does."""
RANK_OF_BOTS = 10_000
"""Only exhibitions rank lower."""
_RANKS = {"human": RANK_OF_PEOPLE, "bot": RANK_OF_BOTS, "engine": 0}


def turn_queue(engine: str, variant: str) -> str:
    """Each engine and variant has a queue, so that a node takes only turns that it can play."""
    return f"{engine}:{variant}"


def queue_of(game: Game) -> str:
    """The queue for the engine that is to move."""
    return turn_queue(game.engine_to_move or "", game.variant)


def turn_rank(game: Game) -> int:
    """The place of an engine's turn among all the work that waits for a worker."""
    if game.tournament and not any(seat and seat.kind == "human" for seat in game.seats):
        return game.moved_at + _TOURNAMENT_DELAY
    return game.moved_at + _EXHIBITION_DELAY * game.traits.exhibition


def scoreboard(variant: str, engine: str | None) -> str:
    return f"{variant}:{engine or ''}"


class Indexer:
    def __init__(
        self, settings: Settings, deadlines: Deadlines, quick: Collection[tuple[str, str]]
    ) -> None:
        """`quick` has the engines and variants that `jobs/quick_replies.py` can answer for."""
        self._settings = settings
        self.max_games = settings.max_games
        self._due, self._sooner = deadlines.due, deadlines.sooner
        pause = round(settings.engine_pause * 1000)
        # A quick reply's claim is not renewed, so a long one would keep a dead node's turn.
        self._quick = frozenset(quick if pause <= LEASE_MS else ())
        self._quick_claim = pause + LEASE_MS
        self._invite = ms(settings.invite_expiry)
        self._finished = ms(settings.finished_expiry)

    def updates(self, old: Game | None, new: Game) -> Updates:
        updates: Updates = {}
        if old is None or old.status != new.status:
            if new.status == "over":
                updates = {"finish": self._finish(new), "due": False}
            else:
                updates = {"start": self._start(new), "due": self._due(new)}
            if _is_live(new) or (old and _is_live(old)):
                updates["live"] = _rank(new), new.variant
            if new.challenge or new.direct or new.tournament:
                updates |= self._arranged(old, new)
        elif new.status == "playing":
            # A deadline that only moves later is left in the index, and corrected when it comes.
            if due := self._sooner(old, new):
                updates["due"] = due
            if old.quiet != new.quiet:
                updates["live"] = _rank(new), new.variant
        elif new.status == "over":
            return _offer(old, new)
        else:
            if awaits_players(new) and not awaits_players(old):
                # Its host may have arrived since they were looked for.
                updates = {"start": self._start(new), "recheck": True}
            return updates

        if old is None or old.seq != new.seq:
            if engine := old and old.engine_to_move:
                updates["turns"] = {turn_queue(engine, new.variant): False}
            if engine := new.engine_to_move:
                claimed = self.is_quick(new, engine)
                score = new.moved_at + self._quick_claim if claimed else turn_rank(new) / 1000
                updates.setdefault("turns", {})[turn_queue(engine, new.variant)] = score
        return updates

    def is_quick(self, game: Game, engine: str) -> bool:
        """Whether the write that gives `engine` the turn also claims that turn for this node."""
        return (engine, game.variant) in self._quick and not game.traits.exhibition

    def reviewed(self, game: Game, online: dict[str, bool], served: int) -> Updates:
        """Set a game's scores again, changed or not, after a look at its deadlines and players."""
        due: Score = self._due(game, served) or False
        updates: Updates = {"online": online, "due": due, "live": (_rank(game), game.variant)}
        if game.end and game.offered_by is None:
            updates["offer"] = game.involved, False
        return updates

    def _arranged(self, old: Game | None, new: Game) -> Updates:
        """What a new status means for a challenge, a rated invite or a tournament."""
        if new.tournament:
            return {"result": (new.tournament, pack_entry(result_of(new)))} if new.end else {}
        updates: Updates = {"upgraded": True} if old is None else {}
        if to := new.challenged:
            limits = MOST_CHALLENGES, MOST_TO_ONE, _MOST_WAITING
            is_limited = not self._settings.no_rate_limits
            updates["challenge"] = {"from": new.players[0], "to": to, "most": is_limited and limits}
            updates["offer"] = [to], to
        elif old and (to := old.challenged):
            updates["offer"] = [to], False
            if new.status == "playing":
                updates["accepted"], updates["present"] = (old.players[0], to), old.players[0]
        return updates

    def _start(self, game: Game) -> Start:
        traits = game.traits
        timed = absence_counts(game) or awaits_players(game) or game.challenged is not None
        start: Start = {"players": game.players, "timed": timed}
        if traits.matchmade:
            start["match"] = True
        elif game.status == "playing" and len(start["players"]) == 2:
            start["pair"] = True
        if game.tournament:
            start["contest"] = True
        if traits.exhibition:
            start["exhibition"] = self._settings.exhibitions_kept
        if traits.limited and not self._settings.no_rate_limits:
            start["limit"] = self.max_games
        if game.invite:
            start["invite"] = game.invite, self._invite
        return start

    def _finish(self, game: Game) -> Finish:
        traits, players = game.traits, game.players
        finish: Finish = {"players": players, "keep": self._finished}
        if traits.matchmade:
            finish["match"] = True
        if game.end is None or game.end.reason == "aborted":
            finish["keep"] = min(self._finished, self._invite)
            finish["history"], finish["list"] = game.involved, "aborted"
            return finish
        seats = [seat for seat in game.seats if seat]
        finish["history"] = [seat.id for seat in seats] if traits.rated else players
        if game.private:
            finish["list"] = "private"
        if game.counted and traits.practice:
            own = int(seats[0].kind == "engine")
            engine = None if traits.one_screen else seats[1 - own].id.removeprefix(ENGINE_PREFIX)
            result = DRAW if game.end.winner is None else WIN if game.end.winner == own else LOSS
            finish["score"] = players[0], scoreboard(game.variant, engine), result
        return finish


def _offer(old: Game, new: Game) -> Updates:
    """What a change to a finished game's offer of a rematch requires, and does."""
    before, maker = old.offered_by, new.offered_by
    if maker == before:
        return {}
    players = new.players
    updates: Updates = {"offer": (players, maker is not None and players[1 - maker])}
    if new.rematch and before is not None:
        updates["present"] = players[before]
    if old.away != (None, None):
        updates["due"] = False
    return updates


def _is_live(game: Game) -> bool:
    return game.status == "playing" and not game.private and not game.quiet


def _rank(game: Game) -> Score:
    """A game's place in the live list: people first, then bots, then engines, each by rating."""
    return _is_live(game) and sum([_RANKS[s.kind] + (s.rating or 0) for s in game.seats if s])
