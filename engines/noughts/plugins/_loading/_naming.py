"""What to call a plugin that is not installed."""

from collections.abc import Mapping, Sequence
from itertools import count

from noughts.plugins import _names
from noughts.plugins._loading._specs import Spec


def name_and_label(spec: Spec, others: Sequence[Spec], taken: Mapping[str, str]) -> tuple[str, str]:
    """Its own name, with as much of its path as sets it apart: `old-play`. Failing that, a number.

    `taken` has the names that are in use, each with its label.
    """
    options = f":{_names.printable(spec.options)}" if spec.options else ""
    rivals = [other for other in others if other.parts != spec.parts]
    # Programs that differ only in their arguments have the same path.
    has_twin = any(other.parts == spec.parts and other.text != spec.text for other in others)

    def sets_apart(depth: int) -> bool:
        own = _spelt(spec, depth)
        if _names.loose(own) in (_names.loose(_spelt(other, depth)) for other in rivals):
            return False
        return has_twin or _names.safe(own + options) not in taken

    base = _spelt(spec, next(filter(sets_apart, (1, 2, 3)), 1))
    numbered = (f"{base}-{n}{options}" if n > 1 else base + options for n in count(1))
    free = next(label for label in numbered if _names.safe(label) not in taken)
    # `Jose` and `José` have one name, but need no number to be told apart by eye.
    return _names.safe(free), free if base + options in taken.values() else base + options


def _spelt(spec: Spec, depth: int) -> str:
    text = _names.printable("-".join(spec.parts[-depth:])).replace(":", " ")
    return (spec.source.code and spec.source.attribute and _names.slug(text)) or text
