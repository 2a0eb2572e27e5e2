"""A run of `noughts arena`: its progress, the signals that end it early, and its report."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import typer
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from noughts.cli._arena_data import as_json_text
from noughts.cli._arena_files import Outputs
from noughts.cli._arena_view import show
from noughts.cli._arena_words import announcement
from noughts.cli._drawing import console, show_engine_log
from noughts.cli._mistake import Mistake
from noughts.cli._plural import count
from noughts.plugins import PluginError, Pool, Registry
from noughts.plugins._for_cli import Plan, Played, Results, play_all, sum_up

_LOG_EVERY = 30.0
"""The seconds between lines of progress, where there is no terminal to draw a bar on."""


def run(
    plan: Plan, registry: Registry, outputs: Outputs, *, memory: int, at_once: int, as_json: bool
) -> None:
    results, stop, problems = Results(plan), _Stop(), []
    # A script that asks for JSON may be reading both streams as one.
    is_quiet = as_json and not sys.stderr.isatty() and not plan.left_out
    if not is_quiet:
        console(stderr=True).print(announcement(plan), soft_wrap=True)

    async def play(advance: Callable[[], None]) -> None:
        def counted(played: Played) -> None:
            outputs.add(plan, played)
            advance()

        # A pool keeps its last place from an engine that has all the others.
        async with Pool(registry, seconds=plan.seconds, memory_mb=memory, size=at_once + 1) as pool:
            stop.task = asyncio.create_task(play_all(pool, results, at_once, counted))
            with suppress(asyncio.CancelledError):
                await stop.task

    with stop.listening():
        try:
            with _progress(results, is_quiet) as advance, suppress(KeyboardInterrupt):
                asyncio.run(play(advance))
        except (PluginError, Mistake) as error:
            problems.append(str(error))
        stop.is_finishing = True
        summary = sum_up(results)
        if results.played:
            problems += outputs.finish(summary)
    if results.played or stop.signal:
        if as_json:
            print(as_json_text(summary))
        else:
            show(summary, outputs.written)
    if problems:
        raise Mistake(" ".join(dict.fromkeys(problems)))
    if stop.signal and summary.is_partial:
        raise typer.Exit(128 + stop.signal)
    if not summary.games:
        raise Mistake(f"No game could be counted. {summary.failures[0].message}")


class _Stop:
    """Turns Ctrl-C and SIGTERM into the end of play, and keeps them from the files' writing."""

    def __init__(self) -> None:
        self.task: asyncio.Task[None] | None = None
        self.signal = 0
        self.is_finishing = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        before = {
            each: signal.signal(each, self._heard) for each in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            yield
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)

    def _heard(self, number: int, _: object) -> None:
        is_repeat, self.signal = bool(self.signal), number
        if self.is_finishing or (self.task and self.task.done()):
            return
        if is_repeat or not self.task:  # A variant's hook may be keeping the event loop busy.
            raise KeyboardInterrupt
        self.task.get_loop().call_soon_threadsafe(self.task.cancel)


@contextmanager
def _progress(results: Results, is_quiet: bool) -> Iterator[Callable[[], None]]:
    """Gives what to call after each game."""
    errors, sprt, logged = console(stderr=True), results.plan.sprt, monotonic()

    def state() -> str:
        if not sprt:
            return f"{results.played:,} of {count(results.plan.total, 'game')}"
        return f"{count(results.played, 'game')}, LLR {results.llr:+.2f} of ±{sprt.bound:.2f}"

    def advance() -> None:
        nonlocal logged
        bar.update(
            task, description=state(), completed=abs(results.llr) if sprt else results.played
        )
        if not (errors.is_terminal or is_quiet) and monotonic() > logged + _LOG_EVERY:
            logged = monotonic()
            errors.print(state())

    clock = TimeElapsedColumn() if sprt else TimeRemainingColumn()
    bar = Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        clock,
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
        speed_estimate_period=3600,
    )
    task = bar.add_task(state(), total=sprt.bound if sprt else results.plan.total)
    with bar, show_engine_log(errors):
        yield advance
