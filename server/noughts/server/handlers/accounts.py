"""The commands that sign in, rename, and carry an identity to another device."""

import hashlib
import secrets
from contextlib import suppress

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Player
from noughts.server.codes import new_code, read_code, spell_out
from noughts.server.game import starts, views
from noughts.server.game.model import Game
from noughts.server.game.positions import Positions
from noughts.server.live.commit import Commits
from noughts.server.live.presence import Presence
from noughts.server.names import clean_name, guest_name
from noughts.server.quotas import Quotas
from noughts.server.session import LocalPlayer, Session
from noughts.server.store.accounts import AccountStore

_TRANSFER_SECONDS = 600


class AccountCommands:
    def __init__(
        self,
        store: AccountStore,
        presence: Presence,
        commits: Commits,
        positions: Positions,
        quotas: Quotas,
        longest_name: int,
    ) -> None:
        self._commits = commits
        self._positions = positions
        self._store = store
        self._presence = presence
        self._quotas = quotas
        self._longest_name = longest_name

    async def hello(self, session: Session, command: commands.Hello) -> None:
        """Sends its own reply, which must come before the games."""
        name = None if command.name is None else clean_name(command.name, self._longest_name)
        player, token = await self._identify(session.address, command, name)
        is_renamed = name is not None and name != player.name
        if name and is_renamed:
            await self._rename(player.id, name)
            player = player.model_copy(update={"name": name})

        def greet(games: tuple[str, ...], missed: list[Game]) -> None:
            reply = replies.SignedIn(
                player=session.player.public(),
                token=token,
                games=games,
                missed=tuple(views.summary(game, self._positions) for game in missed),
            )
            session.confirm(command.id, reply)

        # A code is often traded for its token on a connection that shows nothing.
        await self._presence.sign_in(session, player, greet, with_missed=command.code is None)
        if is_renamed:
            await self._rename_in_games(session.player)

    async def ping(self, session: Session, command: commands.Ping) -> None:
        """The reply is all there is to it."""

    async def rename(self, session: Session, command: commands.Rename) -> replies.Renamed:
        player = session.player
        name = clean_name(command.name, self._longest_name)
        await self._rename(player.id, name)
        await self._rename_in_games(player)
        return replies.Renamed(player=player.public())

    async def transfer(self, session: Session, command: commands.Transfer) -> replies.Transfer:
        code = new_code(12)
        await self._store.offer_transfer(session.player.id, _hash(code), _TRANSFER_SECONDS * 1000)
        return replies.Transfer(code=spell_out(code), seconds=_TRANSFER_SECONDS)

    async def _rename(self, player: str, name: str) -> None:
        await self._store.rename(player, name)
        self._presence.rename(player, name)

    async def _rename_in_games(self, player: LocalPlayer) -> None:
        for game in list(player.games):
            with suppress(Refused):  # The name has been changed in any case.
                await self._commits.change_async(
                    game, lambda state, _: starts.rename(state.game, player.public())
                )

    async def _identify(
        self, address: str, command: commands.Hello, name: str | None
    ) -> tuple[Player, str]:
        """Who the client is, and the token that it should keep."""
        token = secrets.token_urlsafe(24)
        if command.code is not None:
            with self._quotas.guess(address):
                player = await self._store.identify(_hash(token), _hash(read_code(command.code)))
                if player is None:
                    text = "That code is unknown, used or expired. Get a new one."
                    raise Refused("bad_token", text)
        elif command.token is not None:
            token = command.token.strip()
            player = await self._store.identify(_hash(token), None)
            if player is None:
                self._quotas.wrong_token(address)
                raise Refused("bad_token", "This server does not know that token.")
        else:
            self._quotas.new_guest(address)
            kind = "bot" if command.bot else "human"
            player = Player(id=new_code(), name=name or guest_name(), kind=kind)
            await self._store.register(player, _hash(token))
        return player, token


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
