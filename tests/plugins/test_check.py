import pytest

from noughts.ai import medium
from noughts.plugins import PluginError, Registry, check
from tests.rules.boards import context

BUILT_IN = Registry.load()


@pytest.mark.parametrize("name", BUILT_IN.variants)
def test_every_built_in_variant_conforms(name):
    report = check(name, positions=500)
    assert report.ok, str(report)


@pytest.mark.parametrize("name", BUILT_IN.engines)
def test_every_built_in_engine_conforms_on_every_variant(name):
    # The levels that use all their time get little. With the grace it is still ample.
    report = check(name, seconds=0.02, positions=8)
    assert report.ok, str(report)
    assert [trial.variant for trial in report.trials] == list(BUILT_IN.variants)


def test_the_shortest_game_against_medium_is_a_fork_that_it_really_walks_into():
    (trial,) = check("medium", variants=["classic"], positions=1000).trials
    seat, boards, losing_move = trial.defeat
    assert (seat, len(boards), losing_move, boards[-1].outcome.winner) == (1, 7, 3, 0)
    for before, after in zip(boards[::2], boards[1::2], strict=False):
        assert after.last in {medium(before, context(seed)) for seed in range(30)}
    assert 0.9 < trial.perfect / trial.asked < 1


def test_hard_is_perfect_and_a_seat_that_starts_out_lost_is_not_held_against_it():
    (trial,) = check("hard", variants=["notakto"]).trials
    assert trial.perfect == trial.asked > 0
    assert trial.defeat is None


def test_an_illegal_move_is_reported_with_its_board(write):
    file = write("def centre(board, ctx): return Move(1, 1, 'XO'[board.turn])")
    report = check(f"{file}:centre", variants=["classic"])
    (fault,) = report.faults
    assert not report.ok and "already taken" in fault.message
    assert fault.rows[1][1] != "."


def test_a_late_move_is_a_fault(write):
    file = write("import time\ndef slow(board, ctx): time.sleep(1000)")
    assert "did not answer" in str(check(f"{file}:slow", variants=["classic"], seconds=0.01))


@pytest.mark.parametrize(
    ("hook", "cause"),
    [
        ("moves = lambda s, b: [Move(0, 0, 'X')]", "a game might never end"),
        ("moves = lambda s, b: [Move(3, 0, 'X')]", "off the board"),
        ("moves = lambda s, b: [(0, 0, 'X')]", "not a Move"),
        ("moves = lambda s, b: None", "must return a list of Move"),
        ("moves = lambda s, b: [Move(0, 0, 'XX')]", "one character"),
        ("moves = lambda s, b: Variant.moves(s, b) * 2", "same move twice"),
        ("moves = lambda s, b: sorted(Variant.moves(s, b), key=lambda _: random())", "different"),
        ("outcome = lambda s, b: Outcome('X') if b.last else None", "must be a seat"),
        ("outcome = lambda s, b: b.last and b.rows[5]", r"IndexError"),
        ("regions = lambda s, b: [Region(2, 2, 2, 2)]", "not a part of the board"),
        ("start = lambda s: Board(s, ['..', '..'])", "3 rows of 3"),
        ("falls = True", "two empty cells in one column"),
        (
            "moves = lambda s, b: Variant.moves(s, b)[b.last.x if b.last else 0 :]",
            "must set uses_last",
        ),
    ],
)
def test_a_faulty_variant_is_caught(write, hook, cause):
    file = write(f"from random import random\nclass Faulty(Variant):\n    {hook}")
    report = check(f"{file}:Faulty", positions=200)
    assert not report.ok and cause in str(report)


def test_an_engine_is_not_tried_on_a_variant_that_it_disowns(write):
    code = "fussy = engine(variants='classic')(lambda board, ctx: board.moves[0])"
    with pytest.raises(PluginError, match="does not play gomoku"):
        check(f"{write(code)}:fussy", variants=["gomoku"])
