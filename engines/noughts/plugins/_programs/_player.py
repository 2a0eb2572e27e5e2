"""What the four protocols share: one program in one game, and the time that it is given."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs import _failures
from noughts.plugins._programs._engine import Resource
from noughts.plugins._programs._program import Program
from noughts.plugins._programs._running import Running
from noughts.plugins._timed_context import GRACE, TimedContext
from noughts.rules import Board, Context, IllegalMove, Move

FIRST_MOVE = 1.0
"""How much longer the first move of a process may take."""
TIME_TO_READ = 10.0
"""With a move's time, for the start-up of a program that cannot say when it is ready."""
TIME_TO_GET_READY = 30.0
"""For the start-up of one that can."""


class Player(Resource):
    """A subclass speaks one protocol. The program is paused between its moves."""

    terminal: ClassVar[bool] = False
    """Whether standard output is a terminal."""
    variables: ClassVar[dict[str, str]] = {}
    """What the protocol adds to the environment."""
    farewell: ClassVar[str] = ""
    """The last input, after which the program has `time_to_exit` seconds."""
    time_to_exit: ClassVar[float] = 0.0

    def __init__(self, program: Program, variant: str) -> None:
        self._program, self._variant = program, variant
        self._running: Running
        self._is_running = False
        self._seen: tuple[Move, ...] | None = None
        """The game up to the program's last move, or `None` before its first."""
        self._limit = 0.0

    def follows(self, history: tuple[Move, ...]) -> bool:
        """Whether the program is running, and at most one move has been made since its own."""
        return self._is_running and self._seen in (history, history[:-1])

    def play(self, board: Board, ctx: Context) -> Move:
        self._limit = ctx.seconds
        if isinstance(ctx, TimedContext):  # Its own deadline would end the worker's other games.
            self._limit = ctx._limit
            ctx._extend(10 * self._limit + 60)
        try:
            if self._is_running:
                self._running.tree.resume()
            move = self._ask(board, ctx)
            if self._seen is None:
                with ctx._off_clock():
                    self._running.tree.look()
            self._running.tree.pause()
        except BaseException:
            self._end()
            raise
        self._running.pipes.end_move()
        self._seen = (*ctx.history, move)
        return move

    def close(self) -> None:
        try:
            if self._is_running and self.time_to_exit:
                self._running.let_it_exit(self.farewell, self.time_to_exit)
        finally:
            self._end()

    @abstractmethod
    def _ask(self, board: Board, ctx: Context) -> Move:
        """Start the program if this is its first move, and return its legal move."""

    def _start(self, words: Sequence[str], folder: str, ctx: Context) -> None:
        variables = self.variables | {"ENGINE_SEED": str(ctx.rng.getrandbits(31))}
        try:
            self._running = Running(words, folder, variables, terminal=self.terminal)
        except OSError as error:
            raise _failures.not_started(self._program, error) from None
        self._is_running = True

    def _exchange(self, question: str, ctx: Context) -> str:
        """One line for one question. Start-up lasts until the program first reads."""
        if self._seen is None:
            with ctx._off_clock():
                self._start(self._program.words, self._program.folder, ctx)
                self._running.pipes.send(question)
                seconds = min(TIME_TO_READ + self._limit, TIME_TO_GET_READY)
                late = f"did not read its input within {seconds:g} s of starting. "
                late += "It must read standard input; if it is slow to start, raise --engine-time"
                self._running.wait_until_it_reads(ctx, seconds, lambda _: late)
        elif extra := self._running.pipes.lines:
            raise ProgramFailed(
                f"wrote a second line for one move: {_failures.quoted(extra[0])}. "
                + _failures.TO_STANDARD_ERROR
            )
        else:
            self._running.pipes.send(question)
        return next(self._answers(ctx))

    def _answers(self, ctx: Context, extra: float = 0.0) -> Iterator[str]:
        """Its lines, until the time for the move and `extra` seconds have passed."""
        seconds = self._limit + GRACE + extra + (FIRST_MOVE if self._seen is None else 0)
        return self._running.lines(ctx, seconds, self._late)

    def _late(self, is_idle: bool) -> str:
        cure = _failures.silence(self._running.pipes.unfinished, is_idle)
        cure = cure or "Answer sooner, or raise --engine-time"
        return f"did not answer within its {self._limit:g} s. {cure}"

    def _end(self) -> None:
        if self._is_running:
            self._is_running = False
            self._running.end()


def move_at(board: Board, x: int, y: int, answer: str, cure: str) -> Move:
    """The move on this cell. `answer` is how the program wrote it."""
    marks = [move.mark for move in board.moves if move[:2] == (x, y)] or [board.moves[0].mark]
    try:
        board.play(move := Move(x, y, marks[0]))
    except IllegalMove as objection:
        raise ProgramFailed(
            f"answered {_failures.quoted(answer)} illegally: {objection} {cure}"
        ) from None
    return move
