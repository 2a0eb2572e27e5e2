"""Putting an engine through one variant: is it legal and on time, and how can it be beaten?"""

from collections.abc import Iterator
from itertools import accumulate, islice
from random import Random

from noughts.ai import Solution, analyse, solve
from noughts.ai._census import positions
from noughts.ai._solver import random_game
from noughts.plugins._errors import VariantFailed, summarise
from noughts.plugins._plugin import VariantPlugin
from noughts.plugins._pool import Pool
from noughts.plugins._report import Defeat, Trial
from noughts.rules import Board, Move

_History = tuple[Move, ...]

# An engine that uses all its time would take hours over a whole variant, so each of the two
# searches ends once it has thought for this many seconds.
_PATIENCE = 4.0
_SEEDS = 3
_LARGE_SAMPLE = 200


class Examiner:
    """`board` is the position last put to the engine, for the report if it fails."""

    def __init__(self, pool: Pool, engine: str, plugin: VariantPlugin, limit: int) -> None:
        self._pool, self._engine, self._plugin, self._limit = pool, engine, plugin, limit
        self._trial = Trial(plugin.name)
        self._thought = 0.0
        self.board = plugin.variant.start()

    async def run(self) -> Trial:
        variant, trial, rng = self._plugin.variant, self._trial, Random(0)
        try:
            solution = solve(variant)
            if solution:
                live = [(b, history) for b, history in positions(variant).items() if b.moves]
                trial.total, trial.perfect = len(live), 0
            else:
                live = list(islice(self._from_random_games(rng), _LARGE_SAMPLE))
        except Exception as error:
            raise VariantFailed(
                f"The variant {trial.variant!r} raised {summarise(error)}."
            ) from None
        # The opening comes first, as `board.last` is None only there.
        sample = live[:1] + rng.sample(live[1:], min(len(live), self._limit) - 1)
        for board, history in sample:
            move = await self._ask(board, history, seed=trial.asked)
            trial.asked += 1
            if solution and trial.perfect is not None:
                after = solution.value(board.play(move))
                trial.perfect += after.winner == solution.value(board).winner
            if trial.asked >= 5 and self._thought > _PATIENCE:
                break
        if solution:
            await self._find_defeat(solution)
        return trial

    async def _find_defeat(self, solution: Solution) -> None:
        """Breadth first, over all the opponent's moves and those the engine is seen to play."""
        start = self._plugin.variant.start()
        seats = [seat for seat in (0, 1) if solution.value(start).result_for(seat) >= 0]
        queue: list[tuple[int, Board, _History]] = [(seat, start, ()) for seat in seats]
        seen: set[tuple[int, Board]] = set()
        self._thought, asked = 0.0, 0
        for seat, board, history in queue:
            moves = board.moves
            if moves and board.turn == seat:
                if asked >= self._limit or self._thought > _PATIENCE:
                    return
                asked += 1
                seeds = range(asked * _SEEDS, (asked + 1) * _SEEDS)
                moves = tuple([await self._ask(board, history, seed) for seed in seeds])
            for move in moves:
                after = board.play(move)
                if after.outcome and after.outcome.winner == 1 - seat:
                    self._trial.defeat = self._defeat(seat, (*history, move))
                    self._trial.exhaustive = True
                    return
                if (seat, after) not in seen:
                    seen.add((seat, after))
                    queue.append((seat, after, (*history, move)))
        self._trial.exhaustive = True

    def _defeat(self, seat: int, history: _History) -> Defeat:
        variant = self._plugin.variant
        boards = tuple(accumulate(history, Board.play, initial=variant.start()))
        analysis = analyse(variant, history)
        return Defeat(seat, boards[1:], analysis.losing_move if analysis else None)

    async def _ask(self, board: Board, history: _History, seed: int) -> Move:
        self.board = board
        reply = await self._pool.move(self._engine, self._plugin.name, history, seed)
        self._trial.slowest = max(self._trial.slowest, reply.seconds)
        self._thought += reply.seconds
        return reply.move

    def _from_random_games(self, rng: Random) -> Iterator[tuple[Board, _History]]:
        while True:
            history: _History = ()
            for board in random_game(self._plugin.variant.start(), rng):
                history += (board.last,) if board.last else ()
                if board.moves:
                    yield board, history
