"""Importing other people's code for the first time, each module in a process of its own."""

import json
import os
import subprocess
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from math import inf
from tempfile import TemporaryFile
from typing import IO, Any

from noughts.plugins import _child
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._facts import Facts, facts_of
from noughts.plugins._loading._source import Source

_AT_ONCE = 8
"""So that the files of a whole class do not use up each other's time."""

Found = dict[Source, list[Facts]]


def inspect_all(sources: Iterable[Source]) -> Found:
    """Import the modules side by side. Each has `NOUGHTS_PLUGIN_IMPORT_TIME`."""
    found: Found = {}
    modules: dict[object, list[Source]] = {}
    for source in dict.fromkeys(sources):
        if source.built_in or source.program:
            found[source] = facts_of(source)
        else:
            modules.setdefault((source.module, source.code), []).append(source)
    waiting, seconds = list(modules.values()), _import_seconds()
    running: list[Inspection] = []
    with ExitStack() as stack:
        while waiting or running:
            while waiting and len(running) < _AT_ONCE:
                running.append(stack.enter_context(Inspection(waiting.pop(0), seconds)))
            time.sleep(0.005)
            for inspection in list(running):
                if result := inspection.result():
                    found |= result
                    running.remove(inspection)
                    inspection.close()
    return found


class Inspection(ExitStack):
    """A child that imports one module, and reports on each of `sources` in it. Close it."""

    def __init__(self, sources: list[Source], seconds: float | None = None) -> None:
        super().__init__()
        self._sources, self._seconds = sources, seconds or _import_seconds()
        self._file = self.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115
        _rewrite(self._file, {"sources": sources})
        self._process = _child.spawn(
            __name__, str(self._seconds), channel=self._file.fileno(), output=subprocess.DEVNULL
        )
        self.callback(self._process.wait)
        self.callback(_child.kill, self._process)
        self._deadline = time.monotonic() + self._seconds

    def result(self) -> Found | None:
        """`None` while it is still at work."""
        if (status := self._process.poll()) is not None:
            error = f"it {_child.ending(status)} while it was being imported"
        elif time.monotonic() > self._deadline:
            error = f"importing it took over {self._seconds:g} s (NOUGHTS_PLUGIN_IMPORT_TIME)"
        else:
            return None
        reports = [[Facts(error=error)]] * len(self._sources)
        with suppress(ValueError, KeyError):
            reports = [[Facts(*item) for item in each] for each in _read(self._file)["facts"]]
        return dict(zip(self._sources, reports, strict=True))


def main(channel: int, seconds: str) -> None:
    """The child's side of an `Inspection`."""
    _child.die_in(float(seconds) + 1)
    with os.fdopen(channel, "r+b", buffering=0) as file:
        sources = list(map(Source.from_json, _read(file)["sources"]))
        _rewrite(file, {"facts": list(map(facts_of, sources))})
    os._exit(0)  # without waiting for threads that the plugin started


def _read(file: IO[bytes]) -> Any:
    file.seek(0)
    return json.load(file)


def _rewrite(file: IO[bytes], content: object) -> None:
    file.seek(0)
    file.truncate()
    file.write(json.dumps(content).encode())


def _import_seconds() -> float:
    text = os.environ.get("NOUGHTS_PLUGIN_IMPORT_TIME") or "10"
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise PluginError(f"NOUGHTS_PLUGIN_IMPORT_TIME must be a number of seconds, not {text!r}.")
