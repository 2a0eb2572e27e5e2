"""Signing in and out, renaming, and carrying an identity to another device."""

import hashlib
import secrets
from collections.abc import Callable
from functools import partial

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Player
from noughts.server.codes import new_code, read_code, spell_out
from noughts.server.games.game import unpack
from noughts.server.games.rooms import Rooms
from noughts.server.players.names import clean_name, guest_name
from noughts.server.players.roster import Presence, Roster
from noughts.server.quotas import Quotas
from noughts.server.session import Session
from noughts.server.store.store import Store

_TRANSFER_SECONDS = 600


class Accounts:
    def __init__(
        self, store: Store, roster: Roster, rooms: Rooms, quotas: Quotas, longest_name: int
    ) -> None:
        self._store = store
        self._present = roster.present
        self._rooms = rooms
        self._quotas = quotas
        self._longest_name = longest_name
        self.on_sign_out: list[Callable[[Session], None]] = []
        self.on_presence_change: Callable[[], None] = lambda: None
        store.on_mail("renamed", lambda player, name: self._renamed(player.decode(), name.decode()))

    async def hello(self, session: Session, command: commands.Hello) -> None:
        """Sends its own reply, which must come before the games."""
        name = None if command.name is None else clean_name(command.name, self._longest_name)
        player, token = await self._identify(session.address, command, name)
        if name and name != player.name:
            await self._store.rename(player.id, name)
        self.sign_out(session)
        presence = self._present.setdefault(player.id, Presence(player))
        presence.name = name or player.name

        def arrived(records: list[bytes]) -> None:
            session.presence = presence
            presence.sessions += (session,)
            games = tuple(unpack(record).id for record in records)
            session.confirm(
                command.id, replies.SignedIn(player=presence.public(), token=token, games=games)
            )
            self._catch_up(presence, records, (session,))

        presence.arriving += 1
        try:
            await self._store.arrive(player.id, arrived)
        finally:
            presence.arriving -= 1
            self._release(presence)

    def sign_out(self, session: Session) -> None:
        if presence := session.presence:
            for leave in self.on_sign_out:
                leave(session)
            session.presence = None
            presence.sessions = tuple(s for s in presence.sessions if s is not session)
            self._release(presence)

    def announce(self) -> None:
        """Register every player here again, and catch them up, after a break."""
        for presence in self._present.values():
            self._store.arrive(presence.id, partial(self._catch_up, presence))

    async def rename(self, session: Session, command: commands.Rename) -> replies.Renamed:
        presence = session.player
        name = clean_name(command.name, self._longest_name)
        await self._store.rename(presence.id, name)
        presence.name = name
        return replies.Renamed(player=presence.public())

    async def transfer(self, session: Session, command: commands.Transfer) -> replies.Transfer:
        code = new_code(12)
        await self._store.offer_transfer(session.player.id, _hash(code), _TRANSFER_SECONDS * 1000)
        return replies.Transfer(code=spell_out(code), seconds=_TRANSFER_SECONDS)

    async def _identify(
        self, address: str, command: commands.Hello, name: str | None
    ) -> tuple[Player, str]:
        token = secrets.token_urlsafe(24)
        if command.code is not None:
            with self._quotas.guess(address):
                found = await self._store.identify(_hash(token), _hash(read_code(command.code)))
                if found is None:
                    raise Refused(
                        "bad_token", "That code is unknown, used or expired. Get a new one."
                    )
        elif command.token is not None:
            token = command.token.strip()
            found = await self._store.identify(_hash(token), None)
            if found is None:
                self._quotas.wrong_token(address)
                raise Refused("bad_token", "This server does not know that token.")
        else:
            self._quotas.new_guest(address)
            found = [new_code(), name or guest_name(), "bot" if command.bot else "human"]
            await self._store.register(found[0], found[1], found[2], _hash(token))
        return Player.model_validate(dict(zip(("id", "name", "kind"), found, strict=True))), token

    def _catch_up(
        self, presence: Presence, records: list[bytes], newcomers: tuple[Session, ...] = ()
    ) -> None:
        for record in records:
            game = self._rooms.show_record(record, newcomers).game
            presence.games.add(game.id)
            if game.clock:
                self.on_presence_change()

    def _release(self, presence: Presence) -> None:
        if presence.sessions or presence.arriving:
            return
        del self._present[presence.id]
        self._store.leave(presence.id)
        for game in (*presence.games, presence.finished):
            if (state := self._rooms.state(game)) and state.game.clock:
                self.on_presence_change()
            self._rooms.release(game)

    def _renamed(self, player: str, name: str) -> None:
        if presence := self._present.get(player):
            presence.name = name


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
