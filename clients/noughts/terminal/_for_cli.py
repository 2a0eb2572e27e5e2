"""The drawing parts that `noughts replay` uses. None of it is public."""

from noughts.terminal._drawing import Scene, numbering
from noughts.terminal._palette import THEME
from noughts.terminal._picture import Picture

__all__ = ["THEME", "Picture", "Scene", "numbering"]
