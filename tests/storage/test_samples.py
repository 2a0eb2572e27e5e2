"""What was stored in each format opens whole. A released format's sample is never made again."""

import pytest

from noughts.protocol import events
from tests.support.moving import MORRIS_REPEATS
from tests.support.playing import X_WINS, play, play_at_random
from tests.support.samples import store_sample


@pytest.mark.parametrize("name", ["format-1.json", "format-2.json"])
async def test_players_games_ratings_and_scores_open_and_play_goes_on(world, name):
    redis = await world.redis()
    sample = await store_sample(redis, name)
    server = await world.server(redis=redis)
    ada, zoe = [await world.client(server, token=token) for token in sample["tokens"]]
    stored = {name: events.Game.model_validate(game) for name, game in sample["games"].items()}
    games = {
        name: await (zoe if state.variant == "morris" else ada).watch(state.game)
        for name, state in stored.items()
    }

    assert (ada.player.name, zoe.player.name, len(ada.games)) == ("Ada", "Zoë", 4)
    for name in games.keys() - {"timed", "computer"}:  # Those go on by themselves.
        fields = set(sample["games"][name])  # Those that the release which stored it sent.
        assert games[name].state.model_dump(include=fields) == stored[name].model_dump(
            include=fields
        )
    assert (games["rated"].state.score.draws, games["undone"].state.counted) == (0, False)
    assert [row.rating for row in (await ada.leaderboard()).standings] == [1662, 1338]
    assert (await ada.scoreboard("misere")).losses == 1
    assert [game.variant for game in (await ada.history()).games] == ["misere", "classic"]
    assert [game.variant for game in (await zoe.history(ada.player.id)).games] == ["classic"]

    assert games["timed"].state.clock.remaining[0] > 3000
    await play([games["timed"], await zoe.watch(stored["timed"].game)], X_WINS[2:])
    assert games["timed"].state.outcome.winner == 0
    assert (await zoe.join(sample["invite"])).id == stored["waiting"].game
    assert (await play_at_random(games["computer"])).reason == "rules"
    assert games["computer"].state.history[0] == (4, 4, "X")


async def test_what_format_2_added_opens_and_play_goes_on(world):
    redis = await world.redis()
    sample = await store_sample(redis, "format-2.json")
    server = await world.server(redis=redis)
    zoe = await world.client(server, token=sample["tokens"][1])
    lifted = await zoe.watch(sample["games"]["lifted"]["game"])
    await play([lifted], MORRIS_REPEATS[len(lifted.state.history) :])
    assert lifted.state.outcome.draw == "repetition"

    cy = await world.client(server, **sample["account"])
    [game] = cy.games
    assert (cy.player.registered, game.state.tournament) == (True, sample["tournament"])
    await game.resign()
    cup = await cy.watch_tournament(sample["tournament"])
    await cup.until(lambda state: state.games == 1)
    assert [(row.player.name, row.wins) for row in cup.state.standings] == [("Hard", 1), ("Cy", 0)]
