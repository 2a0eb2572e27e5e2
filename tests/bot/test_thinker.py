"""An engine's time, and rules that differ from the server's."""

import pytest

from noughts.bot._thinker import Thinker, allowance
from noughts.plugins import Registry, VariantFailed
from noughts.protocol import events
from noughts.variants import Classic


def position(left, increment, **changes):
    board = Classic().start()
    clock = events.Clock(initial=60, increment=increment, remaining=(left, 60), running=0)
    fields = {"game": "g", "variant": "classic", "turn": 0, "history": (), "clock": clock}
    return events.Game.model_construct(
        **{"rows": board.rows, "legal": board.moves} | fields | changes
    )


@pytest.mark.parametrize(("initial", "increment"), [(60, 2), (15, 1), (60, 0), (2, 0.5)])
def test_an_engine_that_takes_all_it_is_given_keeps_its_flag_up(initial, increment):
    left, lag = initial, 0.05
    for empty in range(225, 0, -2):
        left -= allowance(position(left, increment, rows=("." * empty,)), most=100) + lag
        assert left > 0
        left += increment


def test_a_game_that_may_last_to_its_move_limit_keeps_its_flag_up_with_one_increment_a_turn():
    left, movers = 60, []
    while len(movers) < 300:
        for _ in range(2):
            state = position(left, 2, rows=("...",), movers=tuple(movers), history=tuple(movers))
            left -= allowance(state, most=100, limit=300) + 0.05
            movers.append(0)
            assert left > 0
        left, movers = left + 2, [*movers, 1, 1]


def test_a_first_move_is_made_before_it_is_due():
    clock = events.Clock(initial=600, increment=5, remaining=(600, 600), running=0, first_move=20)
    assert 0 < allowance(position(600, 5, clock=clock), most=100) < 19


async def test_an_engine_has_its_full_time_unless_the_clock_is_low(engines):
    registry, [name] = Registry.for_command([f"{engines}:first"])
    async with Thinker(registry, registry.engine(name), seconds=20, memory_mb=1024) as thinker:
        for left in (600, 51):
            assert (await thinker.answer(position(left, 0))).move == (0, 0, "X")
        with pytest.raises(VariantFailed, match="'classic' here is not the server's"):
            await thinker.answer(position(60, 0, legal=()))
    given = engines.with_name("thoughts").read_text().split()
    assert list(map(float, given)) == [20, pytest.approx(9.9)]
