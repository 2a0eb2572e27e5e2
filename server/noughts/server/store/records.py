"""Games, ratings and tournaments' entries as bytes. docs/storage.md describes every format."""

from msgspec import MsgspecError, Raw, Struct, ValidationError, msgpack
from msgspec.structs import astuple, replace

from noughts.server.game.model import Game
from noughts.server.game.modes import IN_TOURNAMENT
from noughts.server.game.ratings import Rating
from noughts.server.tournament.entries import Entry

_FIELDS = len(Game.__struct_fields__)

_encode = msgpack.Encoder().encode
_decode_game = msgpack.Decoder(Game).decode
_decode_items = msgpack.Decoder(tuple[Raw, ...]).decode
_decode_rating = msgpack.Decoder(Rating).decode


class Unreadable(ValueError):
    """A record is damaged, or holds a value or a format that this release does not know."""


class Record(Struct, frozen=True, gc=False):
    game: Game
    data: bytes
    """As Redis has it. A write is applied only if Redis still has these very bytes."""
    unknown: tuple[Raw, ...]
    """The fields that a later release added. They are written back as they were read."""


def pack(game: Game, unknown: tuple[Raw, ...] = ()) -> bytes:
    return _encode(astuple(game) + unknown if unknown else game)


def unpack(data: bytes) -> Record:
    unknown: tuple[Raw, ...] = ()
    try:
        try:
            game = _decode_game(data)
        except ValidationError:  # Perhaps only because a later release has added fields.
            items = _decode_items(data)
            game, unknown = _decode_game(_encode(items[:_FIELDS])), items[_FIELDS:]
    except (MsgspecError, ValueError, RecursionError) as error:
        raise Unreadable(str(error)) from None
    if game.format == 1:
        game = _from_format_1(game)
    if not len(game.history) == len(game.answered) == len(game.movers) == len(game.times):
        raise Unreadable("its lists of moves differ in length")
    if (game.status == "over") != (game.end is not None):
        raise Unreadable("its status and its result disagree")
    if game.status == "playing" and not (game.seats[0] and game.seats[1]):
        raise Unreadable("it is being played with a seat free")
    if game.tournament and game.mode not in IN_TOURNAMENT:
        raise Unreadable("its mode is not one of a tournament")
    return Record(game, data, unknown)


def pack_entry(entry: Entry) -> bytes:
    return _encode(entry)


def pack_rating(rating: Rating) -> bytes:
    return _encode(rating)


def unpack_rating(data: bytes) -> Rating:
    try:
        return _decode_rating(data)
    except (MsgspecError, ValueError) as error:
        raise Unreadable(str(error)) from None


def _from_format_1(game: Game) -> Game:
    """In format 1 the seats always took turns, and no move's time was kept."""
    count = len(game.history)
    return replace(
        game,
        format=2,
        turn=count % 2,
        began=game.moved_at,
        movers=tuple(index % 2 for index in range(count)),
        times=(None,) * count,
    )
