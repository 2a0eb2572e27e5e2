"""The sections in which contenders take turns. Each yields the lines of a Markdown table."""

from collections.abc import Iterable, Iterator

from loadtest.bench.contenders import Contender
from loadtest.bench.plan import WORKLOADS, Plan
from loadtest.bench.runs import PARTS, Entry, Run, drive, median, microseconds, ratio, take_turns


class Comparisons:
    """The two tables share their runs, so a workload has the same figure in both."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._builds = [plan.noughts, *([plan.baseline] if plan.baseline else [])]
        self._done: dict[Entry, list[Run]] = {}

    def games(self) -> Iterator[str]:
        """Each workload, beside the baseline if there is one."""
        titles = [build.title for build in self._builds]
        ratios = [" ÷ ".join(titles)] if self._plan.baseline else []
        yield from _head([*titles, *ratios, f"{titles[0]}: µs in {' + '.join(PARTS.values())}"])
        for name in self._plan.workloads:
            runs = [self._runs(build, name) for build in self._builds]
            parts = [part for part in PARTS if part in runs[0][0]]
            split = " + ".join(f"{microseconds(runs[0], part):.0f}" for part in parts)
            yield _row([*_compare(name, runs), split])

    def peers(self) -> Iterator[str]:
        """Noughts beside other servers. Their one kind of game fills both rows of moves."""
        noughts, peers = self._plan.noughts, self._plan.peers
        titles = [peer.title for peer in peers]
        yield from _head([noughts.title, *titles, *(f"÷ {title}" for title in titles)])
        for name in self._plan.workloads:
            if beside := WORKLOADS[name].beside:
                theirs = [self._runs(peer, beside) for peer in peers]
                yield _row(_compare(name, [self._runs(noughts, name), *theirs]))
        if self._plan.workloads == tuple(WORKLOADS):
            crashes = [drive(contender, "crash") for contender in (noughts, *peers)]
            answers = ["yes" if crash["continued"] else "no" for crash in crashes]
            yield _row(["A game continues after `kill -9`", *answers, *("" for _ in peers)])

    def _runs(self, contender: Contender, name: str) -> list[Run]:
        """The runs of a workload, made in turns with all that it will be compared with."""
        if (contender, name) not in self._done:
            plan, beside = self._plan, WORKLOADS[name].beside
            names, theirs = [name], []
            if beside and plan.peers:
                names = [each for each in plan.workloads if WORKLOADS[each].beside == beside]
                theirs = [(peer, beside) for peer in plan.peers]
            ours = [(build, each) for each in names for build in self._builds]
            rounds = plan.rounds if WORKLOADS[name].noisy else 1
            self._done |= take_turns([*ours, *theirs], rounds, seconds=plan.seconds)
        return self._done[contender, name]


def _compare(name: str, runs: list[list[Run]]) -> list[str]:
    """A workload's title, each contender's median, and the first one's ratio to each other."""
    workload = WORKLOADS[name]
    medians = [format(median(each, workload.figure), workload.form) for each in runs]
    ratios = [ratio(runs[0], other, workload.figure) for other in runs[1:]]
    return [workload.title, *medians, *ratios]


def _head(titles: list[str]) -> Iterator[str]:
    yield _row(["", *titles])
    yield f"|---|{'---:|' * len(titles)}"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
