"""A move in words: where it was made, and what it did to the marks on the board."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from noughts.protocol import events, replies
from noughts.rules import Cell, Move
from noughts.terminal._targets import lifted
from noughts.terminal._words import Telling, count, own_mark

_MOST_NAMED = 3
_PLACES = (
    ("top left", "top middle", "top right"),
    ("middle left", "centre", "middle right"),
    ("bottom left", "bottom middle", "bottom right"),
)


def _has_named_cells(variant: replies.VariantInfo) -> bool:
    return variant.width == variant.height == len(_PLACES)


def cell_name(variant: replies.VariantInfo, cell: Cell) -> str:
    x, y = cell
    return _PLACES[y][x] if _has_named_cells(variant) else f"row {y + 1}, column {x + 1}"


def cell_names(variant: replies.VariantInfo, cells: Iterable[Cell]) -> str:
    """In reading order."""
    names = (cell_name(variant, cell) for cell in sorted(set(cells), key=lambda cell: cell[::-1]))
    return (", " if _has_named_cells(variant) else "; ").join(names)


def placing(variant: replies.VariantInfo, move: Move, *, with_mark: bool = True) -> str:
    """Such as `X at centre`, or `X in column 4` where marks fall."""
    place = f"column {move.x + 1}" if variant.falls else cell_name(variant, move[:2])
    return f"{move.mark} {'in' if variant.falls else 'at'} {place}" if with_mark else place


def standing_mark(variant: replies.VariantInfo, rows: Sequence[str], cell: Cell) -> str:
    """Such as `the X at centre`."""
    return f"the {rows[cell[1]][cell[0]]} at {cell_name(variant, cell)}"


def describe(telling: Telling, seat: int, move: Move, effect: events.Effect | None) -> str:
    """What a seat did. Several marks that went or came are only counted."""
    variant, who = telling.variant, telling.who(seat)
    here, action = cell_name(variant, move[:2]), effect.action if effect else "place"
    if action == "lift":
        deed = f"lifted the {move.mark} at {here}"
    elif action == "slide" and effect and effect.origin:
        deed = f"slid the {move.mark} from {cell_name(variant, effect.origin)} to {here}"
    elif action == "place":
        deed = f"played {placing(variant, move, with_mark=not own_mark(variant, seat))}"
    else:
        deed = f"chose {here}"
    return " ".join([f"{who} {deed}.", *(_changes(variant, move, effect) if effect else ())])


def _changes(variant: replies.VariantInfo, move: Move, effect: events.Effect) -> Iterable[str]:
    old = {gone[:2]: gone.mark for gone in effect.removed}
    new = {come[:2]: come.mark for come in effect.added}
    if effect.action != "choose" and move[:2] in old:
        new[move[:2]] = move.mark

    def change(cell: Cell) -> tuple[str, str]:
        return old.get(cell, ""), new.get(cell, "")

    for (was, now), group in groupby(sorted(old | new, key=change), key=change):
        cells, mark = list(group), was or now
        verb = f"became {now}" if was and now else "vanished" if was else "appeared"
        if len(cells) == 1:
            yield f"{'The' if was else 'A new'} {mark} at {cell_name(variant, cells[0])} {verb}."
        else:
            yield f"{count(len(cells), f'{mark} mark')} {verb}."


def last_change(telling: Telling) -> str:
    """What the last move did if it did more than fill a cell, and which marks are now faint."""
    game, said = telling.game, []
    if game.effect and game.history:
        said.append(describe(telling, game.mover(-1), game.history[-1], game.effect))
    held = lifted(game)
    if faint := [cell for cell in game.faint if not held or cell != held[:2]]:
        places = cell_names(telling.variant, faint)
        said.append(f"Faint: {places if len(faint) <= _MOST_NAMED else count(len(faint), 'mark')}.")
    return " ".join(said)
