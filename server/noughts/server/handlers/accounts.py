"""The commands that change a player: their name, their password, and whether they exist."""

from contextlib import suppress

from noughts.protocol import Refused, commands, replies
from noughts.server.codes import new_code
from noughts.server.game import starts
from noughts.server.live.commit import Commits
from noughts.server.live.password_checks import PasswordChecks
from noughts.server.live.presence import Presence
from noughts.server.names import NameRules
from noughts.server.passwords import require_good_password
from noughts.server.session import LocalPlayer, Session
from noughts.server.store.accounts import AccountStore, Caller
from noughts.server.store.moderation import ModerationStore


class AccountCommands:
    def __init__(
        self,
        store: AccountStore,
        moderation: ModerationStore,
        presence: Presence,
        commits: Commits,
        passwords: PasswordChecks,
        names: NameRules,
    ) -> None:
        self._store = store
        self._moderation = moderation
        self._presence = presence
        self._commits = commits
        self._passwords = passwords
        self._names = names

    async def rename(self, session: Session, command: commands.Rename) -> replies.Renamed:
        player, name = session.player, self._names.clean(command.name)
        if name != player.name:
            self._names.require_allowed(name)
        keys = await self._names.keys_to_claim(name) if player.registered else None
        await self._store.rename(caller_of(session), name, keys)
        return await self._renamed(player, name, player.registered)

    async def register(self, session: Session, command: commands.Register) -> replies.Renamed:
        player, name = session.player, self._names.clean(command.name)
        if not player.registered:
            if name != player.name:
                self._names.require_allowed(name)
            keys = await self._names.keys_to_claim(name)
            hashed = await self._passwords.hash(session.address, command.password)
            if await self._store.register(caller_of(session), name, keys, hashed):
                return await self._renamed(player, name, True)
        # A repeat, perhaps of what another of their connections has only just done.
        if await self._store.account(await self._names.keys(name)) != player.id:
            raise Refused("forbidden", f"You have an account already, as {player.name}.")
        await self._passwords.check(session.address, player.id, command.password)
        return replies.Renamed(player=player.public())

    async def change_password(self, session: Session, command: commands.ChangePassword) -> None:
        if not session.player.registered:
            raise Refused("forbidden", "A guest has no password. Register first.")
        require_good_password(command.new)
        old = await self._passwords.check(session.address, session.player.id, command.password)
        new = await self._passwords.hash(session.address, command.new)
        await self._store.change_password(caller_of(session), old, new)

    async def delete_account(self, session: Session, command: commands.DeleteAccount) -> None:
        player, hashed = session.player, None
        if player.registered:
            if command.password is None:
                raise Refused("bad_password", "Give your password to delete your account.")
            hashed = await self._passwords.check(session.address, player.id, command.password)
        caller = caller_of(session)
        with self._presence.ending_token(session):
            await self._moderation.delete_account(caller, hashed, new_code())

    async def _renamed(self, player: LocalPlayer, name: str, registered: bool) -> replies.Renamed:
        self._presence.rename(player.id, name, registered)
        await rename_in_waiting_games(self._commits, player)
        return replies.Renamed(player=player.public())


def caller_of(session: Session) -> Caller:
    return Caller(session.player.id, session.token)


async def rename_in_waiting_games(commits: Commits, player: LocalPlayer) -> None:
    for game in list(player.games):
        with suppress(Refused):  # The name has been changed in any case.
            await commits.change_async(
                game, lambda state, _: starts.rename(state.game, player.public())
            )
