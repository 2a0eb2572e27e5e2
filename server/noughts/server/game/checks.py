"""The conditions that several commands share. Each raises `Refused` if it is not met."""

from noughts.protocol import Refused
from noughts.server.game.model import Game


def seat_of(game: Game, player: str) -> int:
    """The player's seat; on one screen, the seat to move."""
    for index in (game.turn, 1 - game.turn):
        seat = game.seats[index]
        if seat and seat.id == player:
            return index
    raise Refused("forbidden", "You are not playing in this game.")


def require_playing(game: Game) -> None:
    if game.status == "over":
        raise Refused("game_over", "This game is over.")
    if game.status == "waiting":
        raise Refused("not_your_turn", "The game has not begun: the other seat is still free.")


def require_practice(game: Game, what: str) -> None:
    """`what` begins the refusal's sentence."""
    if not game.traits.practice:
        raise Refused(
            "forbidden", f"{what} only in unrated games against the computer and on one screen."
        )


def require_visible(game: Game, player: str) -> None:
    """Only those who may see a private tournament are told its games' ids."""
    if game.private and not game.tournament and player not in game.involved:
        raise Refused("forbidden", "This game is private.")


def is_secret(game: Game) -> bool:
    """Whether knowing the best move could help a person to rating or tournament points."""
    if game.status == "over" or not game.traits.competitive:
        return False
    return any(seat and seat.kind == "human" for seat in game.seats)


def occupies_players(game: Game, now: int, quiet: int) -> bool:
    """Whether its players would lose by being given another game now, or keep someone waiting."""
    if game.status != "playing":
        return False
    return game.is_timed or (not game.traits.practice and now - game.moved_at < quiet)
