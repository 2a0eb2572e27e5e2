"""Version 1 of the wire protocol: typed commands, replies and events, error codes and codecs."""

from noughts.protocol import commands, events, replies
from noughts.protocol._codecs import JSON, MSGPACK, Codec
from noughts.protocol._errors import Code, NoughtsError, Refused

__all__ = [
    "JSON",
    "MSGPACK",
    "Code",
    "Codec",
    "NoughtsError",
    "Refused",
    "commands",
    "events",
    "replies",
]
