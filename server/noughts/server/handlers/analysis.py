"""The commands that ask the solver: hints, and the analysis of a finished game.

Each reads its game in its turn among the connection's commands, and returns the slow part.
"""

from collections.abc import Awaitable

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.protocol import Refused, commands, replies
from noughts.server.game.checks import is_secret, require_playing, require_practice, seat_of
from noughts.server.game.model import Game
from noughts.server.game.positions import Positions, rules_failed
from noughts.server.handlers.spectating import look_up
from noughts.server.live.cache import Cache
from noughts.server.live.commit import Commits
from noughts.server.session import Session


class AnalysisCommands:
    def __init__(self, pool: Pool, commits: Commits, cache: Cache, positions: Positions) -> None:
        self._pool = pool
        self._commits = commits
        self._cache = cache
        self._positions = positions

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
        try:
            hint = await self._pool.hint(game.variant, game.history)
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
        return self._analyse(game)

    async def _analyse(self, game: Game) -> replies.Analysis:
        try:
            solved = await self._pool.analyse(game.variant, game.history)
        except (EngineFailed, VariantFailed):
            solved = None
        steps = []
        for number, move in enumerate((None, *game.history)):
            rows, regions = self._positions.picture(game, number)
            judged = solved.moves[number - 1] if solved and number else None
            value = judged.value if judged else solved and solved.start
            step = replies.Step(
                rows=rows,
                regions=regions,
                move=move,
                value=replies.Value(winner=value.winner, moves=value.moves) if value else None,
                verdict=judged.verdict if judged else None,
                best=judged.best if judged else (),
            )
            steps.append(step)
        losing = solved.losing_move if solved else None
        return replies.Analysis(
            solved=solved is not None,
            steps=tuple(steps),
            losing_move=None if losing is None else losing + 1,
        )

    def _forbid_during_rated_game(self, session: Session) -> None:
        # Otherwise the position could be copied onto a second board, and solved there.
        for game in session.player.games:
            if (state := self._cache.state(game)) and is_secret(state.game):
                raise Refused("forbidden", "Hints and analysis wait until your rated game is over.")
