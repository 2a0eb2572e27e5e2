"""The process in which a Kaggle agent lives for one game. Any Python from 3.9 can run it.

It reads `[path, code]` and then `[observation, configuration]` for each move, and answers each line
with one line of JSON.
"""

from __future__ import annotations

import json
import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Struct(dict[str, Any]):
    """Allows both `observation.board` and `observation["board"]`."""

    def __init__(self, *items: Any, **more: Any) -> None:
        super().__init__(*items, **more)
        self.__dict__ = self

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (dict(self),)  # A copy must keep its keys and attributes as one.


class NoAgent(Exception):
    pass


def main() -> None:
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # What the agent prints is its log.
    path, code = json.loads(questions.readline())
    try:
        agent = load(path, code)
        print("{}", file=answers)
        takes = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        for line in questions:
            column = agent(*[Struct(each) for each in json.loads(line)][:takes])
            print(json.dumps({"column": whole_number(column)}), file=answers)
    except BaseException as error:
        print(json.dumps(failure(error, path)), file=answers)


def load(path: str, code: str) -> Callable[..., object]:
    sys.argv = [path]
    sys.path[:] = [each for each in sys.path if each != str(Path(__file__).parent)]
    sys.path.append(str(Path(path).parent))
    random.seed(int(os.environ["ENGINE_SEED"]))
    names: dict[str, Any] = {"__file__": path}
    exec(compile(code, path, "exec", dont_inherit=True), names)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(int(os.environ["ENGINE_SEED"]))
    found: list[Callable[..., object]] = [value for value in names.values() if callable(value)]
    if not found:
        raise NoAgent
    return found[-1]


def whole_number(answer: Any) -> int | str:
    """The answer as a column, such as from numpy, or else as text for a message."""
    try:
        if int(answer) == answer and abs(answer) < 10**9:
            return int(answer)
    except Exception:
        pass
    return printable(reprlib.repr(answer))


def failure(error: BaseException, path: str) -> dict[str, object]:
    if isinstance(error, NoAgent):
        return {
            "failed": "defines no function. End its file with agent(observation, configuration)"
        }
    if isinstance(error, MemoryError):
        return {"out_of_memory": True}
    theirs = error.__traceback__ and error.__traceback__.tb_next
    traceback.print_exception(type(error), error, theirs, limit=-20)
    text = printable(traceback.format_exception_only(error)[0])[:200].rstrip(".")
    lines = [n for frame, n in traceback.walk_tb(theirs) if frame.f_code.co_filename == path]
    what = f"raised {text} ({Path(path).name}, line {lines[-1]})" if lines else f"raised {text}"
    if isinstance(error, ModuleNotFoundError):
        what += f". Install it for {sys.executable}, or write 'kaggle:PYTHON {Path(path).name}'"
    elif not lines:
        what += ". The agent is the last function or class that its file defines or imports"
    return {"failed": what}


def printable(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


if __name__ == "__main__":
    main()
