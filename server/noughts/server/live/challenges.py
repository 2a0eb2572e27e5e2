"""Telling both players here of a challenge, and of how it ended."""

from collections.abc import Mapping

from noughts.protocol import events
from noughts.server.bus import Bus
from noughts.server.codes import spell_out
from noughts.server.game.views import shown_player
from noughts.server.live.events import ChallengeChanged
from noughts.server.session import LocalPlayer, Message
from noughts.server.store.clock import RealmClock


class ChallengeNotices:
    def __init__(
        self, players: Mapping[str, LocalPlayer], clock: RealmClock, lifetime_ms: int, bus: Bus
    ) -> None:
        self._players = players
        self._clock = clock
        self._lifetime = lifetime_ms
        bus.subscribe(ChallengeChanged, self._tell)

    def _tell(self, event: ChallengeChanged) -> None:
        game, challenge = event.game, event.game.challenge
        challenger = challenge and game.seats[1 - challenge.seat]
        assert challenge and challenger
        if challenge.player.kind == "engine":
            return
        left = max(0, game.moved_at + self._lifetime - self._clock.now()) / 1000
        message = Message.of(
            events.Challenge(
                game=game.id,
                invite=game.invite and spell_out(game.invite),
                status=challenge.status,
                challenger=shown_player(challenger),
                player=shown_player(challenge.player),
                variant=game.variant,
                rated=game.traits.rated,
                seat=challenge.seat,
                initial=game.clock.initial / 1000 if game.clock else None,
                increment=game.clock.increment / 1000 if game.clock else None,
                seconds=left if game.challenged else None,
                reason=game.refusal,
            )
        )
        here = filter(None, map(self._players.get, (challenger.id, challenge.player.id)))
        for session in event.only or [each for player in here for each in player.sessions]:
            session.send(message)
