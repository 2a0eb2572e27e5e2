"""Putting an engine through one variant: is it legal and on time, and how can it be beaten?"""

from collections.abc import Iterator
from itertools import accumulate, count, islice
from math import inf
from random import Random
from time import monotonic

from noughts.ai import Solution, analyse, solve
from noughts.ai._census import positions
from noughts.plugins._checking._opponent import Opponent
from noughts.plugins._checking._report import Defeat, Trial
from noughts.plugins._errors import VariantFailed, summarise
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._running._pool import Pool
from noughts.rules import Board, Move
from noughts.rules._progress import Progress, move_limit

_History = tuple[Move, ...]

# An engine that uses all its time would take hours over a whole variant, so each of the two
# searches ends once it has thought for this many seconds.
_PATIENCE = 4.0
_ONE_POSITION = "check"
"""The game of a position that is asked on its own. Only a game's moves seed `random` too."""
_SEEDS = 3
_LARGE_SAMPLE = 200
_GAMES = 4
"""For an engine that has also been given single positions."""
_LEAST_GAMES = 10
"""For a program, if there is time."""
_OPENING = 4


class Examiner:
    """`board` is the position last put to the engine, for the report if it fails.

    `game_seconds` is the time for whole games. Each of the first two may take that long.
    """

    def __init__(
        self,
        pool: Pool,
        engine: EnginePlugin,
        plugin: VariantPlugin,
        limit: int,
        game_seconds: float,
    ) -> None:
        self._pool, self._engine, self._plugin = pool, engine, plugin
        self._limit, self._game_seconds = limit, game_seconds
        self._trial = Trial(plugin.name)
        self._thought = 0.0
        self._rng = Random(0)
        self._moves_in_games = 0
        self._longest_game = move_limit(plugin.variant) or inf
        self.board = plugin.variant.start()
        self.ran_out_of_time = False
        """Whether a game was left unfinished for that reason."""

    async def run(self) -> Trial:
        variant, trial = self._plugin.variant, self._trial
        try:
            solution = solve(variant)
            if solution:
                live = [
                    (board, history)
                    for board, history in positions(variant).items()
                    if board.moves and len(history) < self._longest_game
                ]
                trial.total, trial.perfect = len(live), 0
            else:
                live = list(islice(self._from_random_games(self._rng), _LARGE_SAMPLE))
        except Exception as error:
            raise VariantFailed(
                f"The variant {trial.variant!r} raised {summarise(error)}."
            ) from None
        if self._engine._source.program:
            await self._judge_by_games(solution)
            return trial
        await self._judge_by_positions(live, solution)
        if not self._engine._source.built_in:  # Those keep nothing between moves.
            await self._play_games(Opponent(variant, None, self._rng), _GAMES)
        return trial

    async def _judge_by_positions(
        self, live: list[tuple[Board, _History]], solution: Solution | None
    ) -> None:
        # The opening comes first, as `board.last` is None only there.
        sample = live[:1] + self._rng.sample(live[1:], min(len(live), self._limit) - 1)
        for board, history in sample:
            self._score(board, await self._ask(board, history, self._trial.asked), solution)
            if self._trial.asked >= 5 and self._thought > _PATIENCE:
                break
        if solution:
            await self._find_defeat(solution)

    async def _judge_by_games(self, solution: Solution | None) -> None:
        """A program expects one game in order, and a process for each position would be slow."""
        opponent = Opponent(self._plugin.variant, solution, self._rng)
        await self._play_games(opponent, None if solution else _LEAST_GAMES)
        for board, moves in opponent.replies.items():
            self._score(board, moves[0], solution)
        self._trial.exhaustive = opponent.has_tried_all()
        if opponent.best_win:
            self._trial.defeat = self._defeat(*opponent.best_win)

    def _score(self, board: Board, move: Move, solution: Solution | None) -> None:
        self._trial.asked += 1
        if solution and self._trial.perfect is not None:
            after = solution.value(board.play(move))
            self._trial.perfect += after.winner == solution.value(board).winner

    async def _play_games(self, opponent: Opponent, most: int | None) -> None:
        deadline = monotonic() + self._game_seconds
        for number in islice(count(), most):
            if number < 2:
                await self._play_game(opponent, number, monotonic() + self._game_seconds)
            elif monotonic() > deadline or self._moves_in_games >= self._limit:
                return
            elif number == 2 and self._engine._resumes:
                await self._play_game(opponent, 0, deadline, opening=_OPENING)
            elif seats := opponent.seats_to_try() or (number < _LEAST_GAMES and [0, 1]):
                await self._play_game(opponent, seats[number % len(seats)], deadline)
            else:
                return

    async def _play_game(
        self, opponent: Opponent, seat: int, deadline: float, opening: int = 0
    ) -> None:
        """The engine takes its seat after `opening` moves, as it must after an undo."""
        progress = Progress(self._plugin.variant.start())
        game, asked = f"check-{self._plugin.name}", 0
        history: _History = ()
        try:
            while progress.moves:
                board = progress.board
                if len(history) < opening:
                    move = self._rng.choice(board.moves)
                elif board.turn != seat:
                    move = opponent.choose(board, len(history))
                elif self._moves_in_games >= self._limit:
                    return
                elif asked >= 3 and monotonic() > deadline:
                    self.ran_out_of_time = True
                    return
                else:
                    move = await self._ask(board, history, self._moves_in_games, game)
                    opponent.saw(board, move)
                    self._moves_in_games, asked = self._moves_in_games + 1, asked + 1
                progress, history = progress.after(move), (*history, move)
        finally:
            self._pool.forget(game)
        self._trial.games += 1
        if not opening:
            opponent.finished(seat, progress.board, history)

    async def _find_defeat(self, solution: Solution) -> None:
        """Breadth first, over all the opponent's moves and those the engine is seen to play."""
        start = self._plugin.variant.start()
        seats = [seat for seat in (0, 1) if solution.value(start).result_for(seat) >= 0]
        queue: list[tuple[int, Board, _History]] = [(seat, start, ()) for seat in seats]
        seen: set[tuple[int, Board]] = set()
        self._thought, asked = 0.0, 0
        for seat, board, history in queue:
            moves = board.moves if len(history) < self._longest_game else ()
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

    async def _ask(
        self, board: Board, history: _History, seed: int, game: str | None = None
    ) -> Move:
        self.board = board
        reply = await self._pool.move(
            self._engine.name, self._plugin.name, history, seed, game=game or _ONE_POSITION
        )
        self._pool.forget(_ONE_POSITION)
        self._trial.slowest = max(self._trial.slowest, reply.seconds)
        self._thought += reply.seconds
        return reply.move

    def _from_random_games(self, rng: Random) -> Iterator[tuple[Board, _History]]:
        while True:
            progress = Progress(self._plugin.variant.start())
            history: _History = ()
            while progress.moves:
                yield progress.board, history
                move = rng.choice(progress.moves)
                progress, history = progress.after(move), (*history, move)
