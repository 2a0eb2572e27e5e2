"""Who a player is: their name, and the hashes of the secrets that sign them in."""

from typing import Any, NamedTuple

from noughts.protocol import Code, Refused
from noughts.protocol.events import Player
from noughts.server.game.clocks import ms
from noughts.server.quotas import address_hash
from noughts.server.settings import Settings
from noughts.server.store.batcher import Batcher

_FROM_ANYWHERE = 10
"""How many times as many guesses all addresses together get as one does."""
_KEPT_AT_ONCE = 200

_REFUSALS: dict[bytes, tuple[Code, str]] = {
    b"revoked": ("bad_token", "This device has been signed out."),
    b"older": ("unavailable", "That can be done once all servers have been upgraded."),
    b"locked": ("forbidden", "The operator of this site has locked your name."),
    b"account": ("forbidden", "You have just registered. Try again."),
    b"changed": ("bad_password", "The password has just been changed."),
    b"unknown": ("not_found", "There is no such player."),
    b"guest": ("forbidden", "That player is a guest, and has no password."),
}


class Caller(NamedTuple):
    """A change to an account is made only while the token that asks for it is good."""

    player: str
    token: str


class AccountStore:
    def __init__(self, batcher: Batcher, settings: Settings) -> None:
        self._call = batcher.call
        self._lifetime = ms(settings.guest_expiry)
        self._guesses = settings.password_guesses, settings.password_guesses * _FROM_ANYWHERE

    async def new_guest(self, player: Player, token: str) -> None:
        await self._call("new_guest", player.id, (player.name, player.kind), token, self._lifetime)

    async def keep_guests(self, players: list[str]) -> None:
        """Put off the expiry of those who have one."""
        for start in range(0, len(players), _KEPT_AT_ONCE):
            await self._call("keep_guests", players[start : start + _KEPT_AT_ONCE], self._lifetime)

    async def identify(self, token: str, code: str | None) -> Player | None:
        """Whom a token stands for. With a transfer code, the token is given to its player."""
        return _identified(await self._call("identify", token, code, self._lifetime))

    async def sign_in(self, player: str, password: str, token: str) -> Player | None:
        """Give the account a token, if it still has the password that was checked."""
        return _identified(await self._call("sign_in", player, password, token))

    async def offer_transfer(self, caller: Caller, code: str) -> int:
        """Returns the seconds for which it works."""
        return int(accepted(await self._call("offer_transfer", *caller, code))) // 1000

    async def sign_out(self, caller: Caller, others: bool) -> None:
        accepted(await self._call("sign_out", *caller, others))

    async def rename(self, caller: Caller, name: str, keys: list[str] | None) -> None:
        """An account's name needs its `keys`."""
        accepted(await self._call("rename", *caller, name, keys))

    async def register(self, caller: Caller, name: str, keys: list[str], password: str) -> bool:
        """Returns False if they have an account already."""
        result = await self._call("register", *caller, (name, keys), password)
        return result != b"registered" and accepted(result) is True

    async def account(self, keys: list[str]) -> str | None:
        """The player who has registered the name with these keys."""
        player: bytes | None = await self._call("account", keys)
        return player.decode() if player else None

    async def guess(self, player: str, address: str) -> str | None:
        """Count a wrong guess at a player's password, and return its hash."""
        found = await self._call("guess", player, address_hash(address), self._guesses)
        if found is False or isinstance(found, bytes):
            return found.decode() if found else None
        minutes = found // 60_000 + 1
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        raise Refused("rate_limited", f"Too many wrong passwords for this account. Wait {wait}.")

    def guessed_right(self, player: str, address: str) -> None:
        self._call("guessed_right", player, address_hash(address))

    async def change_password(self, caller: Caller, old: str, new: str) -> None:
        accepted(await self._call("change_password", *caller, old, new))


def accepted(result: Any) -> Any:
    """An operation's result, unless that is a reason for refusing."""
    if isinstance(result, bytes):
        raise Refused(*_REFUSALS[result])
    if isinstance(result, list):
        text = f"That name is the same as {result[1].decode()}, or too like it. Choose another."
        raise Refused("name_taken", text)
    return result


def read_identity(fields: list[Any]) -> Player:
    id, name, kind, registered = fields
    return Player(id=id.decode(), name=name.decode(), kind=kind.decode(), registered=registered)


def ban_notice(reason: bytes) -> str:
    text = "The operator of this site has banned you."
    return f"{text} The reason: {reason.decode()}" if reason else text


def _identified(result: Any) -> Player | None:
    if result and result[0] == b"banned":
        raise Refused("forbidden", ban_notice(result[1]))
    return read_identity(result[1]) if result else None
