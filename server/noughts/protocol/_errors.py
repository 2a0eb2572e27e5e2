"""Error codes, and the root of the exception tree."""

from typing import Literal

Code = Literal[
    "bad_message",
    "not_signed_in",
    "bad_token",
    "bad_password",
    "name_taken",
    "not_found",
    "forbidden",
    "not_your_turn",
    "stale",
    "illegal_move",
    "game_over",
    "seat_taken",
    "rate_limited",
    "unavailable",
]


class NoughtsError(Exception):
    """The base of every error that the protocol and the SDK raise."""


class Refused(NoughtsError):
    """A command was turned down. `code` is for programs and `message` for people.

    `game` names the game that the refusal is about, where there is one. A newer server may
    send a `code` that `Code` does not list.
    """

    def __init__(self, code: Code, message: str, game: str | None = None) -> None:
        super().__init__(code, message, game)
        self.code: Code | str = code
        self.message = message
        self.game = game

    def __str__(self) -> str:
        return self.message
