"""Who a connection is signed in as, and what signs the next one in as the same player."""

from typing import Any

from noughts.protocol import Refused, commands, replies
from noughts.sdk._errors import SignedOut
from noughts.sdk._reading import read_reply

_LEAVING = (commands.SignOut, commands.DeleteAccount)


def make_hello(
    token: str | None, code: str | None, name: str | None, password: str | None, bot: bool
) -> commands.Hello:
    if password is not None and (name is None or token is not None or code is not None):
        raise ValueError("A password goes with a name, and with no token or code.")
    return commands.Hello(token=token, code=code, name=name, password=password, bot=bot)


class Credentials:
    def __init__(self, hello: commands.Hello | None) -> None:
        self.signed_in: replies.SignedIn | None = None
        self._first = hello
        self._unanswered: dict[int, commands.Command] = {}
        """The commands that change the player. They count even if their caller has given up."""

    @property
    def greeting(self) -> commands.Command:
        """A connection's first command."""
        if self.signed_in:
            return commands.Hello(token=self.signed_in.token)
        return self._first or commands.Ping()

    def note_sent(self, number: int, command: commands.Command) -> None:
        if isinstance(command, (commands.Hello, *_LEAVING)):
            self._unanswered[number] = command

    def note_reply(self, number: int, reply: dict[str, Any]) -> bool:
        """Returns whether the player has changed."""
        command = self._unanswered.pop(number, None)
        if command is None or reply["type"] != "ok":
            return False
        is_hello = isinstance(command, commands.Hello)
        self.signed_in = read_reply(replies.SignedIn, reply) if is_hello else None
        return True

    def note_greeted(self, reply: dict[str, Any]) -> None:
        """Take the `ok` of `greeting`. From then on, no password is kept."""
        if isinstance(hello := self.greeting, commands.Hello):
            signed_in = read_reply(replies.SignedIn, reply)
            if hello.password is not None and not signed_in.player.registered:
                raise Refused("bad_password", "This server is too old to have accounts.")
            self.signed_in = signed_in
        self._first = None
        self._unanswered.clear()

    def note_refused(self, refusal: Refused) -> bool:
        """Take the refusal of `greeting` after a break. Returns whether the player has changed.

        Raises `SignedOut` if there is no point in trying again.
        """
        if refusal.code == "forbidden":
            raise SignedOut("banned", refusal.message)
        if refusal.code != "bad_token":
            return False
        if not any(isinstance(command, _LEAVING) for command in self._unanswered.values()):
            raise SignedOut("revoked", f"You have been signed out. {refusal.message}")
        self.signed_in = None  # The command worked, and its reply was lost.
        return True
