"""The rows of a tournament's standings, and its podium."""

from collections.abc import Sequence

from rich.text import Text

from noughts.protocol import events
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._tournament_words import entrant_name, ordinal, points, score

_RECENT = 6
_OTHER_COLUMNS = 27
_RESULT_INKS = {"W": palette.GOOD, "L": palette.BAD}
_STEPS = {1: (3, palette.STRIKE), 2: (2, palette.MUTED)}
"""The height and the colour of a step, by rank."""
_LOWEST_STEP = 1, palette.colour("O")
_WIDEST_STEP = 26


def heading(width: int) -> Text:
    name = panel.cell(Text("Entrant"), width - _OTHER_COLUMNS)
    return Text(f"{'#':>4} {name.plain} {'Pts':>5} Latest", palette.FAINT)


def row(standing: events.TournamentStanding, width: int, status: str, *, is_own: bool) -> Text:
    over, rank = status == "over", "" if status == "waiting" else standing.rank
    room, kind = width - _OTHER_COLUMNS, standing.player.kind
    is_active = standing.state == "active" or over
    ink = f"bold {palette.ACCENT}" if is_own else "" if is_active else palette.FAINT
    tag = "you" if is_own else {"human": "", "engine": "computer"}.get(kind, kind)
    recent = (Text(r, _RESULT_INKS.get(r, palette.MUTED)) for r in standing.recent[-_RECENT:])
    return Text(" ").join(
        (
            panel.muted(f"{rank:>4}"),
            panel.cell(_name(standing, ink, tag, room), room),
            Text(f"{score(standing.points):>5}", "bold"),
            panel.cell(Text().join(recent), _RECENT),
            _doing(standing, over),
        )
    )


def podium(best: Sequence[events.TournamentStanding], width: int) -> Text:
    """The winner is in the middle. Entrants who share a rank stand equally high."""
    ordered = [*best[1:2], *best[:1], *best[2:3]]
    room = min(_WIDEST_STEP, width // 3 - 1)
    columns = [_step(standing, room) for standing in ordered]
    margin = Text(" " * max(0, (width - len(columns) * (room + 1)) // 2))
    return Text("\n").join(margin + Text(" ").join(line) for line in zip(*columns, strict=True))


def _name(standing: events.TournamentStanding, ink: str, tag: str, room: int) -> Text:
    """A long name gives way to what tells it from its namesakes, and to `tag`."""
    name = Text(standing.player.name, ink)
    number = entrant_name(standing).removeprefix(standing.player.name)
    after = panel.muted(f"{number} {tag}".rstrip())
    name.truncate(max(1, room - after.cell_len), overflow="ellipsis")
    return Text.assemble(name, after)


def _doing(standing: events.TournamentStanding, over: bool) -> Text:
    if standing.state != "active" and not (over and standing.state == "paused"):
        return Text(standing.state, palette.FAINT)
    if over:
        return Text()
    double = Text("x2", palette.STRIKE) if standing.double else Text()
    return Text.assemble(("plays " if standing.game else "", palette.GOOD), double)


def _step(standing: events.TournamentStanding, room: int) -> list[Text]:
    height, paper = _STEPS.get(standing.rank, _LOWEST_STEP)
    block = f"bold {palette.PAPER} on {paper}"
    lines = [
        *[("", "")] * (_STEPS[1][0] - height),
        (_name(standing, "", "", room).plain, "bold"),
        (f"{ordinal(standing.rank)} · {points(standing.points)}", block),
        *[("", block)] * (height - 1),
    ]
    texts = [Text(words, style, overflow="ellipsis") for words, style in lines]
    for text in texts:
        text.align("center", room)
    return texts
