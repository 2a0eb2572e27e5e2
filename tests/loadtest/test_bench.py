"""The benchmark's choice of runs and its arithmetic, with a stand-in for the driver."""

import pytest

from loadtest.bench import comparisons, runs
from loadtest.bench.arguments import SECTIONS, parse
from loadtest.bench.comparisons import Comparisons
from loadtest.bench.contenders import PEERS, Contender
from loadtest.bench.plan import WORKLOADS, Plan

NEW, OLD = Contender("New", "noughts", ("new",)), Contender("Old", "noughts", ("old",))
COLYSEUS, STORING, _ = PEERS


@pytest.fixture
def driven(monkeypatch):
    """Lists the runs that are asked for, and gives each contender's figures in turn."""
    figures = {NEW: [300, 100, 200] * 9, OLD: [100, 200, 160] * 9, COLYSEUS: [400] * 9}
    asked = []

    def drive(contender, workload, **options):
        asked.append((contender.title, workload))
        if workload == "memory":
            return {"kib_per_connection": figures[contender].pop(0)}
        cpu = {"server_cpu": 0.06, "redis_cpu": 0.03, "workers_cpu": 0.01}
        return {"per_cpu_s": figures[contender].pop(0), "count": 1000, **cpu}

    monkeypatch.setattr(runs, "drive", drive)
    monkeypatch.setattr(comparisons, "drive", drive)
    return asked


def test_builds_take_turns_and_are_compared_round_by_round(driven):
    *_, row = Comparisons(Plan(NEW, OLD, (), ("rated",), rounds=3, seconds=1)).games()
    assert [title for title, _ in driven] == ["New", "Old", "Old", "New", "New", "Old"]
    assert row.endswith("| 200 | 160 | 1.23 (0.50 to 3.00) | 60 + 30 + 10 |")


def test_both_tables_come_from_the_same_runs(driven):
    both = Comparisons(Plan(NEW, OLD, (COLYSEUS,), ("rated", "memory"), rounds=3, seconds=1))
    list(both.games())
    before = list(driven)
    _, _, rated, memory = both.peers()
    assert driven == before
    assert driven[:3] == [("New", "rated"), ("Old", "rated"), ("Colyseus", "friends")]
    assert rated.endswith("| 200 | 400 | 0.45 (0.25 to 0.75) |")
    assert memory.endswith("| 300.0 | 400.0 | 0.75 |")


@pytest.mark.parametrize(
    ("words", "sections", "workloads", "peers"),
    [
        ("", SECTIONS, WORKLOADS, PEERS),
        ("peers --rounds 7 --seconds 5", ["peers"], WORKLOADS, PEERS),
        ("games --against HEAD", ["games"], WORKLOADS, ()),
        ("--against HEAD --only friends,rated", ["games"], ["rated", "friends"], ()),
        ("--only friends --only colyseus-storing", ["games", "peers"], ["friends"], (STORING,)),
    ],
)
def test_the_arguments_pick_what_runs(words, sections, workloads, peers):
    picked = parse(words.split())
    assert picked.sections == list(sections)
    assert (picked.workloads, picked.peers) == (tuple(workloads), peers)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("speed", "no section speed"),
        ("--only chess", "no workload or peer chess"),
        ("latency --only rated", "--only applies"),
        ("games --only colyseus", "runs in the section peers"),
        ("peers --only gomoku", "no workload like gomoku"),
        ("peers --against HEAD", "apply to the section games"),
        ("--against HEAD --against-python python3", "not allowed with"),
        ("--rounds 0", "at least 1"),
        ("games --entrants 100", "applies to the section tournaments"),
        ("tournaments --entrants 5000", "from 40 to 1000"),
    ],
)
def test_arguments_that_would_be_ignored_are_refused(words, complaint, capsys):
    with pytest.raises(SystemExit):
        parse(words.split())
    assert complaint in capsys.readouterr().err
