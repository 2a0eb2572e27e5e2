"""The real `noughts arena`."""

import asyncio
import csv
import json
import re
import signal
from pathlib import Path

import pytest

from loadtest.rig.server import NOUGHTS
from noughts.cli._arena_files import Outputs
from noughts.cli._mistake import Mistake
from noughts.plugins._saved._format import SavedGame
from tests.support.waiting import eventually

EXAMPLES = Path(__file__).parents[3] / "examples" / "plugins"
MANUAL = Path(__file__).parents[3] / "docs" / "arena.md"
RELEASED = Path(__file__).with_name("released.jsonl").read_text().splitlines()
FIRST = "def play(board, ctx): return board.moves[0]"


def saved(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def listed(heading, number):
    """The names in the first column of a table in the manual, counting from a heading."""
    section = MANUAL.read_text().partition(f"# {heading}\n")[2]
    table = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[number - 1]
    return {name for row in table.splitlines() for name in re.findall("`(.*?)`", row.split("|")[1])}


def test_the_manual_lists_every_field_of_a_game_file():
    assert listed("Game files", 1) == set(SavedGame.__struct_fields__)


def as_released(now, then):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(("line", "jobs"), [*zip(RELEASED, "211", strict=True)], ids=range(3))
def test_a_seed_gives_what_it_gave_in_the_last_release(command, line, jobs):
    arguments, output = json.loads(line).values()
    words = [word.replace("EXAMPLES", str(EXAMPLES)) for word in arguments.split()]
    done = command("arena", *words, "--json", "--jobs", jobs)
    assert as_released(json.loads(done.stdout), output) == output
    assert (done.returncode, done.stderr) == (0, "")


def test_seats_are_swapped_and_repeated_games_prove_nothing(write, command):
    write(FIRST)
    done = command("arena", "plugin.py", "plugin.py", "--sprt", "-5,", "5", "--jobs", "1")
    assert "plugin 50.0% 9.5% to 90.5% 21-0-21 plugin #2 50.0%" in done.words
    assert "SPRT -5,5 (LLR 0.00, bounds ±2.94): undecided" in done.words
    assert "Only 2 of the games differ" in done.words and "Try --openings" in done.words


def test_a_sequential_test_on_openings_stops_alike_and_keeps_its_games(write, command, tmp_path):
    write("""
        def play(board, ctx):
            ctx.memory["turns"] = ctx.memory.get("turns", 0) + 1
            ctx.note(f"turn {ctx.memory['turns']}", value=0.5)
            return board.moves[0]
    """)
    arena = ["arena", "medium", "plugin.py", "--openings", "--sprt", "0,50", "--json"]
    alone, together = (
        json.loads(command(*arena, "--jobs", jobs, "--out", f"{jobs}.jsonl").stdout)
        for jobs in "12"
    )
    assert alone == together and not alone["partial"]
    assert set(alone) == listed("Files", 2)
    assert alone["sprt"]["verdict"] == "H1" and alone["pairs"][0]["elo_interval"][0] > 0

    games = saved(tmp_path / "2.jsonl")
    assert len(games) == alone["games"] < 100
    openings = [str(game["history"][: game["opening"]]) for game in games]
    assert openings[::2] == openings[1::2] and len(set(openings)) == len(games) / 2
    for number, game in enumerate(games):
        seat, given = 1 - number % 2, game["opening"]
        assert game["seats"][seat]["engine"] == str(tmp_path / "plugin.py")
        turns = [ply for ply in range(given, len(game["history"])) if ply % 2 == seat]
        assert [game["notes"][ply] for ply in turns] == [
            {"text": f"turn {n + 1}", "value": 0.5} for n in range(len(turns))
        ]
        assert game["seeds"][given].isdigit() and game["times"][given] >= 0


def test_a_folder_plays_without_its_broken_entries(write, command, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    write(FIRST, "class/José García.py")
    write(FIRST, "class/=SUM(A1).py")
    write("def play(board, ctx): raise ValueError('[bold]\\x1b[2J')", "class/crash.py")
    write("def play(board ctx): pass", "class/typo.py")
    write(f"@engine(variants=['gomoku'])\n{FIRST}", "class/elsewhere.py")
    (tmp_path / "class/quits.toml").write_text('engine = "exec:false"')
    files = ["--csv", "marks.csv", "--out", "games.jsonl"]
    done = command("arena", "class", "medium", "-n", "2", "--jobs", "1", *files)
    assert done.returncode == 0 and "\x1b" not in done.stdout + done.stderr
    assert "4 engines will play classic: 12 games, 2 for each of 6 pairs" in done.stderr
    assert "Left out class/typo.py: SyntaxError" in done.words
    assert "Left out quits: The engine 'quits' exited with status 1" in done.words
    assert "Left out elsewhere: it does not play classic" in done.words
    assert "Lost 6 games: The engine 'crash' raised ValueError: [bold]" in done.words
    assert re.search(
        r"1 \[X\] \. \. 2 \. \. \. 3 \. \. \. noughts ask \S+crash.py .*0,0,X", done.words
    )
    assert re.search(r"^4 +crash +0.0% +0-0-6 +-\d+ +\S+ or less +6$", done.stdout, re.MULTILINE)

    text = (tmp_path / "marks.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text[1:].splitlines()))
    assert text[0] == "\N{BYTE ORDER MARK}"
    assert {row["engine"] for row in rows} == {"medium", "José García", "'=SUM(A1)", "crash"}
    assert (rows[-1]["failures"], rows[-1]["partial"]) == ("6", "no")
    failed = [game for game in saved(tmp_path / "games.jsonl") if "failure" in game]
    assert [game["outcome"]["reason"] for game in failed] == ["engine_failed"] * 6
    assert all(game["failure"]["seed"] in game["failure"]["ask"] for game in failed)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_an_interrupted_gauntlet_keeps_what_was_played(tmp_path, stop):
    out, table, page = (tmp_path / name for name in ("games.jsonl", "table.csv", "page.html"))
    arena = ["arena", "random", "easy", "medium", "--gauntlet", "-n", "1000000", "--json"]
    files = ["--out", out, "--csv", table, "--html", page]
    process = await asyncio.create_subprocess_exec(
        NOUGHTS, *arena, *files, "--jobs", "1", stdout=asyncio.subprocess.PIPE
    )
    try:
        await eventually(lambda: out.exists() and out.read_text().count("\n") >= 4)
    finally:
        process.send_signal(stop)
        printed, _ = await process.communicate()
    result = json.loads(printed)
    assert process.returncode == 128 + stop and result["partial"]
    assert result["games"] == len(saved(out)) < saved(out)[0]["planned"]
    assert [pair["engine"] for pair in result["pairs"]] == ["random", "random"]
    assert table.read_text(encoding="utf-8").count('"yes"') == 3
    assert "Partial results" in page.read_text(encoding="utf-8")


def test_a_game_that_is_ended_from_outside_counts_for_nobody(write, command, tmp_path):
    write("""
        import os
        def play(board, ctx):
            return board.moves[0] if board.turn else os.kill(os.getpid(), 9)
    """)
    done = command("arena", "plugin.py", "medium", "-n", "2", "--json", "--out", "games.jsonl")
    result = json.loads(done.stdout)
    assert (result["games"], result["uncounted"], result["failures"][0]["counted"]) == (1, 1, False)
    reasons = {game["game"]: game["outcome"]["reason"] for game in saved(tmp_path / "games.jsonl")}
    assert reasons == {"arena-1": "aborted", "arena-2": "rules"}


def test_a_variant_that_fails_ends_the_run_and_harms_no_earlier_file(write, command, tmp_path):
    write("""
        class Game(Variant):
            def outcome(self, board):
                return 1 / 0 if board.last else None
    """)
    for name in ("old.jsonl", "old.csv"):
        (tmp_path / name).write_text("earlier")
    done = command("arena", "random", "easy", "-v", "plugin.py", "--out=old.jsonl", "--csv=old.csv")
    assert done.returncode == 1 and "raised ZeroDivisionError" in done.stderr.splitlines()[-1]
    assert [path.read_text() for path in tmp_path.glob("old.*")] == ["earlier"] * 2


def test_an_engine_that_cannot_resume_is_refused_openings(command):
    done = command("arena", "codingame:cat", "easy", "-v", "ultimate", "--openings")
    assert done.returncode == 1 and done.stderr.endswith("Leave out --openings.\n")


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (("bot.py", None, None), "would overwrite 'bot.py'"),
        ((None, "link.csv", None), "would overwrite 'link.csv'"),
        ((None, None, "."), "is a folder"),
        (("missing/games.jsonl", None, None), "its folder does not exist"),
        ((None, "--json", None), "needs a file's name"),
        (("same", "./same", None), "name the same file"),
    ],
)
def test_a_bad_path_is_refused_before_play(tmp_path, monkeypatch, paths, cause):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(FIRST)
    Path("link.csv").symlink_to("bot.py")
    with pytest.raises(Mistake, match=cause):
        Outputs(*(path and Path(path) for path in paths))
