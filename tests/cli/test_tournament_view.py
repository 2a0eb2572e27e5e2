"""The table that `noughts tournament standings` prints."""

import pytest

from noughts.cli._tournament_view import show_standings
from noughts.protocol import events


@pytest.mark.parametrize(
    ("byes", "columns", "figures"),
    [(0, "Lost Tiebreak", "4 2 0 1 1.5"), (1, "Lost Byes Tiebreak", "4 2 0 1 1 1.5")],
)
def test_byes_have_a_column_when_they_explain_points(capsys, byes, columns, figures):
    terms = {"name": "Cup", "format": "swiss", "variant": "classic", "initial": 60, "increment": 2}
    state = events.Tournament.model_construct(
        **terms, minutes=None, rated=False, private=False, total=1, status="over", games=3
    )
    ada = events.Player(id="k3v9x", name="Ada", kind="human")
    score = {"points": 4, "wins": 2, "draws": 0, "losses": 1, "byes": byes, "tiebreak": 1.5}
    row = events.TournamentStanding.model_construct(
        rank=1, player=ada, state="active", namesake=1, **score
    )
    show_standings(state, [row])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[1].endswith(columns)
    assert lines[-1] == f"1 Ada guest k3v9 {figures}"
