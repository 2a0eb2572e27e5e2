"""The player that a client is signed in as, and their account."""

from noughts.protocol import Refused, commands, events, replies
from noughts.sdk._credentials import Credentials, make_hello
from noughts.sdk._lookups import Lookups
from noughts.sdk._reading import read_reply


class Account(Lookups):
    _credentials: Credentials

    @property
    def signed_in(self) -> bool:
        """Whether there is a player. Without one, `player` and `token` raise `Refused`."""
        return self._credentials.signed_in is not None

    @property
    def player(self) -> events.Player:
        return self._present().player

    @property
    def token(self) -> str:
        """Save this to be the same player next time. It is a secret."""
        return self._present().token

    async def sign_in(
        self,
        *,
        token: str | None = None,
        code: str | None = None,
        name: str | None = None,
        password: str | None = None,
        bot: bool = False,
    ) -> None:
        """Give a client that has no player one, in the ways that `connect` does."""
        await self.request(make_hello(token, code, name, password, bot))
        await self.request(commands.Ping())  # Its reply follows the unfinished games.

    async def rename(self, name: str) -> None:
        await self._rename_by(commands.Rename(name=name))

    async def register(self, name: str, password: str) -> None:
        """Turn this guest into an account. It keeps its id, token, games and ratings."""
        await self._rename_by(commands.Register(name=name, password=password))

    async def change_password(self, password: str, new: str) -> None:
        """This signs your other devices out. After `ConnectionLost`, either may be in force."""
        await self.request(commands.ChangePassword(password=password, new=new))

    async def sign_out(self) -> None:
        """End an account's token. The client stays open, with no player."""
        await self._leave_by(commands.SignOut())

    async def sign_out_others(self) -> None:
        """End all your tokens but this client's."""
        await self.request(commands.SignOutOthers())

    async def delete_account(self, password: str | None = None) -> None:
        """Remove this player for good. A guest needs no password. The client stays open."""
        await self._leave_by(commands.DeleteAccount(password=password))

    @property
    def _player_id(self) -> str | None:
        return self.player.id if self.signed_in else None

    def _present(self) -> replies.SignedIn:
        if (signed_in := self._credentials.signed_in) is None:
            raise Refused("not_signed_in", "Nobody is signed in.")
        return signed_in

    def _set_player(self, player: events.Player) -> None:
        if player.id == self._player_id:
            self._credentials.signed_in = self._present().model_copy(update={"player": player})

    async def _rename_by(self, command: commands.Command) -> None:
        self._set_player(read_reply(replies.Renamed, await self.request(command)).player)

    async def _leave_by(self, command: commands.Command) -> None:
        self._present()
        try:
            await self.request(command)
        except Refused as refusal:
            if refusal.code != "not_signed_in" or self.signed_in:  # Else it was sent twice.
                raise
