"""A typed asyncio client that reconnects, resumes, and resends what was not acknowledged."""

from noughts.protocol import NoughtsError, Refused
from noughts.protocol.commands import TimeControl
from noughts.sdk._client import Client
from noughts.sdk._connect import connect
from noughts.sdk._entry import Entry
from noughts.sdk._errors import ConnectionLost, SignedOut, UnreadableReply
from noughts.sdk._feed import Connectivity
from noughts.sdk._game import Game
from noughts.sdk._tournament import Tournament
from noughts.sdk._url import server_url

__all__ = [
    "Client",
    "ConnectionLost",
    "Connectivity",
    "Entry",
    "Game",
    "NoughtsError",
    "Refused",
    "SignedOut",
    "TimeControl",
    "Tournament",
    "UnreadableReply",
    "connect",
    "server_url",
]
