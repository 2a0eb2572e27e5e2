"""The sections in which contenders take turns. Each yields the lines of a Markdown table."""

from collections.abc import Iterable, Iterator

from loadtest.bench.contenders import BOARDGAME_IO, COLYSEUS, STORING_COLYSEUS
from loadtest.bench.plan import GAMES, WORKLOADS, Plan
from loadtest.bench.runs import PARTS, drive, median, microseconds, ratio, take_turns

_PEERS = (COLYSEUS, STORING_COLYSEUS, BOARDGAME_IO)
_BESIDE = {"friends": ("rated", "friends"), "fanout": ("fanout",), "memory": ("memory",)}
"""For each workload that the peers run, those of Noughts that are set beside it."""
WITH_PEERS = [name for names in _BESIDE.values() for name in names]


def games(plan: Plan) -> Iterator[str]:
    """Each kind of game. Beside an earlier commit, also fan-out and memory."""
    earlier = plan.earlier
    contenders = [plan.noughts, *([earlier] if earlier else [])]
    titles = [contender.title for contender in contenders]
    ratios = [" ÷ ".join(titles)] if earlier else []
    yield from _head([*titles, *ratios, f"Noughts, µs in {' + '.join(PARTS.values())}"])
    across = []
    for name in plan.only or (WORKLOADS if earlier else GAMES):
        title, figure, form = WORKLOADS[name]
        entries = [(contender, name) for contender in contenders]
        runs = list(take_turns(entries, plan.rounds, seconds=plan.seconds).values())
        cells = [format(median(found, figure), form) for found in runs]
        cells += [ratio(runs[0], found, figure) for found in runs[1:]]
        parts = [part for part in PARTS if part in runs[0][0]]
        split = " + ".join(f"{microseconds(runs[0], part):.0f}" for part in parts)
        yield _row([title, *cells, split])
        if "across" in runs[0][0]:
            across = [f"{median(found, 'across'):.0%}" for found in runs]
    if across:
        title = "On two servers: games whose players were on different ones"
        yield _row([title, *across, *("" for _ in ratios), ""])


def peers(plan: Plan) -> Iterator[str]:
    """Noughts beside other servers. They have one kind of game, which fills both rows of moves."""
    titles = [peer.title for peer in _PEERS]
    yield from _head(["Noughts", *titles, *(f"Noughts ÷ {title}" for title in titles)])
    for workload, names in _BESIDE.items():
        ours = [(plan.noughts, name) for name in names if plan.picks(name)]
        if not ours:
            continue
        theirs = [(peer, workload) for peer in _PEERS]
        # Each of ours runs next to a Colyseus, the closest comparison.
        entries = [ours[0], *theirs[:2], *ours[1:], *theirs[2:]]
        runs = take_turns(entries, plan.rounds, seconds=plan.seconds)
        for entry in ours:
            title, figure, form = WORKLOADS[entry[1]]
            cells = [format(median(runs[each], figure), form) for each in (entry, *theirs)]
            ratios = [ratio(runs[entry], runs[each], figure) for each in theirs]
            yield _row([title, *cells, *ratios])
    if not plan.only:
        crashes = [drive(contender, "crash") for contender in (plan.noughts, *_PEERS)]
        answers = ["yes" if crash["continued"] else "no" for crash in crashes]
        yield _row(["A game continues after `kill -9`", *answers, *("" for _ in _PEERS)])


def _head(titles: list[str]) -> Iterator[str]:
    yield _row(["", *titles])
    yield f"|---|{'---:|' * len(titles)}"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
