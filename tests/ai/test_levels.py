"""The levels' exact odds, from every choice that they could make."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from noughts.ai import easy, hard, medium, random, tough, trickster
from noughts.rules import Context
from noughts.variants import Classic, Misere, Notakto, Wild, WildMisere
from tests.rules.boards import drawn


class Undecided(Exception):
    pass


class Dice:
    """Rolls as scripted, and answers the final `choice` with all that there was to choose from."""

    def __init__(self, rolls):
        self.rolls = list(rolls)

    def randrange(self, sides):
        if not self.rolls:
            raise Undecided(sides)
        return self.rolls.pop(0)

    def choice(self, moves):
        return list(moves)


@cache
def chances(engine, board):
    found, scripts = Counter(), [((), Fraction(1))]
    for rolls, chance in scripts:
        try:
            moves = engine(board, Context(Dice(rolls), 0))
        except Undecided as undecided:
            (sides,) = undecided.args
            scripts += [((*rolls, roll), chance / sides) for roll in range(sides)]
        else:
            found.update(dict.fromkeys(moves, chance / len(moves)))
    return found


def odds(variant, *engines):
    """The exact chances of a win for each seat, and of a draw."""
    results, boards = Counter(), {variant.start(): Fraction(1)}
    while boards:
        before, boards = boards, Counter()
        for board, chance in before.items():
            if board.outcome:
                results[board.outcome.winner] += chance
                continue
            for move, share in chances(engines[board.turn], board).items():
                boards[board.play(move)] += chance * share
    return results[0], results[1], results[None]


def cells(engine, board):
    return {move[:2] for move in chances(engine, board)}


@pytest.mark.parametrize(
    ("x", "o", "expected"),
    [
        (random, random, ("737/1260", "121/420", "8/63")),
        (medium, medium, (0, 0, 1)),
        (medium, hard, (0, 0, 1)),
        (hard, hard, (0, 0, 1)),
        (trickster, random, ("191/192", 0, "1/192")),
        (random, trickster, (0, "866/945", "79/945")),
    ],
)
def test_exact_odds_in_classic(x, o, expected):
    assert odds(Classic(), x, o) == tuple(map(Fraction, expected))


@pytest.mark.parametrize(
    ("x", "o", "expected"),
    [
        (easy, easy, (0.5325, 0.2734, 0.1941)),
        (medium, random, (0.9601, 0, 0.0399)),
        (random, medium, (0.0120, 0.8480, 0.1400)),
        (hard, medium, (0.1922, 0, 0.8078)),
        (hard, tough, (0.0641, 0, 0.9359)),
        (hard, random, (0.9678, 0, 0.0322)),
        (random, hard, (0, 0.7775, 0.2225)),
    ],
)
def test_odds_in_classic_to_four_places(x, o, expected):
    assert tuple(round(float(chance), 4) for chance in odds(Classic(), x, o)) == expected


# `random` has some chance of every series of replies, so odds of exactly 0 or 1 are proofs.
@pytest.mark.parametrize("engine", [hard, trickster])
@pytest.mark.parametrize("variant", [Classic(), Misere()])
def test_perfect_levels_never_lose_from_either_seat(engine, variant):
    assert odds(variant, engine, random)[1] == 0
    assert odds(variant, random, engine)[0] == 0


@pytest.mark.parametrize("engine", [hard, trickster])
@pytest.mark.parametrize("variant", [Wild(), Notakto()])
def test_perfect_levels_always_win_where_the_first_seat_can(engine, variant):
    assert odds(variant, engine, random) == (1, 0, 0)


def test_hard_never_loses_wild_misere_from_the_first_seat():
    assert odds(WildMisere(), hard, random)[1] == 0


def test_medium_never_loses_as_x():
    assert odds(Classic(), medium, random)[1] == 0


def test_medium_walks_into_the_fork_that_hard_sees():
    board = drawn(Classic(), "X../.O./..X")
    assert cells(medium, board) == {(2, 0), (0, 2)}
    assert cells(hard, board) == {(1, 0), (0, 1), (2, 1), (1, 2)}


def test_tough_sees_that_fork_two_times_in_three():
    found = chances(tough, drawn(Classic(), "X../.O./..X"))
    assert sum(chance for move, chance in found.items() if 1 in move[:2]) == Fraction(2, 3)


@pytest.mark.parametrize("variant", [Classic(), Misere()])
def test_against_hard_tough_loses_less_than_medium_but_does_lose(variant):
    def losses(level):
        return odds(variant, hard, level)[0] + odds(variant, level, hard)[1]

    assert 0 < losses(tough) < losses(medium)


def test_hard_wins_soonest_and_loses_latest():
    assert cells(hard, drawn(Classic(), "XO./.X./O..")) == {(2, 2)}
    assert cells(hard, drawn(Classic(), "XO./.X./...")) == {(2, 2)}


@pytest.mark.parametrize("engine", [easy, medium])
@pytest.mark.parametrize("variant", [Misere(), WildMisere(), Notakto()])
def test_lower_levels_avoid_a_losing_line(engine, variant):
    board = drawn(variant, "XX./.../..." if variant == Notakto() else "XX./OO./...")
    assert not any(board.play(move).outcome for move in chances(engine, board))


def test_in_wild_medium_leaves_no_win():
    board = drawn(Wild(), ".../.X./...")
    assert {move.mark for move in chances(medium, board)} == {"O"}
