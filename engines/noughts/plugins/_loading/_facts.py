"""Finding out what a plugin is, by importing it. `_inspection.py` has that done in a child."""

import inspect
import re
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, cast

from noughts import variants as built_in
from noughts.plugins import _programs
from noughts.plugins._errors import PluginError, summarise
from noughts.plugins._loading._options import with_options
from noughts.plugins._loading._source import Source
from noughts.rules import Board, Engine, Variant
from noughts.rules._progress import only_fills

MOST_CELLS = 10_000
"""The largest board on which the built-in levels answer in time."""
MOST_MOVES = 1_000
"""The highest `max_moves`."""


class Facts(NamedTuple):
    kind: str = ""
    attribute: str = ""
    title: str | None = None
    doc: str = ""
    variants: list[str] | None = None
    error: str | None = None
    may_be_helper: bool = False
    """Nothing in the file shows that it is meant as a plugin."""
    changes: str | None = None
    """An attribute of the built-in rules that importing this variant changed."""


def facts_of(source: Source) -> list[Facts]:
    """One item, or two for a file that is named alone and has both an engine and a variant."""
    if source.program:
        about = _programs.describe(source.program)
        variants = None if about.variants is None else list(about.variants)
        return [Facts("engine", doc=about.doc, variants=variants)]
    try:
        before, module = _built_in_rules(), source.imported()
        if source.attribute or not source.code:
            return [_of_object(source, source.find_in(module))]
        changed = (
            name for name, value in _built_in_rules().items() if before.get(name) is not value
        )
        changes = next(changed, None)
        found = _of_file(source, module)
        return [
            each._replace(changes=changes) if each.kind == "variant" else each for each in found
        ]
    except PluginError as error:
        return [Facts(error=str(error))]
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and source.built_in:
            raise
        error_text = summarise(error)
        if isinstance(error, SystemExit | EOFError):
            error_text += (
                '; put what it does as a script under `if __name__ == "__main__":`, '
                "or write exec:COMMAND or codingame:COMMAND if it is a program"
            )
        return [Facts(error=error_text)]


def _built_in_rules() -> dict[str, object]:
    return {
        f"{cls.__name__}.{name}": value
        for cls in (Variant, *built_in._MENU)
        for name, value in vars(cls).items()
        if not name.startswith("_")
    }


def _of_file(source: Source, module: ModuleType) -> list[Facts]:
    """Its `play`, or else its only engine; and its only variant."""
    own = {
        name: found
        for name, found in vars(module).items()
        if not name.startswith("_")
        and (name == "play" or getattr(found, "__module__", None) == module.__name__)
    }
    functions = [name for name in own if callable(own[name]) and not isinstance(own[name], type)]
    engines = (
        [name for name in functions if name == "play"]
        or [name for name in functions if hasattr(own[name], "_noughts_title")]
        or [name for name in functions if _takes_context(own[name])]
    )
    classes = {name: cls for name, cls in own.items() if _is_variant(cls)}
    bases = {base for cls in classes.values() for base in cls.__mro__[1:]}
    variants = [name for name, cls in classes.items() if cls not in bases and not source.options]
    if not engines and not variants:
        engines = [name for name in functions if _accepts(own[name], 2)]
    if len(engines) == 1 and re.match(r"\(obs(ervation)?, conf", _parameters(own[engines[0]])):
        raise PluginError(f"it is a Kaggle agent; write kaggle:{Path(source.module).name}")
    is_clear = bool(variants) or any(_takes_context(own[name]) for name in engines)
    if chosen := [names[0] for names in (engines, variants) if len(names) == 1]:
        try:
            found = [_of_object(source._replace(attribute=name), own[name]) for name in chosen]
        except PluginError as error:
            found = [Facts(error=str(error))]
    elif names := engines + variants:
        file = Path(source.module).name
        cure = f"call one `play`, or write {file}:{names[0]}" if engines else f"write {file}:NAME"
        found = [Facts(error=f"it has {', '.join(names)}; {cure}")]
    else:
        found = [Facts(error="it has no engine or variant; write `def play(board, ctx):` in it")]
    return [facts._replace(may_be_helper=not is_clear) for facts in found]


def _takes_context(function: object) -> bool:
    if hasattr(function, "_noughts_title"):
        return True
    try:
        second = list(inspect.signature(cast(Engine, function)).parameters.values())[1]
    except (IndexError, ValueError):
        return False
    return bool(re.search(r"^_$|^c$|ctx|context", str(second), re.IGNORECASE))


def _parameters(function: Engine) -> str:
    try:
        return f"({', '.join(inspect.signature(function).parameters)})"
    except ValueError:
        return ""


def _is_variant(found: object) -> bool:
    return isinstance(found, type) and issubclass(found, Variant)


def _of_object(source: Source, found: object) -> Facts:
    if not _is_variant(found):
        return _of_engine(found, source)._replace(attribute=source.attribute)
    if source.options:
        raise PluginError("a variant takes no options; write a subclass for each set of rules")
    return _of_variant(cast(type[Variant], found))._replace(attribute=source.attribute)


def _of_variant(cls: type[Variant]) -> Facts:
    for size in ("width", "height", "run"):
        if not isinstance(value := getattr(cls, size), int) or value < 1:
            raise PluginError(f"its {size} must be a whole number above 0, not {value!r}")
    _check_size(cls.width, cls.height)
    _check_move_limit(cls())
    for hook in ("moves", "outcome", "regions"):
        if not _accepts(getattr(cls(), hook), 1):
            raise PluginError(f"its {hook} must be a method that takes (self, board)")
    if not isinstance(start := cls().start(), Board):
        raise PluginError(f"its start() must return a Board, not {type(start).__name__}")
    _check_size(max(map(len, start.rows), default=0), len(start.rows))
    title, doc = _title(vars(cls).get("title")), inspect.cleandoc(cls.__doc__ or "")
    return Facts("variant", title=title, doc=doc)


def _check_move_limit(variant: Variant) -> None:
    """A variant without the hook `play` may use the name for something else."""
    limit = variant.max_moves
    if not only_fills(variant) and (type(limit) is not int or not 1 <= limit <= MOST_MOVES):
        raise PluginError(
            f"its max_moves must be a whole number from 1 to {MOST_MOVES:,}, not {limit!r}"
        )


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS:
        raise PluginError(
            f"its board of {width} by {height} has {width * height:,} cells, "
            f"and the limit is {MOST_CELLS:,}"
        )


def _of_engine(function: object, source: Source) -> Facts:
    if isinstance(function, type) or not callable(function):
        raise PluginError(
            f"it is a {'class' if isinstance(function, type) else type(function).__name__}, "
            "not a function (an engine) or a subclass of Variant"
        )
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise PluginError("an engine must be a plain function that returns its move")
    if not _accepts(with_options(function, source.options), 2):
        takes = list(inspect.signature(function).parameters)
        cure = "; give its options defaults, or values as NAME=VALUE" if len(takes) > 2 else ""
        raise PluginError(
            f"an engine must take (board, ctx), but it takes ({', '.join(takes)}){cure}"
        )
    variants = getattr(function, "_noughts_variants", None)
    if variants is not None and not all(isinstance(name, str) for name in variants):
        raise PluginError("its variants must be names, such as 'classic'")
    # A partial has only its class's docstring, which says nothing of the engine.
    doc = None if type(function).__module__ == "functools" else function.__doc__
    title = _title(getattr(function, "_noughts_title", None))
    return Facts("engine", title=title, doc=inspect.cleandoc(doc or ""), variants=variants)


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
