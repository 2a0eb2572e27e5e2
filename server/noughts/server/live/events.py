"""What the parts in this folder publish. Each event stays on the server where it happens."""

from msgspec import Struct

from noughts.server.game.model import Game
from noughts.server.session import Message, Session


class ReviewDue(Struct, frozen=True):
    """A game needs a look at its deadlines or its players by this time."""

    at: int


class RulesFailed(Struct, frozen=True):
    """A player here has an unfinished game whose variant fails on its position."""

    game: str


class MatchBegan(Struct, frozen=True):
    """A player here has a new matchmade game, whichever server made it."""

    player: str
    game: str
    began: int


class ChallengeChanged(Struct, frozen=True):
    """A challenge has been made or has ended. Or it is open, and `only` these do not know of it."""

    game: Game
    only: tuple[Session, ...] = ()


class EngineSeated(Struct, frozen=True, gc=False):
    """A game with an engine in it has begun, or has been opened here."""

    game: str
    engine: str
    variant: str


class VariantPrepared(Struct, frozen=True):
    """A worker here has solved the variant or compiled its search, or has failed to."""

    variant: str


class WatchedGameBeganOrEnded(Struct, frozen=True):
    """Published before the game's watchers are sent its new state."""

    game: str


class WatchersUpdated(Struct, frozen=True):
    """A game's watchers here have been sent its state: all of them, or `only` these."""

    game: str
    only: tuple[Session, ...] | None = None


class ForEveryone(Struct, frozen=True):
    """A message for every connection here that has begun, with a player or without."""

    message: Message


class Began(Struct, frozen=True):
    """A connection has signed in or asked for something, for the first time."""

    session: Session


class SignedIn(Struct, frozen=True):
    """A connection has become a player, and keeps what it was watching without one."""

    session: Session


class SigningOut(Struct, frozen=True):
    """A connection is about to lose all that it watches, and its player if it has one."""

    session: Session
