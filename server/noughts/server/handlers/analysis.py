"""The commands that ask for a search: hints, and the analysis of a finished game.

Each reads its game in its turn among the connection's commands, and returns the slow part.
"""

import asyncio
from collections.abc import Awaitable

from noughts.plugins import EngineFailed, VariantFailed
from noughts.plugins._for_server import WorkerUnavailable
from noughts.protocol import Refused, commands, events, replies
from noughts.server.game import notes
from noughts.server.game.checks import is_secret, require_playing, require_practice, seat_of
from noughts.server.game.model import Game
from noughts.server.game.positions import Positions, rules_failed
from noughts.server.handlers.spectating import look_up
from noughts.server.jobs.analyses import Analyses
from noughts.server.live.cache import Cache
from noughts.server.live.commit import Commits
from noughts.server.live.thinking import HINT_DELAY, Thinking
from noughts.server.session import Session
from noughts.server.store.analyses import Analysis, Judged
from noughts.server.store.clock import RealmClock

_UNJUDGED = Judged(None, None, None, ())
_STEPS_AT_ONCE = 16


class AnalysisCommands:
    def __init__(
        self,
        thinking: Thinking,
        analyses: Analyses,
        commits: Commits,
        cache: Cache,
        positions: Positions,
        clock: RealmClock,
    ) -> None:
        self._thinking = thinking
        self._analyses = analyses
        self._commits = commits
        self._cache = cache
        self._positions = positions
        self._clock = clock

    async def hint(self, session: Session, command: commands.Hint) -> Awaitable[replies.Hint]:
        player = session.player.id
        self._forbid_during_rated_game(session)
        state = await self._commits.load(command.game)
        game = state.game
        seat_of(game, player)
        require_practice(game, "Hints are given")
        require_playing(game)
        state.position.require_sound()
        return self._work_out_hint(game)

    async def _work_out_hint(self, game: Game) -> replies.Hint:
        thinking, rank = self._thinking, self._clock.now() + HINT_DELAY
        try:
            with await thinking.place_for(game.rules, rank) as place:
                seconds = thinking.seconds(thinking.engine_time, rank)
                hint = await place.hint(game.rules, game.history, seconds)
        except VariantFailed:
            raise rules_failed(game.variant) from None
        except EngineFailed:
            raise Refused("unavailable", "No hint could be worked out for this game.") from None
        return replies.Hint(seq=game.seq, move=hint.move, reason=hint.reason, text=hint.text)

    async def analysis(
        self, session: Session, command: commands.Analysis
    ) -> Awaitable[replies.Analysis]:
        self._forbid_during_rated_game(session)
        game = await look_up(self._commits, session, command.game)
        if game.status != "over":
            raise Refused("forbidden", "A game can be analysed once it is over.")
        return self._replay(game, command.verdicts)

    async def _replay(self, game: Game, with_verdicts: bool) -> replies.Analysis:
        analysis = await self._analyse(game) if with_verdicts else None
        steps, noted = [], (None, *notes.of_moves(game))
        for number, move in enumerate((None, *game.history)):
            if number % _STEPS_AT_ONCE == _STEPS_AT_ONCE - 1:
                await asyncio.sleep(0)  # A long game must not hold up other clients' moves.
            rows, regions, faint, effect = self._positions.picture(game, number)
            judged = analysis.steps[number] if analysis else _UNJUDGED
            value = judged.value
            step = replies.Step(
                rows=rows,
                regions=regions,
                move=move,
                value=replies.Value(winner=value[0], moves=value[1]) if value else None,
                verdict=judged.verdict,
                best=judged.best,
                estimate=judged.estimate,
                note=noted[number],
                mover=game.movers[number - 1] if number else None,
                faint=faint,
                effect=events.Effect(**effect._asdict()) if effect else None,
            )
            steps.append(step)
        return replies.Analysis(
            solved=analysis is not None and analysis.solved,
            steps=tuple(steps),
            losing_move=analysis.losing_move if analysis else None,
        )

    async def _analyse(self, game: Game) -> Analysis | None:
        try:
            return await self._analyses.of(game)
        except WorkerUnavailable:
            raise Refused("unavailable", "The game cannot be analysed now. Try again.") from None
        except (EngineFailed, VariantFailed):
            return None

    def _forbid_during_rated_game(self, session: Session) -> None:
        # Otherwise the position could be copied onto a second board, and solved there.
        for game in session.signed_in.games if session.signed_in else ():
            if (state := self._cache.state(game)) and is_secret(state.game):
                kind = "tournament" if state.game.tournament else "rated"
                text = f"Hints and analysis wait until your {kind} game is over."
                raise Refused("forbidden", text)
