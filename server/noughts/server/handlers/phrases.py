"""The command that sends an opponent a phrase, and its delivery on each server."""

from collections.abc import Mapping

from noughts.protocol import Refused, commands, events
from noughts.server.bus import Bus
from noughts.server.game.phrases import PHRASES, phrase_named, require_listener
from noughts.server.live.commit import Commits
from noughts.server.session import LocalPlayer, Message, Session
from noughts.server.store.events import PhraseSaid
from noughts.server.store.phrases import PhraseStore

_MOST, _SECONDS = 3, 10


class PhraseCommands:
    def __init__(
        self, store: PhraseStore, commits: Commits, players: Mapping[str, LocalPlayer], bus: Bus
    ) -> None:
        self._store = store
        self._commits = commits
        self._players = players
        bus.subscribe(PhraseSaid, self._deliver)

    async def say(self, session: Session, command: commands.Say) -> None:
        phrase = phrase_named(command.phrase)
        game = (await self._commits.load(command.game)).game
        require_listener(game, session.player.id)
        first, second = game.players
        said = PhraseSaid(game.id, first, second, session.player.id, phrase)
        if not await self._store.post(said, _MOST, _SECONDS * 1000):
            text = f"You can send {_MOST} phrases in {_SECONDS} seconds. Wait a moment."
            raise Refused("rate_limited", text)
        self._deliver(said)

    def _deliver(self, said: PhraseSaid) -> None:
        if text := PHRASES.get(said.phrase):  # A newer server may have more.
            seat = int(said.speaker == said.second)
            message = Message.of(
                events.Said(game=said.game, seat=seat, phrase=said.phrase, text=text)
            )
            for player in filter(None, map(self._players.get, (said.first, said.second))):
                player.send(message)
