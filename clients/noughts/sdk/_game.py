"""One game, as a player or a watcher holds it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol

from noughts.protocol import NoughtsError, Refused, commands, events, replies
from noughts.rules import Note
from noughts.sdk._notes import move_note, reason_text
from noughts.sdk._reading import read_reply

GameEvent = (
    events.Game | events.Watchers | events.Value | events.Estimate | events.Busy | events.Noted
)
"""The events that a `Game` keeps the latest of."""

_REUNION_TIME = 15
"""For so long after a break, an absent opponent may be on their way back from the same one."""
_ENDING_TIME = 3
_OFFER_ENDINGS = {
    "declined": "The rematch was declined.",
    "withdrawn": "The offer of a rematch was withdrawn.",
    "left": "Your opponent has left.",
}


class Owner(Protocol):
    """What a game needs from the `Client` that it belongs to."""

    _reconnected_at: float

    @property
    def _player_id(self) -> str | None: ...

    async def request(self, command: commands.Command) -> dict[str, Any]: ...

    async def watch(self, game: str) -> "Game": ...

    async def _game(self, game_id: str) -> "Game": ...

    def _release(self, game: "Game") -> None: ...

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None: ...


class Game:
    """Kept up to date by its `Client`, across reconnections. Get one from the client."""

    def __init__(self, client: Owner, state: events.Game) -> None:
        self._client = client
        self._changed = asyncio.Event()
        self._failure: NoughtsError | None = None
        self._waiters = 0
        self._offering = 0
        self.state = state
        """The latest `game` event."""
        self.invite: str | None = None
        """What a friend needs in order to join, if you created the game for one."""
        self.watchers = 0
        self.value: events.Value | None = None
        """For watchers: the latest proved value. Compare its `seq`."""
        self.estimate: events.Estimate | None = None
        """For watchers: the latest estimate, sent where no value is proved. Compare its `seq`."""
        self.busy: events.Busy | None = None
        """The latest word that the engine waits for a worker. Compare its `seq`."""
        self.noted: events.Noted | None = None
        """For watchers: each seat's latest note. An undo clears it."""

    @property
    def id(self) -> str:
        return self.state.game

    @property
    def seat(self) -> int | None:
        """Your seat: on one screen the seat to move, and `None` for a watcher."""
        for index in (self.state.turn, 1 - self.state.turn):
            seat = self.state.seats[index]
            if seat and seat.id == self._client._player_id:
                return index
        return None

    @property
    def my_turn(self) -> bool:
        return self.state.status == "playing" and self.seat == self.state.turn

    async def move(
        self,
        x: int,
        y: int,
        mark: str | None = None,
        *,
        seq: int | None = None,
        note: Note | str | None = None,
    ) -> None:
        """Answer the current position, or the one numbered `seq`. Resent until acknowledged.

        A bot's `note` is kept with the move. One that is too long is cut.
        """
        seq = self.state.seq if seq is None else seq
        move = commands.Move(game=self.id, seq=seq, x=x, y=y, mark=mark, note=move_note(note))
        try:
            await self._client.request(move)
        except Refused as refusal:
            if refusal.code != "bad_message" or move.note is None:
                raise
            # A server of the first release refuses a field that it does not know.
            await self._client.request(move.model_copy(update={"note": None}))
        await self.until(lambda state: state.seq > seq)

    async def resign(self) -> None:
        await self._client.request(commands.Resign(game=self.id))
        await self.finished()

    async def abort(self) -> None:
        """End a waiting, one-screen or unrated computer game, uncounted."""
        await self._client.request(commands.Abort(game=self.id))
        await self.finished()

    async def undo(self) -> "Game":
        """Take back your last move. Returns this game, or a new one if this one is over."""
        reply = await self._client.request(commands.Undo(game=self.id, seq=self.state.seq))
        return await self._client._game(read_reply(replies.Opened, reply).game)

    async def hint(self) -> replies.Hint:
        return read_reply(replies.Hint, await self._client.request(commands.Hint(game=self.id)))

    async def say(self, phrase: str) -> None:
        """Send your opponent one of the catalogue's `phrases`, by its name."""
        await self._client.request(commands.Say(game=self.id, phrase=phrase))

    async def rematch(self) -> "Game":
        """Ask for a rematch and wait for it. Cancelling the call withdraws the offer.

        Raises `Refused` if the offer ends, and `state.offer_ended` then says why.
        """
        self._offering += 1
        try:
            while (following := await self._offer()) is None:
                is_asked = self.state.rematch[1 - (self.seat or 0)]  # Theirs has followed ours.
                if not is_asked and not self._was_cut_short():
                    reason = self.state.offer_ended.reason if self.state.offer_ended else "declined"
                    text = _OFFER_ENDINGS.get(reason, "The offer of a rematch has ended.")
                    given = self.state.offer_ended.text if self.state.offer_ended else None
                    raise Refused("forbidden", f"{text} {given or ''}".strip(), self.id)
        except asyncio.CancelledError:
            self._client._spawn(self._withdraw())
            raise
        finally:
            self._offering -= 1
        return await self._client._game(following)

    async def decline_rematch(self, reason: str | None = None) -> None:
        """Decline the opponent's offer, or withdraw your own. A bot may give a `reason`."""
        command = commands.Rematch(game=self.id, accept=False, reason=reason_text(reason))
        await self._client.request(command)

    async def unwatch(self) -> None:
        """Stop the updates to a game that you only watch."""
        self._client._release(self)
        await self._client.request(commands.Unwatch(game=self.id))

    async def until(self, condition: Callable[[events.Game], object]) -> events.Game:
        """Wait for a state that meets `condition`, which may be the present one."""
        self._waiters += 1
        try:
            while not condition(self.state):
                if self._failure:
                    raise self._failure
                await self._changed.wait()
            return self.state
        finally:
            self._waiters -= 1

    async def finished(self) -> events.Outcome:
        """Wait for the end."""
        outcome = (await self.until(lambda state: state.outcome)).outcome
        assert outcome is not None
        return outcome

    async def updates(self) -> AsyncIterator[events.Game]:
        """The present state and each later one, to the end. A slow reader skips ahead."""
        seen = self.state
        yield seen
        while seen.status != "over":
            rev = seen.rev
            seen = await self.until(lambda state, rev=rev: state.rev != rev)  # type: ignore[misc]
            yield seen

    async def turns(self) -> AsyncIterator[events.Game]:
        """Each position in which you are to move, once, until the game is over."""
        seen = None
        async for state in self.updates():
            # Not "seq > seen": after a failover that lost a move, its position comes again.
            # The status counts too, because a newer server may suspend play and resume it.
            position = state.seq, state.status
            is_new, seen = position != seen, position
            if self.my_turn and is_new:
                yield state

    async def _offer(self) -> str | None:
        """The id of the rematch, or `None` once the offer has ended without one."""
        seat = self.seat or 0
        try:
            reply = await self._client.request(commands.Rematch(game=self.id))
        except Refused as refusal:
            # The offer that this accepted may be from before a break, and about to end with it.
            if refusal.code == "forbidden" and self._is_just_back():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_ENDING_TIME):
                        await self.until(lambda state: not state.rematch[1 - seat])
                if self._was_cut_short():
                    return None
            raise
        if following := read_reply(replies.MaybeGame, reply).game:
            return following
        await self._client.watch(self.id)  # The offer may have been made before a break.
        return (await self.until(lambda state: state.next or not state.rematch[seat])).next

    def _was_cut_short(self) -> bool:
        """Whether a break ended the offer, and not a player. It is then made again."""
        ended = self.state.offer_ended
        if ended is None or ended.reason != "left":
            return False
        return ended.seat == self.seat or self._is_just_back()

    def _is_just_back(self) -> bool:
        return monotonic() - self._client._reconnected_at < _REUNION_TIME

    async def _withdraw(self) -> None:
        if not self._offering:  # Another call may want the offer by now.
            await self.decline_rematch()

    def _update(self, event: GameEvent | NoughtsError) -> None:
        match event:
            case events.Game():
                is_undo = len(event.history) < len(self.state.history)
                if is_undo and self.noted and self.noted.seq < event.seq:
                    self.noted = None
                self.state, self._failure = event, None
            case events.Watchers():
                self.watchers = event.count
            case events.Value():
                self.value = event
            case events.Estimate():
                self.estimate = event
            case events.Busy():
                self.busy = event
            case events.Noted():
                self.noted = event
            case _:
                self._failure = event
        self._changed.set()
        self._changed.clear()
