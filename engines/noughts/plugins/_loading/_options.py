"""An engine's options: keyword arguments written as text, such as `depth=6,eps=0.1`."""

import ast
import inspect
import re
from contextlib import suppress
from functools import partial
from typing import Any, get_type_hints

from noughts.plugins._errors import PluginError
from noughts.rules import Engine

Options = tuple[tuple[str, str], ...]

LONGEST = 1000
_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


def read_options(text: str) -> Options:
    """A comma begins a new option only if a name and `=` follow it."""
    if len(text) > LONGEST:
        raise PluginError(f"its options are {len(text):,} characters, and the limit is {LONGEST:,}")
    options: dict[str, str] = {}
    for part in re.split(r"[,:](?=\s*[\w-]+\s*=)", text.rstrip(", ")):
        name, equals, value = part.partition("=")
        name = name.strip().replace("-", "_")
        if not equals or not name.isidentifier():
            raise PluginError(f"{part!r} is not an option; write NAME=VALUE, such as depth=6")
        if name in options:
            raise PluginError(f"the option {name} is given twice; keep one")
        options[name] = value.strip()
    return tuple(options.items())


def write_options(options: Options) -> str:
    return ",".join(f"{name}={value}" for name, value in options)


def with_options(function: Engine, options: Options) -> Engine:
    """Each value is typed by its parameter's annotation, or else by its default."""
    if not options:
        return function
    parameters = list(inspect.signature(function).parameters.values())[2:]
    named = {p.name: p for p in parameters if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD)}
    hints = {p.name: p.annotation for p in parameters if not isinstance(p.annotation, str)}
    with suppress(NameError, TypeError):  # An annotation that is text may name anything.
        hints |= get_type_hints(function)
    values = {}
    for written, text in options:
        name = written if written in named else {n.lower(): n for n in named}.get(written.lower())
        if name:
            values[name] = _typed(named[name], hints.get(name, inspect.Parameter.empty), text)
        elif any(p.kind is p.VAR_KEYWORD for p in parameters):
            values[written] = _literal(text)
        elif named:
            raise PluginError(f"it has no option {written!r}; choose from {', '.join(named)}")
        else:
            raise PluginError(f"it takes no options; leave out {written}={text}")
    return partial(function, **values)


def _typed(parameter: inspect.Parameter, kind: Any, text: str) -> object:
    from pydantic import PydanticUserError, TypeAdapter, ValidationError

    default = parameter.default
    if default is None and text.lower() == "none":
        return None
    if kind is parameter.empty:
        if default is None or default is parameter.empty:
            return _literal(text)
        kind = type(default)
    try:
        adapter = TypeAdapter(kind)
    except PydanticUserError:
        raise PluginError(f"its option {parameter.name} has a type that text cannot give") from None
    with suppress(ValidationError):
        return adapter.validate_python(text)
    try:
        return adapter.validate_python(_literal(text))
    except ValidationError as invalid:
        cure = f"give {_KINDS[kind]}" if kind in _KINDS else invalid.errors()[0]["msg"]
        raise PluginError(
            f"its option {parameter.name} cannot be {text!r}; {cure[0].lower()}{cure[1:]}"
        ) from None


def _literal(text: str) -> object:
    """A number, a list or the like if the text spells one, and otherwise the text."""
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text.lower(), text))
    except (ValueError, SyntaxError, TypeError):
        return text
