"""Finding out what a plugin is. Other people's code is first imported in a process of its own."""

import inspect
import json
import os
import subprocess
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from noughts.plugins import _child
from noughts.plugins._errors import PluginError, summarise
from noughts.plugins._source import Source
from noughts.rules import Board, Variant

MOST_CELLS = 10_000
"""The largest board on which the built-in levels answer in time."""


class Facts(NamedTuple):
    kind: str = ""
    title: str | None = None
    doc: str = ""
    variants: list[str] | None = None
    error: str | None = None


def inspect_all(sources: Iterable[Source], seconds: float) -> dict[Source, Facts]:
    """Import all the modules side by side, giving them `seconds` in all."""
    facts: dict[Source, Facts] = {}
    modules: dict[str, list[str]] = {}
    for source in dict.fromkeys(sources):
        if source.built_in:
            facts[source] = _inspect(source)
        else:
            modules.setdefault(source.module, []).append(source.attribute)
    with ExitStack() as stack:
        running = []
        for module, names in modules.items():
            report = stack.enter_context(TemporaryFile())
            arguments = (str(seconds), module, *names)
            process = _child.spawn(
                __name__, *arguments, channel=report.fileno(), output=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(_child.kill, process)
            running.append((module, names, process, report))
        deadline = time.monotonic() + seconds
        for module, names, process, report in running:
            try:
                status = process.wait(max(0, deadline - time.monotonic()))
                failure = Facts(error=f"it {_child.ending(status)} while it was being imported")
            except subprocess.TimeoutExpired:
                failure = Facts(
                    error=f"importing it took over {seconds:g} s (NOUGHTS_PLUGIN_IMPORT_TIME)"
                )
            report.seek(0)
            found = [failure] * len(names)
            with suppress(ValueError):
                found = [Facts(*item) for item in json.load(report)]
            facts.update(zip((Source(module, name) for name in names), found, strict=True))
    return facts


def main(channel: int, seconds: str, module: str, *names: str) -> None:
    """The child's side of `inspect_all`."""
    _child.die_in(float(seconds) + 1)
    with os.fdopen(channel, "w") as report:
        json.dump([_inspect(Source(module, name)) for name in names], report)
    os._exit(0)  # without waiting for threads that the plugin started


def _inspect(source: Source) -> Facts:
    try:
        found = source.load()
        if isinstance(found, type) and issubclass(found, Variant):
            return _inspect_variant(found)
        return _inspect_engine(found)
    except PluginError as error:
        return Facts(error=str(error))
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and source.built_in:
            raise
        return Facts(error=summarise(error))


def _inspect_variant(cls: type[Variant]) -> Facts:
    for size in ("width", "height", "run"):
        if not isinstance(value := getattr(cls, size), int) or value < 1:
            raise PluginError(f"its {size} must be a whole number above 0, not {value!r}")
    _check_size(cls.width, cls.height)
    for hook in ("moves", "outcome", "regions"):
        if not _accepts(getattr(cls(), hook), 1):
            raise PluginError(f"its {hook} must be a method that takes (self, board)")
    if not isinstance(start := cls().start(), Board):
        raise PluginError(f"its start() must return a Board, not {type(start).__name__}")
    _check_size(max(map(len, start.rows), default=0), len(start.rows))
    return Facts("variant", _title(vars(cls).get("title")), inspect.cleandoc(cls.__doc__ or ""))


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS:
        raise PluginError(
            f"its board of {width} by {height} has {width * height:,} cells, "
            f"and the limit is {MOST_CELLS:,}"
        )


def _inspect_engine(function: object) -> Facts:
    if isinstance(function, type) or not callable(function):
        raise PluginError(
            f"it is a {'class' if isinstance(function, type) else type(function).__name__}, "
            "not a function (an engine) or a subclass of Variant"
        )
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise PluginError("an engine must be a plain function that returns its move")
    if not _accepts(function, 2):
        takes = ", ".join(inspect.signature(function).parameters)
        raise PluginError(f"an engine must take (board, ctx), but it takes ({takes})")
    variants = getattr(function, "_noughts_variants", None)
    if variants is not None and not all(isinstance(name, str) for name in variants):
        raise PluginError("its variants must be names, such as 'classic'")
    # A partial has only its class's docstring, which says nothing of the engine.
    doc = None if type(function).__module__ == "functools" else function.__doc__
    title = _title(getattr(function, "_noughts_title", None))
    return Facts("engine", title, inspect.cleandoc(doc or ""), variants)


def _accepts(function: object, count: int) -> bool:
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # compiled code need not have a signature
        pass
    return True


def _title(title: object) -> str | None:
    if title is None or isinstance(title, str):
        return title
    raise PluginError(f"its title must be text, not {title!r}")
