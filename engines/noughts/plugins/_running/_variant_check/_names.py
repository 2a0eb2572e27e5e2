"""Finding what an author meant as a hook or a setting, and Noughts would never look at."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from noughts.plugins._running._variant_check._uses import unused
from noughts.rules import Variant
from noughts.rules._progress import only_fills

_HOOKS = {
    "start": "start(self)",
    "moves": "moves(self, board)",
    "play": "play(self, board, move)",
    "outcome": "outcome(self, board)",
    "regions": "regions(self, board)",
    "faint": "faint(self, board)",
    "lines": "lines(self, board)",
}
_SETTINGS = ("width", "height", "run", "falls", "uses_last", "max_moves", "title")

# What other libraries call them, in lower case and with no underscores.
_OTHER_HOOKS = {
    "start": r"(get)?(initial|start|starting|new|empty)(board|state|position)?|setup|init|reset",
    "moves": r"(get|list|generate)?(legal|valid|available|possible|allowed)?(moves|actions)|legal"
    r"|is(legal|valid)(move)?",
    "play": r"(apply|make|do|play|after|on)(move|action)|apply|place|push|step|next(board|state)",
    "outcome": r"(get|check|is|has)?(game)?(winner|wins?|won|result|outcome|over|terminal|draw"
    r"|finished|end|ended|done)",
    "faint": r"fade|faded|fading|dim|ghosts?|faint(cells|marks)",
}
_SIZE = r"(board|grid)?(size|side|shape|dims?|dimensions?)|n"
_OTHER_SETTINGS = {
    "width": rf"{_SIZE}|w|(n|num|board)?(cols|columns|width)",
    "height": rf"{_SIZE}|h|(n|num|board)?(rows|height)",
    "run": r"k|connect|streak|n?ina?row|towin|(win|line|run)?len(gth)?",
    "falls": r"gravity|drops?|falling",
    "max_moves": r"(move|turn)limit|max(turns|plies|length)",
}


class Names(NamedTuple):
    plays_as: str | None
    """If it overrides nothing, the class whose rules it has."""
    strays: list[str]
    """A sentence for each name that is probably a mistake."""


def review_names(variant: Variant) -> Names:
    """A name counts only if nothing in the plugin uses it, so helpers may be called anything."""
    ours = [cls for cls in type(variant).__mro__ if cls.__module__.startswith("noughts.")]
    theirs = [cls for cls in type(variant).__mro__[:-1] if cls not in ours]
    own = {name: value for c in (*theirs[::-1], variant) for name, value in vars(c).items()}
    ignored = _ignored(variant)
    overridden = {*_HOOKS, *_SETTINGS}.intersection(own) - ignored
    others = [n for n in own if not n.startswith("_") and n not in overridden]
    bases = [cls for cls in ours if not any(cls in other.__mro__[1:] for other in ours)]
    is_idle = bool(theirs) and len(bases) == 1 and overridden <= {"title"}
    strays = []
    for name in unused(others, theirs):
        is_method = callable(own[name]) or isinstance(own[name], classmethod)
        label = f"{name}()" if is_method else name
        if name in ignored and name in _HOOKS:
            strays.append(f"Its {label} is never called, as that hook must be {_HOOKS[name]}.")
        elif name in ignored:
            strays.append(f"Its {name} has no effect, as it does not override {_HOOKS['play']}.")
        elif nearest := [n for n in _nearest(name, is_method) if n not in overridden]:
            meant = " and ".join(_HOOKS.get(n, n) for n in nearest)
            strays.append(f"Nothing uses its {label}. Did you mean {meant}?")
        elif is_idle and not isinstance(own[name], str):
            kind, known = ("hooks", tuple(_HOOKS)) if is_method else ("settings", _SETTINGS)
            strays.append(f"Nothing uses its {label}. The {kind} are {', '.join(known)}.")
    base = "classic" if bases == [Variant] else bases[0].__name__
    return Names(base if is_idle else None, strays)


def _ignored(variant: Variant) -> set[str]:
    """The names that mean nothing to Noughts in this variant, even if it has them."""
    names = {"play", "max_moves"} if only_fills(variant) else set()
    return names if variant._overrides_faint else names | {"faint"}


def _nearest(name: str, is_method: bool) -> list[str]:
    plain = name.lower().replace("_", "")
    known, others = (_HOOKS, _OTHER_HOOKS) if is_method else (_SETTINGS, _OTHER_SETTINGS)
    synonyms = [ours for ours, pattern in others.items() if re.fullmatch(pattern, plain)]
    return synonyms or get_close_matches(plain, known, n=1, cutoff=0.75)
