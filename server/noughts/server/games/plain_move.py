"""The usual `move` command, in a form that is read in a fifth of the time."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from noughts.protocol import commands


class PlainMove(Struct, forbid_unknown_fields=True, gc=False):
    """Whatever is one of these is also a valid `commands.Move`. The rest is parsed in full."""

    type: Literal["move"]
    game: Annotated[str, Meta(min_length=1, max_length=64)]
    seq: int
    x: int
    y: int
    mark: Annotated[str, Meta(min_length=1, max_length=1)] | None = None
    id: Annotated[int, Meta(gt=-(2**53), lt=2**53)] | None = None

    def in_full(self) -> commands.Move:
        return commands.Move(**asdict(self))
