"""What people type after `--starts`, and paste as a tournament."""

from datetime import UTC, datetime

import pytest

from noughts.cli._mistake import Mistake
from noughts.cli._pasted import Pasted, choose_venue
from noughts.cli._start_time import read_start

NOW = datetime(2030, 5, 17, 11, 0)


@pytest.mark.parametrize(
    ("forms", "start"),
    [
        (("14:30", " 14.30 ", "14h30", "2:30 PM", "at 2.30 p.m."), NOW.replace(hour=14, minute=30)),
        (("12pm", "in 1 hour", "+60m", "2030-05-17 12:00"), NOW.replace(hour=12)),
        (("Tomorrow 0:00", "tomorrow at 12am"), datetime(2030, 5, 18)),
        (("2030-06-01t09:00z", "2030-06-01T11:00:00+02:00"), datetime(2030, 6, 1, 9, tzinfo=UTC)),
    ],
)
def test_a_start_is_read_as_it_is_typed(forms, start):
    assert {read_start(form, NOW) for form in forms} == {start.timestamp()}


@pytest.mark.parametrize("typed", ["", "5", "25:00", "13pm", "2030-06-01", "soon", "9" * 999])
def test_an_unclear_start_is_refused(typed):
    with pytest.raises(Mistake, match="cannot be"):
        read_start(typed, NOW)


def test_a_time_that_has_passed_is_not_taken_for_tomorrow():
    with pytest.raises(Mistake, match=r"has passed.*tomorrow"):
        read_start("10:59", NOW)


def test_a_link_names_the_server_unless_the_flag_does(monkeypatch):
    monkeypatch.setenv("NOUGHTS_SERVER", "usual.invalid")
    pasted = Pasted.read("Go to <Class.invalid:81/Tournament/7D2H-Q4W1/projector>!")
    assert (pasted.code, pasted.is_tournament) == ("7D2H-Q4W1", True)
    assert choose_venue(None, pasted.venue).site == "http://class.invalid:81"
    assert choose_venue("given.invalid", pasted.venue).site == "http://given.invalid"
    assert choose_venue(None, Pasted.read("7d2h q4w1").venue).site == "http://usual.invalid"
    with pytest.raises(Mistake, match="no invite"):
        Pasted.read("http://class.invalid:81/")
