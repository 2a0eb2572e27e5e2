"""Clocks, absence and expiry as pure functions: no sockets, no Redis, no waiting."""

import pytest
from msgspec.structs import replace

from noughts.plugins import Registry
from noughts.protocol import Refused
from noughts.rules import Move
from noughts.server.games import play
from noughts.server.games.game import Clock, End, Game, Seat
from noughts.server.games.positions import Positions
from noughts.server.games.timing import Timing
from noughts.server.settings import Settings

DAY = 86_400_000
PEOPLE = Seat("x", "X", "human"), Seat("o", "O", "human")
ABORTED = End(None, (), "aborted")


@pytest.fixture(scope="module")
def timing():
    return Timing(Settings())


@pytest.fixture(scope="module")
def after():
    """Plays a move at each of the given times."""
    positions = Positions(Registry.load())

    def after(game, *times):
        for now in times:
            position = positions.at(game.variant, game.history)
            game = play.place(game, position, Move(*position.legal[0]), now)
        return game

    return after


def new(mode="friend", clock=None, seats=PEOPLE, status="playing"):
    return Game("g", "classic", mode, status, 0, 0, clock=clock and Clock.new(*clock), seats=seats)


def test_a_move_costs_its_time_and_earns_the_increment(after):
    assert after(new(clock=(60_000, 2_000)), 5_000, 6_000).clock.left == (57_000, 61_000)


def test_the_flag_falls_at_the_millisecond(timing, after):
    game = after(new(clock=(1_000, 0)), 400, 500)
    assert timing.deadline(game) == 1_100
    assert timing.review(game, {}, 1_099) is game
    flagged = timing.review(game, {}, 1_100)
    assert (flagged.end, flagged.clock.left) == (End(1, (), "timeout"), (0, 900))
    with pytest.raises(Refused, match="time ran out"):
        after(game, 1_100)


@pytest.mark.parametrize("moves", [(), (100,)])
def test_a_match_in_which_someone_never_moves_is_aborted(timing, after, moves):
    game = after(new("match", (60_000, 0)), *moves)
    assert timing.review(game, {}, game.moved_at + 19_999) is game
    assert timing.review(game, {}, game.moved_at + 20_000).end == ABORTED
    assert play.resign(game, "o", 200).end == ABORTED
    assert timing.review(after(new("match", (1_000, 0)), *moves), {}, 1_100).end == ABORTED


def test_an_absent_player_has_thirty_seconds(timing, after):
    game = after(new(clock=(600_000, 0)), 1, 2)
    away = timing.review(game, {"x": True, "o": False}, 1_000)
    assert (away.away, away.seq, away.rev) == ((None, 31_000), game.seq, game.rev + 1)
    assert timing.review(away, {"x": True, "o": False}, 30_999) is away
    assert timing.review(away, {"x": True, "o": False}, 31_000).end == End(0, (), "abandoned")
    assert timing.review(away, {"x": True, "o": True}, 31_000).away == (None, None)


def test_absence_does_not_matter_without_a_clock(timing):
    game = new()
    assert timing.review(game, {"x": False, "o": False}, 60_000) is game


def test_an_engine_never_loses_on_time(timing, after):
    game = after(new("match", (1_000, 0), (PEOPLE[0], Seat("engine:e", "E", "engine"))), 100)
    assert timing.review(game, {}, 50_000) is game
    assert after(game, 50_000).clock.left == (900, 1_000)


def test_a_game_with_a_long_clock_goes_quiet_too(timing):
    assert timing.review(new(clock=(DAY, 0)), {}, 120_000).quiet


def test_a_game_against_the_computer_goes_quiet_sooner(timing):
    assert timing.deadline(new("engine")) == 15_000


def test_idle_games_go_quiet_and_then_expire(timing, after):
    quiet = timing.review(after(new(), 0, 0), {}, 120_000)
    assert (quiet.quiet, timing.deadline(quiet)) == (True, 7 * DAY)
    assert not after(quiet, DAY).quiet
    assert timing.review(quiet, {}, 7 * DAY).end == End(1, (), "abandoned")
    assert timing.review(replace(new("self"), private=True), {}, 7 * DAY).end == ABORTED
    assert timing.review(new(status="waiting", seats=(PEOPLE[0], None)), {}, DAY).end == ABORTED
