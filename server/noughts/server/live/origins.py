"""The id and the date of a new game, which `game/` may not make up for itself."""

import time

from noughts.server.codes import new_code
from noughts.server.game.starts import Origin


def new_origin() -> Origin:
    return Origin(new_code(), int(time.time()))
