"""What each change means for the indexes around a game."""

import pytest
from msgspec.structs import replace

from noughts.server.game import starts
from noughts.server.game.deadlines import Deadlines
from noughts.server.game.endings import abort, resign
from noughts.server.game.model import Seat
from noughts.server.settings import Settings
from noughts.server.store.index_updates import LEASE_MS, RANK_OF_PEOPLE, Indexer
from tests.support.games import DAY, ENGINE, O, X, new, played, played_at, waiting
from tests.support.playing import DRAW, X_WINS


@pytest.fixture(scope="module")
def updates():
    return Indexer(Settings(), Deadlines(Settings()), [("hard", "classic")]).updates


def test_an_invite_is_filed_and_becomes_live_when_it_is_taken(updates):
    start = {"players": ["x"], "timed": False, "limit": 20, "invite": ("secret", DAY)}
    assert updates(None, waiting()) == {"start": start, "due": DAY}
    taken = updates(waiting(), starts.join(waiting(), O, 5).game)
    assert (taken["start"]["players"], taken["due"]) == (["x", "o"], 120_005)
    assert taken["live"] == (2 * RANK_OF_PEOPLE, "classic")


def test_a_private_game_is_never_live(updates):
    assert "live" not in updates(None, new(private=True))


def test_people_rank_above_bots_and_bots_above_engines(updates):
    bot, best = Seat("b", "B", "bot", 900), replace(ENGINE, rating=3000)
    pairs = [(X, best), (bot, bot), (best, best)]
    ranks = [updates(None, new("match", seats=seats))["live"][0] for seats in pairs]
    assert ranks[0] >= RANK_OF_PEOPLE > ranks[1] > ranks[2]


def test_most_moves_touch_no_index(updates):
    for game in (new(), played_at(new("match", (60_000, 2_000)), 1, 2)):
        assert updates(game, played_at(game, 1_000)) == {}


def test_a_move_refiles_a_game_whose_deadline_comes_sooner(updates):
    game = played_at(new(clock=(60_000, 0)), 50_000)
    assert updates(game, played_at(game, 51_000)) == {"due": 61_000}


def test_a_quiet_game_leaves_the_live_list_and_a_move_brings_it_back(updates):
    quiet = replace(new(), quiet=True)
    assert updates(new(), quiet) == {"live": (False, "classic")}
    assert updates(quiet, played_at(quiet, DAY)) == {
        "due": DAY + 120_000,
        "live": (200_000, "classic"),
    }


def test_an_engines_turn_is_queued_unless_this_node_answers_it_at_once(updates):
    asked = played_at(new("engine"), 100)
    assert updates(new("engine"), asked)["turns"] == {"hard:classic": 100 + 400 + LEASE_MS}
    assert updates(asked, played_at(asked, 200))["turns"] == {"hard:classic": False}
    assert updates(asked, abort(asked, "x", 200).game)["turns"] == {"hard:classic": False}
    wild = new("engine", seats=(ENGINE, X), variant="wild")
    assert updates(None, replace(wild, moved_at=5000))["turns"] == {"hard:wild": 5}


def test_an_exhibitions_turn_is_queued_behind_those_of_people(updates):
    exhibition = new("exhibition", seats=(ENGINE, ENGINE))
    assert updates(None, exhibition)["turns"] == {"hard:classic": 30}


@pytest.mark.parametrize(
    ("game", "cells", "score"),
    [
        (new("engine"), X_WINS, ("x", "classic:hard", 1)),
        (new("engine", seats=(ENGINE, X)), X_WINS, ("x", "classic:hard", 2)),
        (new("self"), DRAW, ("x", "classic:", 3)),
        (replace(new("engine"), counted=False), X_WINS, None),
        (new(), X_WINS, None),
    ],
)
def test_a_counted_practice_game_goes_on_its_scoreboard(updates, game, cells, score):
    assert updates(game, played(game, cells))["finish"].get("score") == score


def test_a_result_is_kept_for_long_and_an_abort_for_a_day_in_a_list_of_its_own(updates):
    game = new("match", seats=(X, ENGINE))
    ended = updates(game, played(game, X_WINS))
    finish = {"players": ["x"], "keep": 90 * DAY, "match": True, "history": ["x", "engine:hard"]}
    assert ended == {"finish": finish, "due": False, "live": (False, "classic")}
    aborted = updates(game, resign(game, "x", 0).game)["finish"]
    assert aborted == {
        "players": ["x"],
        "keep": DAY,
        "match": True,
        "history": ["x"],
        "list": "aborted",
    }


def test_an_offer_is_filed_under_both_players_and_accepted_only_while_its_maker_is_there(updates):
    over = played(new(), X_WINS)
    offered = replace(over, rematch_offers=(True, False))
    agreed = replace(over, rematch_offers=(True, True), rematch="next")
    assert updates(over, offered) == {"offer": (["x", "o"], "o")}
    assert updates(offered, over) == {"offer": (["x", "o"], False)}
    assert updates(offered, agreed) == {"offer": (["x", "o"], False), "present": "x"}


def test_the_guest_of_an_absent_host_is_seated_and_the_game_is_not_live(updates):
    invite = waiting(clock=(60_000, 0))
    start = {"players": ["x", "o"], "timed": True, "limit": 20}
    seated = starts.join(invite, O, 5, host_is_here=False).game
    assert updates(invite, seated) == {"start": start, "recheck": True}
