"""The drawing parts that `noughts replay` uses. None of it is public."""

from noughts.terminal._palette import THEME
from noughts.terminal._picture import Picture
from noughts.terminal._scene import Moment, Scene, numbering

__all__ = ["THEME", "Moment", "Picture", "Scene", "numbering"]
