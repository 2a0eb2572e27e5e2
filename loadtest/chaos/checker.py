"""Compares what clients were told with what Redis holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import msgpack

from loadtest.chaos import tournament_checker
from loadtest.chaos.ledger import Ledger
from loadtest.rig import Redis
from noughts.plugins import Registry
from noughts.rules import IllegalMove, Variant
from noughts.rules._progress import Progress
from noughts.server.game.model import Game
from noughts.server.game.ratings import Rating
from noughts.server.store.records import unpack

_Player = tuple[str, str]
"""An id and a variant."""


@dataclass
class Stored:
    games: dict[str, Game]
    ratings: dict[_Player, Rating]
    scored: Counter[str]
    """By player, the games on all their scoreboards."""


async def read(redis: Redis, realm: str = "noughts") -> Stored:
    keys = await redis.keys(realm)
    names = [f"{{{realm}}}:{key}" for key in keys if key.startswith("game:")]
    games = (unpack(data).game for data in await redis.call("MGET", *names))
    stored = Stored({game.id: game for game in games}, {}, Counter())
    for key in (key for key in keys if key.startswith("player:")):
        player = key.removeprefix("player:")
        for field, value in (await redis.call("HGETALL", f"{{{realm}}}:{key}")).items():
            kind, _, variant = field.decode().partition(":")
            if kind == "rating":
                stored.ratings[player, variant] = Rating(*msgpack.unpackb(value))
            elif kind == "score":
                stored.scored[player] += sum(msgpack.unpackb(value)[:3])
    return stored


def violations(ledger: Ledger, stored: Stored) -> list[str]:
    variants = Registry.load().variants
    found = [*_against_clients(ledger, stored.games), *_in_scores(stored)]
    found += in_ratings(ledger, stored)
    for game in stored.games.values():
        found += _in_rules(game, variants[game.variant].variant)
    return [*found, *tournament_checker.violations(ledger)]


def _against_clients(ledger: Ledger, games: dict[str, Game]) -> Iterator[str]:
    for name, histories in ledger.histories.items():
        if name not in games:
            yield f"game {name} was lost"
        elif any(games[name].history[: len(told)] != told for told in histories):
            yield f"game {name} lost a move that was shown"
    for name, index, move in ledger.acknowledged:
        if name in games and games[name].history[index : index + 1] != (move,):
            yield f"game {name} lost a move that was acknowledged"
    for name, results in ledger.results.items():
        end = games[name].end if name in games else None
        if results != {end and (end.winner, end.reason)}:
            yield f"game {name} has another result than was shown"
    for name in ledger.backwards:
        yield f"game {name} was shown going backwards"


def _in_rules(game: Game, variant: Variant) -> Iterator[str]:
    played = Progress(variant.start())
    try:
        for move in game.history:
            played = played.after(move)
        if game.movers != tuple(step.mover for step in played.steps()[1:]):
            yield f"game {game.id} has a move by the wrong seat"
    except IllegalMove as illegal:
        yield f"game {game.id} has an illegal or doubled move: {illegal}"
    if game.end is None:
        yield f"game {game.id} never ended"
        return
    by_rules = (game.end.winner, game.end.lines) if game.end.reason == "rules" else None
    if (played.outcome, played.draw) != (by_rules, game.end.draw):
        yield f"game {game.id} has a result that its moves do not give"


def _should_be_rated(game: Game, ledger: Ledger) -> bool:
    """A tournament's game is not, if a player never moved or a removal ended it."""
    if not game.traits.rated or not game.end or game.end.reason == "aborted":
        return False
    if not game.tournament:
        return True
    logs = (log for log in ledger.tournaments if log.shown.tournament == game.tournament)
    has_removed_player = any(log.removed.intersection(game.players) for log in logs)
    is_withdrawn = has_removed_player and game.end.reason == "resigned" and not game.counted
    return len(set(game.movers)) == 2 and not is_withdrawn


def in_ratings(ledger: Ledger, stored: Stored) -> Iterator[str]:
    changes: defaultdict[_Player, list[int]] = defaultdict(list)
    for game in stored.games.values():
        if _should_be_rated(game, ledger):
            for seat in filter(None, game.seats):
                changes[seat.id, game.variant].append(seat.change or 0)
    for player in changes.keys() | stored.ratings.keys():
        rating = stored.ratings.get(player, Rating())
        found = rating.wins + rating.losses + rating.draws, round(rating.rating - Rating().rating)
        if found != (len(changes[player]), sum(changes[player])):
            yield f"the rating of {player} is not the sum of its games"


def _in_scores(stored: Stored) -> Iterator[str]:
    decided = (game for game in stored.games.values() if game.end and game.end.reason != "aborted")
    played = Counter(game.players[0] for game in decided if game.mode == "engine")
    for player in played.keys() | stored.scored.keys():
        if played[player] != stored.scored[player]:
            yield f"the scoreboards of {player} are not the count of their games"
