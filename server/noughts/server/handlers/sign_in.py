"""The commands that sign in and out, and carry an identity to another device."""

import hashlib
import secrets

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Player
from noughts.server.codes import new_code, read_code, spell_out
from noughts.server.game import views
from noughts.server.game.model import Game
from noughts.server.game.positions import Positions
from noughts.server.handlers.accounts import caller_of, rename_in_waiting_games
from noughts.server.live.commit import Commits
from noughts.server.live.password_checks import PasswordChecks
from noughts.server.live.presence import Presence
from noughts.server.names import NameRules
from noughts.server.quotas import Quotas
from noughts.server.session import Session
from noughts.server.store.accounts import AccountStore, Caller


class SignInCommands:
    def __init__(
        self,
        store: AccountStore,
        presence: Presence,
        commits: Commits,
        positions: Positions,
        passwords: PasswordChecks,
        names: NameRules,
        quotas: Quotas,
    ) -> None:
        self._store = store
        self._presence = presence
        self._commits = commits
        self._positions = positions
        self._passwords = passwords
        self._names = names
        self._quotas = quotas

    async def hello(self, session: Session, command: commands.Hello) -> None:
        """Sends its own reply, which must come before the games."""
        if not session.may_sign_in:
            raise Refused("forbidden", "A page whose origin is not allowed can only watch.")
        name = None if command.name is None else self._names.clean(command.name)
        player, token = await self._identify(session.address, command, name)
        is_renamed = await self._take_name(player, _hash(token), name)

        def greet(games: tuple[str, ...], missed: list[Game]) -> None:
            reply = replies.SignedIn(
                player=session.player.public(),
                token=token,
                games=games,
                missed=tuple(views.summary(game, self._positions) for game in missed),
            )
            session.confirm(command.id, reply)

        # A code is often traded for its token on a connection that shows nothing.
        with_missed = command.code is None
        await self._presence.sign_in(session, player, _hash(token), greet, with_missed)
        if is_renamed:
            await rename_in_waiting_games(self._commits, session.player)

    async def ping(self, session: Session, command: commands.Ping) -> None:
        """The reply is all there is to it."""

    async def transfer(self, session: Session, command: commands.Transfer) -> replies.Transfer:
        code = new_code(12)
        seconds = await self._store.offer_transfer(caller_of(session), _hash(code))
        return replies.Transfer(code=spell_out(code), seconds=seconds)

    async def sign_out(self, session: Session, command: commands.SignOut) -> None:
        if not session.player.registered:
            text = "A guest who signs out cannot come back. Register first, or delete the guest."
            raise Refused("forbidden", text)
        caller = caller_of(session)
        with self._presence.ending_token(session):
            await self._store.sign_out(caller, others=False)

    async def sign_out_others(self, session: Session, command: commands.SignOutOthers) -> None:
        await self._store.sign_out(caller_of(session), others=True)

    async def _take_name(self, player: Player, token: str, name: str | None) -> bool:
        """Programs send their name with every `hello`, so one that they cannot have is ignored."""
        if name is None or name == player.name or player.registered:
            return False
        try:
            self._names.require_allowed(name)
            await self._store.rename(Caller(player.id, token), name, None)
        except Refused as refusal:
            if refusal.code not in ("forbidden", "bad_message"):
                raise
            return False
        self._presence.rename(player.id, name, False)
        return True

    async def _identify(
        self, address: str, command: commands.Hello, name: str | None
    ) -> tuple[Player, str]:
        """Who the client is, and the token that it should keep."""
        token = secrets.token_urlsafe(24)
        if command.password is not None:
            if name is None or command.token is not None or command.code is not None:
                text = "A `password` goes with a `name`, and with no `token` or `code`."
                raise Refused("bad_message", text)
            player = await self._by_password(address, name, command.password, token)
        elif command.code is not None:
            with self._quotas.guess(address):
                found = await self._store.identify(_hash(token), _hash(read_code(command.code)))
                if found is None:
                    text = "That code is unknown, used or expired. Get a new one."
                    raise Refused("bad_token", text)
            player = found
        elif command.token is not None:
            token = command.token.strip()
            if (found := await self._store.identify(_hash(token), None)) is None:
                self._quotas.wrong_token(address)
                raise Refused("bad_token", "This server does not know that token.")
            player = found
        else:
            if name:
                self._names.require_allowed(name)
            self._quotas.new_guest(address)
            kind = "bot" if command.bot else "human"
            player = Player(id=new_code(), name=name or self._names.for_guest(), kind=kind)
            await self._store.new_guest(player, _hash(token))
        return player, token

    async def _by_password(self, address: str, name: str, password: str, token: str) -> Player:
        id = await self._store.account(await self._names.keys(name))
        if id is None:  # Names are public, so this tells nothing and counts as no guess.
            raise Refused("bad_password", "No account has that name.")
        hashed = await self._passwords.check(address, id, password)
        if (player := await self._store.sign_in(id, hashed, _hash(token))) is None:
            raise Refused("bad_password", "The password has just been changed.")
        return player


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
