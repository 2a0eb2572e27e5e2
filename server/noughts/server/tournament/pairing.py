"""Who meets whom, in each format. Entrants are given in the order of the standings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

import rustworkx

from noughts.server.tournament.entrant import Entrant

_T = TypeVar("_T")
Pair = tuple[Entrant, Entrant]
_Edge = tuple[int, int]

_ARENA_BLOCK = 16
_SWISS_BLOCK = 32


class Paired(NamedTuple):
    pairs: list[Pair]
    bye: Entrant | None = None


def round_robin(schedule: Sequence[_T], round: int) -> list[tuple[_T, _T]]:
    """Round `round`, from 1, by the circle method. In an odd field one entrant sits out."""
    circle: list[_T | None] = [*schedule, None] if len(schedule) % 2 else [*schedule]
    fixed, others = circle[0], circle[1:]
    circle = [fixed, *others[round - 1 :], *others[: round - 1]]
    across = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
    return [(one, other) for one, other in across if one is not None and other is not None]


def arena(free: Sequence[Entrant], may_repeat: Callable[[Entrant], bool]) -> list[Pair]:
    """Pair neighbours in the standings, but not with their last opponent unless both `may_repeat`.

    If one must be left over, it is whoever has waited least.
    """
    pairs = []
    for block in _blocks(free, _ARENA_BLOCK):
        waited = {e: n for n, e in enumerate(sorted(block, key=lambda e: -e.ready_at))}
        big = len(block) ** 3
        weights = {}
        for (a, one), (b, other) in combinations(enumerate(block), 2):
            is_repeat = one.last_opponent is other or other.last_opponent is one
            if not is_repeat or (may_repeat(one) and may_repeat(other)):
                wait = waited[one] + waited[other] - is_repeat * 2 * len(block)
                weights[a, b] = wait * big - (b - a) ** 2
        pairs += [_seat(block[a], block[b]) for a, b in _match(len(block), weights)]
    return pairs


def swiss(active: Sequence[Entrant], rounds_left: int) -> Paired | None:
    """Pair those nearest in points who have not met; `None` if not everyone can be paired.

    Matching takes cubic time, so a large field is matched in blocks of neighbours. In a block
    where everyone has at least half of it still to meet, all can be paired (Dirac's theorem).
    """
    if len(active) < 2:
        return None
    size = max(_SWISS_BLOCK, 2 * max(len(entrant.against) for entrant in active) + 2)
    if len(active) < 2 * size:
        return _swiss_block(active, look_ahead=rounds_left > 1)
    bye = min(reversed(active), key=lambda entrant: entrant.byes) if len(active) % 2 else None
    blocks = _blocks([entrant for entrant in active if entrant is not bye], size)
    paired = [_swiss_block(block, look_ahead=False) for block in blocks]
    return Paired([pair for each in paired if each for pair in each.pairs], bye)


def _swiss_block(block: Sequence[Entrant], look_ahead: bool) -> Paired | None:
    count = len(block)
    vertices, big = count + count % 2, count**3  # In an odd block, the last vertex is the bye.
    weights = {
        (a, b): -(round(2 * (one.points - other.points)) ** 2) * big - (b - a) ** 2
        for (a, one), (b, other) in combinations(enumerate(block), 2)
        if other not in one.against
    }
    if count % 2:
        fewest, lowest = min(e.byes for e in block), min(e.points for e in block)
        for a, entrant in enumerate(block):
            if entrant.byes == fewest:
                weights[a, count] = -(round(2 * (entrant.points - lowest) + 1) ** 2) * 4 * big + a
    edges = _match(vertices, weights)
    if 2 * len(edges) < vertices:
        return None
    if look_ahead and any(2 * len(entrant.against) + 4 > count for entrant in block):
        edges = _leaving_another_round(vertices, weights, edges)
    pairs = [(block[a], block[b]) for a, b in edges if b < count]
    return Paired(pairs, next((block[a] for a, b in edges if b == count), None))


def _leaving_another_round(count: int, weights: dict[_Edge, int], best: list[_Edge]) -> list[_Edge]:
    """`best`, or a matching near it, after which everyone can be paired once more.

    Late in a small Swiss, the best pairings can leave two odd groups who have all met each other.
    """

    def without(edges: Sequence[_Edge]) -> list[_Edge]:
        return _match(count, {edge: weights[edge] for edge in weights.keys() - edges})

    for banned in ([], *([edge] for edge in reversed(best))):
        edges = without(banned) if banned else best
        if 2 * len(edges) == count == 2 * len(without(edges)):
            return edges
    return best


def _match(count: int, weights: dict[_Edge, int]) -> list[_Edge]:
    """As many pairs as there can be, and among such matchings the heaviest."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * count)
    floor = min(weights.values(), default=0) - 1
    graph.add_edges_from([(a, b, weight - floor) for (a, b), weight in weights.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in found)


def _blocks(entrants: Sequence[Entrant], size: int) -> Iterator[Sequence[Entrant]]:
    """Runs of an even `size`. The last takes the rest, and so may be up to twice as long."""
    count = max(1, len(entrants) // size)
    for index in range(count):
        yield entrants[index * size : None if index == count - 1 else (index + 1) * size]


def _seat(one: Entrant, other: Entrant) -> Pair:
    """The first seat goes to whoever has had it less, or else did not have it last."""
    is_due = (one.lead, -one.last_seat) <= (other.lead, -other.last_seat)
    return (one, other) if is_due else (other, one)
