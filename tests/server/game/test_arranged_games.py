"""How the games of tournaments and challenges differ from others."""

import pytest
from msgspec.structs import replace

from noughts.server.game import endings
from noughts.server.game.checks import is_secret, occupies_players
from noughts.server.game.deadlines import Deadlines
from noughts.server.game.model import Challenge, End, Seat
from noughts.server.game.ratings import lacks_ratings
from noughts.server.settings import Settings
from noughts.server.store.index_updates import turn_rank
from noughts.server.tournament.entries import result_of
from tests.support.games import ENGINE, O, X, new, played_at, waiting

DEADLINES = Deadlines(Settings())
HERE = {"x": True, "o": True}


def in_tournament(mode="match", **options):
    return replace(new(mode, clock=(60_000, 0), **options), tournament="t")


@pytest.mark.parametrize("mode", ["match", "friend"])
@pytest.mark.parametrize("moves", [0, 1])
def test_whoever_makes_no_first_move_loses_points_but_no_rating(mode, moves):
    game = played_at(in_tournament(mode), *[0] * moves)
    assert DEADLINES.due(game) == 20_000
    over = DEADLINES.review(game, HERE, 20_000).game
    assert over.end == End(1 - moves, (), "timeout")
    assert (result_of(over).idle, lacks_ratings(over)) == (True, False)


def test_a_game_that_both_have_moved_in_is_rated_and_a_flag_pauses_nobody():
    over = DEADLINES.review(played_at(in_tournament(), 0, 0), HERE, 60_000).game
    assert (over.end.reason, result_of(over).idle, lacks_ratings(over)) == ("timeout", False, True)


def test_resigning_at_once_or_failing_at_once_loses_the_game_and_no_rating():
    game = in_tournament(seats=(ENGINE, O))
    for over in (endings.resign(game, "o", 1).game, endings.lose(game, 0, "engine_failed", 1).game):
        assert over.end.winner is not None
        assert (result_of(over).idle, lacks_ratings(over)) == (False, False)


def test_an_engine_that_no_server_has_loses_but_one_that_waits_its_turn_does_not():
    game = in_tournament("friend", seats=(ENGINE, O))
    assert DEADLINES.review(game, HERE, 30_000, served=29_000).game.end is None
    assert DEADLINES.review(game, HERE, 30_000).game.end == End(1, (), "abandoned")


def test_a_turn_waits_behind_hints_only_if_no_person_waits_for_it():
    bot = Seat("b", "Bot", "bot")
    assert [turn_rank(in_tournament(seats=(ENGINE, other))) for other in (X, bot)] == [0, 500]


def test_nobody_is_shown_the_best_move_while_a_person_plays_even_unrated():
    assert is_secret(in_tournament("friend"))


@pytest.mark.parametrize(
    ("game", "at_first", "later"),
    [
        (new("friend", clock=(1, 0)), True, True),
        (new("engine", clock=(1, 0)), True, True),
        (new("friend"), True, False),
        (new("engine"), False, False),
        (new("self", clock=(1, 0)), False, False),
        (waiting(), False, False),
    ],
)
def test_which_games_keep_their_players_from_a_tournaments(game, at_first, later):
    assert [occupies_players(game, now, 100) for now in (99, 100)] == [at_first, later]


def test_a_challenge_expires_and_lapses_five_seconds_after_either_has_left():
    game = replace(waiting(), challenge=Challenge(O, 1, "open"))
    assert DEADLINES.due(game) == 60_000
    assert DEADLINES.review(game, HERE, 60_000).game.challenge.status == "expired"
    for gone in HERE:
        away = DEADLINES.review(game, HERE | {gone: False}, 1000).game
        assert DEADLINES.due(away) == 6000
        assert DEADLINES.due(DEADLINES.review(away, HERE, 6000).game) == 60_000
        assert DEADLINES.review(away, HERE | {gone: False}, 6000).game.challenge.status == "left"
