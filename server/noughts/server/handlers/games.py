"""The commands that join, play, end and restart games.

Each one hands `live/commit.py` a transition from `game/`. `move` and `rematch` are the most
frequent, so they use callbacks and need no task.
"""

from collections.abc import Mapping
from time import monotonic

from msgspec import Struct

from noughts.protocol import Refused, commands, replies
from noughts.server import metrics
from noughts.server.catalog import Catalog
from noughts.server.codes import read_code, spell_out
from noughts.server.game import endings, moves, rematches, starts
from noughts.server.game.change import Change
from noughts.server.game.model import Game, Seat
from noughts.server.game.notes import reason_from
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.live.origins import new_origin
from noughts.server.quotas import Quotas
from noughts.server.session import Answer, LocalPlayer, Session
from noughts.server.store.games import InviteStore
from noughts.server.store.presence import PresenceStore


class _Move(Struct, gc=False):
    """One `move` command. Two closures would do the same, and allocate more."""

    session: Session
    player: str
    command: commands.Move
    broadcast: Broadcast
    began: float

    def decide(self, state: State, now: int) -> Change:
        return moves.move(state.game, state.position, self.player, self.command, now)

    def reply(self, state: State, changed: bool) -> None:
        """A move's `ok` has no fields."""
        if changed:
            metrics.move_times.append(monotonic() - self.began)
        elif self.command.id is None:  # A repeat, whose only acknowledgement is the state.
            self.broadcast.show_record(state, (self.session,))


class GameCommands:
    def __init__(
        self,
        commits: Commits,
        broadcast: Broadcast,
        invites: InviteStore,
        presence: PresenceStore,
        catalog: Catalog,
        players: Mapping[str, LocalPlayer],
        quotas: Quotas,
    ) -> None:
        self._commits = commits
        self._broadcast = broadcast
        self._invites = invites
        self._presence = presence
        self._catalog = catalog
        self._players = players
        self._quotas = quotas

    def move(self, session: Session, command: commands.Move, answer: Answer) -> None:
        move = _Move(session, session.player.id, command, self._broadcast, monotonic())
        self._commits.change(command.game, move.decide, move.reply, answer)

    def rematch(self, session: Session, command: commands.Rematch, answer: Answer) -> None:
        player, reason = session.player.id, reason_from(session.player.kind, command.reason)

        def decide(state: State, now: int) -> Change:
            change = rematches.rematch(
                state.game, player, command.accept, self._seat_now, new_origin, now, reason
            )
            if change.spawn:
                self._catalog.require_offered(change.spawn)
            return change

        def reply(state: State, changed: bool) -> replies.MaybeGame | None:
            return None if command.id is None else replies.MaybeGame(game=state.game.rematch)

        self._commits.change(command.game, decide, reply, answer)

    async def resign(self, session: Session, command: commands.Resign) -> None:
        player = session.player.id
        await self._commits.change_async(
            command.game, lambda state, now: endings.resign(state.game, player, now)
        )

    async def abort(self, session: Session, command: commands.Abort) -> None:
        player = session.player.id
        await self._commits.change_async(
            command.game, lambda state, now: endings.abort(state.game, player, now)
        )

    async def undo(self, session: Session, command: commands.Undo) -> replies.Opened:
        player, seq = session.player.id, command.seq
        spent = await self._spent_fork(command.game)

        def decide(state: State, now: int) -> Change:
            change = moves.undo(state.game, player, seq, new_origin, now, spent)
            self._catalog.require_undo(state.game)
            return change

        game = await self._commits.change_async(command.game, decide)
        return replies.Opened(game=game.fork or game.id)

    async def _spent_fork(self, game: str) -> str | None:
        """The game that an earlier undo made of this one, if it is no longer as it was made."""
        if (fork := (await self._commits.load(game)).game.fork) is None:
            return None
        try:
            return fork if moves.is_played_on((await self._commits.load(fork)).game) else None
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return fork

    async def join(self, session: Session, command: commands.Join) -> replies.Opened:
        seat = starts.seat_for(session.player.public())
        with self._quotas.guess(session.address):
            found = await self._invites.game_of(read_code(command.invite))
            if found is None:
                raise Refused("not_found", "That invite is unknown. It may have expired.")
        game = (await self._commits.load(found)).game
        present = await self._presence.present(game.players) if game.is_timed else {}

        def decide(state: State, now: int) -> Change:
            state.position.require_sound()
            return starts.join(state.game, seat, now, all(present.values()))

        return opened(await self._commits.change_async(found, decide), seat.id)

    def _seat_now(self, seat: Seat) -> Seat:
        """The seat with its player's present name, as far as this node knows it."""
        player = self._players.get(seat.id)
        if player is None:
            return seat
        return Seat(seat.id, player.name, seat.kind, registered=player.registered)


def opened(game: Game, player: str) -> replies.Opened:
    """The reply that names a game. Only its creator is told its invite."""
    invite = spell_out(game.invite) if game.invite and player in game.players else None
    return replies.Opened(game=game.id, invite=invite)
