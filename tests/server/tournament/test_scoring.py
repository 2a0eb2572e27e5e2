"""Points, ties, and what a log's late or repeated entries do."""

import pytest

from noughts.server.tournament import entries, views
from tests.support.tournaments import Contest


@pytest.mark.parametrize(
    ("results", "points"),
    [("W", 2), ("D", 1), ("WWD", 6), ("WWWW", 12), ("WWLW", 6), ("WWDW", 8), ("WDWW", 7)],
)
def test_in_an_arena_games_count_double_after_two_wins(results, points):
    contest = Contest("arena", "ab")
    for letter in results:
        contest.play("a", "b", {"W": 0, "L": 1, "D": None}[letter])
    assert (contest["a"].points, contest["a"].recent) == (points, results)


def test_ties_go_by_sonneborn_berger_and_those_still_level_share_a_rank():
    contest = Contest("swiss", "abcdef")
    for first, second, winner in [("a", "d", 0), ("b", "c", 0), ("c", "d", None), ("e", "f", None)]:
        contest.play(first, second, winner)
    contest.play("c", "f", 0)
    # a 1, b 1, c 1.5, d 0.5, e 0.5, f 0.5
    tiebreaks = {row.entrant.id: row.tiebreak for row in contest.state.standings.rows}
    assert tiebreaks == {"a": 0.5, "b": 1.5, "c": 0.75, "d": 0.75, "e": 0.25, "f": 0.25}
    assert contest.ranking == [(1, "c"), (2, "b"), (3, "a"), (4, "d"), (5, "e"), (5, "f")]


def test_a_bye_is_a_won_pairing_and_goes_to_the_lowest():
    contest = Contest("swiss", "abc", rounds=2)
    contest.settle()
    assert (contest["c"].points, contest["c"].byes, contest["c"].wins) == (2, 1, 0)
    for winner in (0, 1):
        contest.finish_all(winner)
        contest.settle()
    assert contest.rounds[1].bye == "b"


def test_a_result_counts_once_and_not_after_the_end():
    contest = Contest("arena", "abcd", minutes=1)
    game, late = contest.begin("a", "b"), contest.begin("c", "d")
    contest.finish(game, 0)
    contest.finish(game, 1)
    contest.now += 60_001
    contest.finish(late, 0)
    contest.settle()
    contest.join("e")
    assert [entrant.points for entrant in contest.state.field.values()] == [2, 0, 0, 0]
    assert contest.state.end.ending == "finished"


def test_an_aborted_game_counts_for_nothing_and_does_not_end_a_run():
    contest = Contest("arena", "ab")
    contest.play("a", "b", 0)
    contest.play("a", "b", 0)
    contest.finish(contest.begin("a", "b"), None, void=True)
    contest.play("a", "b", 0)
    assert (contest["a"].points, contest["b"].draws, contest["b"].losses) == (8, 0, 3)


def test_whoever_is_removed_leaves_the_standings_for_good_and_their_opponents_keep_points():
    contest = Contest("arena", "abcd")
    contest.play("a", "b", 0)
    contest.play("c", "a", None)
    for player, state in (("b", "removed"), ("c", "left"), ("d", "left"), ("b", "left")):
        contest.stop(player, state)
    contest.join("b")
    assert contest.ranking == [(1, "a"), (2, "c")]
    assert contest["a"].points == 3


def test_namesakes_are_numbered_and_nobody_wins_without_a_point():
    contest = Contest("arena", ["Sam", "Ada", "sam"])
    contest.add(entries.Ended(contest.now, "organiser", 0))
    page = views.page(contest.state, 1, "")
    assert [row.namesake for row in page.standings] == [1, 1, 2]
    assert page.podium == page.winners == ()


def test_a_page_and_its_boards_are_no_larger_for_a_larger_field():
    contest = Contest("arena", [f"p{number}" for number in range(1000)])
    contest.settle()
    page = views.page(contest.state, 25, "")
    assert (len(contest.playing), len(views.top_games(contest.state))) == (500, 12)
    assert (len(page.standings), page.pages, page.total) == (40, 25, 1000)
    assert len(views.crosstable(contest.state, 25).points) == 40


def test_all_who_share_a_place_are_on_the_podium():
    contest = Contest("arena", "abcdefg")
    for pair in ("ab", "cd", "ef"):
        contest.play(*pair, None)
    contest.add(entries.Ended(contest.now, "organiser", 0))
    page = views.page(contest.state, 1, "")
    assert ([row.rank for row in page.podium], page.winner_count) == ([1] * 6, 6)
