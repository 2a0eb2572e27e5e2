"""A short chaos run, and proof that its checker notices when something is lost."""

from collections import Counter

import msgpack
import pytest
from msgspec.structs import replace

from loadtest.chaos import checker
from loadtest.chaos.ledger import Ledger, TournamentLog
from loadtest.chaos.run import Plan, run
from loadtest.chaos.tournaments import FORMATS
from noughts.protocol import events
from noughts.server.game.endings import resign
from noughts.server.store.records import pack
from tests.support.games import new, played_at


def with_moves(game, change):
    lists = "history", "answered", "movers", "times"
    return replace(game, **{name: change(getattr(game, name)) for name in lists})


async def test_nothing_is_lost_and_the_checker_catches_what_is_planted(world, tmp_path):
    redis = await world.redis()
    result = await run(Plan(seed=1, tables=30, faults=7, moves=1400, seconds=170), redis, tmp_path)
    stored = await checker.read(redis)
    assert (checker.violations(result.ledger, stored), result.tracebacks) == ([], 0)
    assert len(result.faults) == 7
    logs = result.ledger.tournaments
    assert {log.shown.format for log in logs if log.results} == set(FORMATS)
    assert {log.shown.rated for log in logs} == {False, True}

    game = next(g for g in stored.games.values() if g.traits.rated and g.end.reason == "rules")
    key, player = f"{{noughts}}:game:{game.id}", (game.players[0], game.variant)
    rating = stored.ratings[player]
    twice = rating.after(rating, 1, rating.played_at)
    rating_field = f"{{noughts}}:player:{player[0]}", f"rating:{game.variant}"
    for planted, complaint in [
        (("SET", key, pack(with_moves(game, lambda moves: moves[:-1]))), "lost a move"),
        (("SET", key, pack(with_moves(game, lambda moves: moves[:1] + moves))), "doubled"),
        (("SET", key, pack(replace(game, status="playing", end=None))), "never ended"),
        (("SET", key, pack(replace(game, movers=(1, *game.movers[1:])))), "wrong seat"),
        (("SET", key, pack(replace(game, end=replace(game.end, draw="length")))), "do not give"),
        (("DEL", key), "was lost"),
        (("HSET", *rating_field, msgpack.packb(twice)), "not the sum of its games"),
    ]:
        await redis.call(*planted)
        found = checker.violations(result.ledger, await checker.read(redis))
        assert any(complaint in violation for violation in found), found
        await redis.call("SET", key, pack(game))


@pytest.mark.parametrize(("removed", "complaints"), [({"x"}, 0), (set(), 2)])
def test_only_a_removal_excuses_a_resigned_tournament_game_from_rating(removed, complaints):
    game = replace(played_at(new("match"), 1, 2), tournament="t", counted=False)
    shown = events.Tournament.model_construct(tournament="t")
    ledger = Ledger(tournaments=[TournamentLog(shown, removed=removed)])
    stored = checker.Stored({game.id: resign(game, "x", 3).game}, {}, Counter())
    assert len(list(checker.in_ratings(ledger, stored))) == complaints
