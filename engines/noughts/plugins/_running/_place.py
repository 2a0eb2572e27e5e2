"""The right to use one worker, and the jobs that it can be used for."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, Self

from noughts.ai import Analysis, Hint, JudgedMove, Value
from noughts.ai._review import Assessment
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._running._ask_command import ask_command
from noughts.plugins._running._workers import Job, Workers
from noughts.rules import Move, Note

_History = Sequence[Move]


class _Pair(NamedTuple):
    move: Move
    seconds: float


class Reply(_Pair):
    """An engine's legal move, and the seconds that it thought. It unpacks as those two."""

    note: Note | None = None
    """What the engine gave to `ctx.note`."""


class Plugins(Protocol):
    """Where a `Place` looks up the names that it is given."""

    def engine(self, text: str, /) -> EnginePlugin: ...
    def variant(self, text: str, /) -> VariantPlugin: ...


class Place:
    """Runs one job at a time, until it is released or its `with` block ends.

    Every job raises `EngineFailed` or `VariantFailed` on trouble. Cancelling one withdraws it.
    `seconds` is the time that a job is told it has, and `limit` the time after which it has failed.
    """

    def __init__(
        self, registry: Plugins, workers: Workers, limit: float, give_back: Callable[[], None]
    ) -> None:
        self._registry, self._workers, self._limit = registry, workers, limit
        self._give_back: Callable[[], None] | None = give_back
        self._task: asyncio.Task[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Give the place back once its worker is free. A second call does nothing."""
        give_back, self._give_back = self._give_back, None
        if give_back and self._task and not self._task.done():
            self._task.add_done_callback(lambda _: give_back())
        elif give_back:
            give_back()

    async def move(
        self,
        engine: str,
        variant: str,
        history: _History,
        seed: int,
        seconds: float,
        game: str | None = None,
    ) -> Reply:
        """With `game`, the engine's memory is kept until `Workers.forget`."""
        answer = await self._run("move", variant, history, seconds, engine, seed=seed, game=game)
        move, took, note = answer
        reply = Reply(Move(*move), took)
        reply.note = note and Note(*note)
        return reply

    async def load(self, engine: str, variant: str) -> None:
        """Import the engine, so that its first move need not."""
        await self._run("load", variant, (), self._limit, engine)

    async def is_over(self, engine: str, variant: str, history: _History) -> bool:
        """Ask the variant, in one of the engine's workers."""
        return bool(await self._run("is_over", variant, history, self._limit, engine))

    async def odds(
        self, level: str, variant: str, histories: Sequence[_History]
    ) -> list[dict[Move, float]]:
        """For each history of a solved variant, the chance of each reply of a built-in level."""
        found = await self._run("odds", variant, (), self._limit, level, histories=histories)
        return [{Move(*move): chance for move, chance in each} for each in found]

    async def hint(self, variant: str, history: _History, seconds: float) -> Hint:
        move, reason, text = await self._run("hint", variant, history, seconds)
        return Hint(Move(*move), reason, text)

    async def assess(
        self, variant: str, history: _History, seconds: float
    ) -> tuple[Assessment, bool]:
        """Who stands better, and whether the variant is solved."""
        (best, score, value), solved = await self._run("assess", variant, history, seconds)
        return Assessment(_moves(best), score, value and Value(*value)), solved

    async def prepare(self, variant: str) -> None:
        """Solve the variant or compile its search, so that a later job need not."""
        await self._run("prepare", variant, (), self._limit)

    async def value(self, variant: str, history: _History) -> Value | None:
        value = await self._run("value", variant, history, self._limit)
        return None if value is None else Value(*value)

    async def analyse(self, variant: str, history: _History) -> Analysis | None:
        if (analysis := await self._run("analyse", variant, history, self._limit)) is None:
            return None
        start, moves, losing_move = analysis
        judged = tuple(
            JudgedMove(Move(*move), Value(*value), _moves(best), verdict)
            for move, value, best, verdict in moves
        )
        return Analysis(Value(*start), judged, losing_move)

    async def _run(
        self,
        task: str,
        variant: str,
        history: _History,
        seconds: float,
        engine: str | None = None,
        **more: Any,
    ) -> Any:
        plugin = self._registry.variant(variant)
        player = self._registry.engine(engine) if engine else None
        source = player._source if player else None
        who = "The hint" if task == "hint" else "The solver"
        built_in = source is None or source.built_in
        # Any other engine has workers of its own, so that what it leaks or patches cannot be blamed
        # on another. The small games have theirs, so that they never wait for a compiler.
        group = "small games" if plugin._is_small else "large games"
        if player:
            who = f"The engine {player._label!r}"
            group = group if built_in else f"{player.name}@{player._version}"
        message = {"task": task, "variant": plugin._source, "engine": source, **more}
        message["variant_name"] = plugin.name
        message |= {"history": history, "seconds": seconds, "limit": max(seconds, self._limit)}
        job = Job(who, group, built_in, player is None or player._searches, plugin.name, message)
        if player and task == "move":
            job.game, seed = more["game"], more["seed"]
            job.ask = lambda earlier: ask_command(
                player, plugin, history, [*earlier, seed], seconds, self._workers.memory_mb
            )
        self._task = self._workers.start(job)
        try:
            await asyncio.wait([self._task])
        except asyncio.CancelledError:
            job.withdraw()
            raise
        return self._task.result()


def _moves(items: list[Any]) -> tuple[Move, ...]:
    return tuple(Move(*item) for item in items)
