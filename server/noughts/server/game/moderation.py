"""What an operator's orders do to a game."""

from msgspec.structs import replace

from noughts.server.game.change import Change
from noughts.server.game.checks import seat_of
from noughts.server.game.endings import call_off, lose
from noughts.server.game.model import Game, Seat


def forfeit(game: Game, player: str, now: int) -> Change:
    """End the game against a player who may play no more, or call it off if nobody can win it."""
    if game.status != "playing" or game.traits.one_screen:
        return call_off(game, now, "left")
    return lose(game, seat_of(game, player), "abandoned", now)


def named(seat: Seat, who: Seat) -> Seat:
    """`seat`, under the name of `who` if it is theirs."""
    return replace(seat, name=who.name, registered=who.registered) if seat.id == who.id else seat


def renamed(game: Game, who: Seat) -> Game:
    """The game with a player's present name, or the very same game if it has that already."""
    first, second = (seat and named(seat, who) for seat in game.seats)
    challenge = game.challenge and replace(game.challenge, player=named(game.challenge.player, who))
    return _revised(game, replace(game, seats=(first, second), challenge=challenge))


def without(game: Game, who: Seat) -> Game | None:
    """A finished game with nothing that an erased player wrote; `None` if it is nobody else's."""
    if game.involved == [who.id] and not game.traits.competitive:
        return None
    own = {index for index, seat in enumerate(game.seats) if seat and seat.id == who.id}
    answered = {
        seq for seq, seat in zip(game.answered, game.movers, strict=True) if seat not in own
    }
    notes = tuple(note for note in game.notes if note[0] in answered)
    decliner = game.seats[game.offer_ended[0]] if game.offer_ended else None
    decliner = decliner or (game.challenge.player if game.challenge else None)
    refusal = game.refusal if decliner and decliner.id != who.id else None
    return _revised(game, replace(renamed(game, who), rev=game.rev, notes=notes, refusal=refusal))


def _revised(old: Game, new: Game) -> Game:
    return old if new == old else replace(new, rev=old.rev + 1)
