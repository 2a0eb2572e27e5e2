"""Turning what a server sends into models, whatever it sends."""

import logging
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from noughts.protocol import Code, Codec, Refused, events, replies
from noughts.protocol.events import Model
from noughts.sdk._errors import UnreadableReply

log = logging.getLogger("noughts.sdk")

_M = TypeVar("_M", bound=Model)


class SkippedGame(Model):
    """Stands for a `game` event that could not be read. It never leaves the SDK."""

    game: str


def read_frame(codec: Codec, payload: bytes) -> dict[str, Any] | None:
    """A message with a `type`, or `None` after logging that the frame is not one."""
    try:
        message = codec.decode(payload)
    except (ValueError, RecursionError):
        message = None
    if isinstance(message, dict) and isinstance(message.get("type"), str):
        return message
    # The payload stays out of the log, because it may hold a token.
    log.warning("Skipped a frame of %d bytes that is not a %s message", len(payload), codec.name)
    return None


def read_event(message: dict[str, Any]) -> Model | None:
    """The event, or `None` if it is of an unknown type or cannot be read."""
    model = events.BY_TYPE.get(message["type"])
    if model is None:
        log.debug("Skipped an event of the unknown type %r", message["type"])
        return None
    try:
        return model.model_validate(message)
    except ValidationError as error:
        log.warning("Skipped a %s event that cannot be read: %s", message["type"], _fault(error))
    if model is events.Game and isinstance(game := message.get("game"), str):
        return SkippedGame(game=game)
    return None


def read_reply(model: type[_M], reply: dict[str, Any]) -> _M:
    """Raises `UnreadableReply` if the reply does not fit the model."""
    try:
        return model.model_validate(reply)
    except ValidationError as error:
        raise UnreadableReply(f"The server's reply cannot be read: {_fault(error)}.") from None


def read_refusal(reply: dict[str, Any]) -> Refused:
    error = read_reply(replies.Error, reply)
    return Refused(cast(Code, error.code), error.message, error.game)


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
