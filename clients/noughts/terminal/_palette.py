"""Every colour: the browser client's dark scheme, with greys that stay grey in 256 colours."""

from textual.theme import Theme

PAPER = "#14161b"
SURFACE = "#1e2128"
LAST = "#282c36"
RAISED = "#373c48"
RULING = "#4a5161"
FAINT = "#7a8191"
MUTED = "#a2a6b1"
INK = "#ececec"
ACCENT = "#8fb0ff"
OPEN = "#212b45"
STRIKE = "#ffd84a"
GOOD = "#6fd69b"
BAD = "#ff938a"
HINTED = "#1f4a35"
MISTAKEN = "#6b2a2e"

_MARKS = {"X": "#86a9ff", "O": "#ff8d73"}
_GHOSTS = {"X": "#5a6c9c", "O": "#96655f"}
_FAINT_MARKS = {"X": "#7089c8", "O": "#c87a69"}
STRONG = {*_MARKS.values(), PAPER, GOOD}
"""The colours of marks on the board, which are set in bold."""

THEME = Theme(
    name="noughts",
    primary=ACCENT,
    accent=ACCENT,
    foreground=INK,
    background=PAPER,
    surface=SURFACE,
    panel=RAISED,
    success=GOOD,
    warning=STRIKE,
    error=BAD,
    variables={"muted": MUTED, "ruling": RULING},
)


def colour(mark: str | None) -> str:
    return _MARKS.get(mark or "", INK)


def faint(mark: str) -> str:
    return _FAINT_MARKS.get(mark, MUTED)


def ghost(mark: str) -> str:
    """The colour of a mark that is only being considered."""
    return _GHOSTS.get(mark, FAINT)
