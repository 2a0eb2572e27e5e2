"""The file in which a private server tells every `noughts play` how far its start has got."""

from pathlib import Path

import msgspec

_FILE = "state.json"


class Starting(msgspec.Struct, tag=True):
    pass


class FetchingRedis(msgspec.Struct, tag=True):
    into: str


class Ready(msgspec.Struct, tag=True):
    url: str


class Failed(msgspec.Struct, tag=True):
    reason: str


State = Starting | FetchingRedis | Ready | Failed


def write_state(folder: Path, state: State) -> None:
    """Replaces the file in one step, so that no reader sees half of it."""
    draft = folder / f"{_FILE}.tmp"
    draft.write_bytes(msgspec.json.encode(state))
    draft.replace(folder / _FILE)


def read_state(folder: Path) -> State | None:
    """`None` if the file is missing or cannot be read."""
    try:
        state: State = msgspec.json.decode((folder / _FILE).read_bytes(), type=State)
    except (OSError, msgspec.DecodeError):
        return None
    return state
