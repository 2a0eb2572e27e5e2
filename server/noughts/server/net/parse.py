"""From a frame's payload to a typed command: the only place where a client's input is read."""

from collections.abc import Iterable
from typing import Any

import msgspec
from pydantic import ValidationError

from noughts.protocol import Codec, Refused
from noughts.protocol.commands import BY_TYPE, Command
from noughts.server.net.decoders import DECODERS

_VALIDATORS = {name: kind.__pydantic_validator__.validate_python for name, kind in BY_TYPE.items()}
_NESTS = frozenset((dict, list))


class BadMessage(Refused):
    """Carries the message's `id`, if it had a usable one, so that the error answers it."""

    def __init__(self, text: str, message: object = None) -> None:
        super().__init__("bad_message", text)
        given = message.get("id") if isinstance(message, dict) else None
        self.id = given if type(given) is int and abs(given) < 2**53 else None


def parse(payload: bytes, codec: Codec, deepest: int) -> Command:
    try:
        return DECODERS[codec](payload)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return parse_in_full(payload, codec, deepest)


def parse_in_full(payload: bytes, codec: Codec, deepest: int) -> Command:
    try:
        message = codec.decode(payload)
    except (ValueError, TypeError):
        raise BadMessage(f"The frame is not valid {codec.name}.") from None
    if type(message) is not dict:
        raise BadMessage("A message is a map with a `type`.")
    if not _NESTS.isdisjoint(map(type, message.values())) and _too_deep(message, deepest):
        raise BadMessage(f"A message may be nested {deepest} deep at most.", message)
    name = message.get("type")
    validate = _VALIDATORS.get(name) if type(name) is str else None
    if validate is None:
        raise BadMessage(f"`type` must be one of: {', '.join(BY_TYPE)}.", message)
    try:
        command: Command = validate(message)
    except ValidationError as invalid:
        raise BadMessage(f"Bad {name}: {_explain(invalid)}", message) from None
    return command


def _too_deep(message: dict[Any, Any], deepest: int) -> bool:
    level: list[Any] = [message]
    for _ in range(deepest):
        contents: Iterable[Any] = (
            item for nest in level for item in (nest.values() if type(nest) is dict else nest)
        )
        level = [item for item in contents if type(item) in _NESTS]
    return bool(level)


def _explain(invalid: ValidationError) -> str:
    errors = invalid.errors(include_url=False, include_input=False)
    first = errors[0]
    # A union's errors have the member's type, such as "constrained-int", in their path.
    field = ".".join(str(part) for part in first["loc"] if str(part).replace("_", "").isalnum())
    if first["type"] == "missing":
        return f"`{field}` is missing."
    if first["type"] == "model_type":
        return f"`{field}` should be a map."
    return f"`{field}`: {first['msg']}."
