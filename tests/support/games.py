"""Games for the tests of pure code: no sockets, no Redis and no waiting."""

from contextlib import nullcontext
from functools import cache

import pytest

from noughts.plugins import Registry
from noughts.protocol import JSON, Refused, commands
from noughts.server.game import moves, views
from noughts.server.game.model import Clock, End, Seat
from noughts.server.game.positions import Positions
from noughts.server.game.starts import Origin, new_game

DAY = 86_400_000
X, O = Seat("x", "Xena", "human"), Seat("o", "Otto", "human")  # noqa: E741
ENGINE = Seat("engine:hard", "Hard", "engine")
ABORTED = End(None, (), "aborted")

_SEATS = {
    "friend": (X, O),
    "match": (X, O),
    "engine": (X, ENGINE),
    "self": (X, X),
    "exhibition": (ENGINE, Seat("engine:easy", "Easy", "engine")),
}


@cache
def positions():
    variants = {name: plugin.variant for name, plugin in Registry.load().variants.items()}
    return Positions(variants.get, nullcontext())


def new(mode="friend", clock=None, seats=None, variant="classic", **options):
    """A game that began at time 0. `clock` is its initial time and increment, in milliseconds."""
    clock = clock and Clock.new(*clock)
    return new_game(Origin("g", 0), variant, mode, seats or _SEATS[mode], 0, clock, **options)


def waiting(**options):
    return new(seats=(X, None), invite="secret", **options)


def next_origin():
    return Origin("next", 77)


def move(game, player, x, y, now=0, seq=None, mark=None):
    """The change that a `move` command makes."""
    seq = game.seq if seq is None else seq
    command = commands.Move(game=game.id, seq=seq, x=x, y=y, mark=mark)
    return moves.move(game, positions().of(game), player, command, now)


def engine_move(game, answer, seq=None):
    seq = game.seq if seq is None else seq
    return moves.engine_move(game, positions().of(game), seq, answer, 9)


def undo(game, player="x", seq=None, now=0):
    return moves.undo(game, player, game.seq if seq is None else seq, next_origin, now)


def played(game, cells, now=0):
    """The game after each of `cells` has been played by whoever is to move."""
    for x, y in cells:
        game = move(game, game.seats[game.turn].id, x, y, now).game
    return game


def played_at(game, *times):
    """The game after the first legal move has been played at each of the times."""
    for now in times:
        game = played(game, [positions().of(game).legal[0][:2]], now)
    return game


def event(game, codec=JSON, now=4_000):
    built = views.game_event(game, positions().of(game), views.shown_seats(game), now, 20_000)
    return codec.decode(codec.encode(built))


def refusal(transition, *arguments, **options):
    """The code with which a transition refuses."""
    with pytest.raises(Refused) as raised:
        transition(*arguments, **options)
    return raised.value.code
