from pathlib import Path

import pytest

from noughts.plugins import check

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "plugins"


@pytest.mark.parametrize(
    ("spec", "variants"),
    [("greedy.py:greedy", ["classic"]), ("sampler.py:sampler", []), ("gravity.py:Gravity", [])],
)
def test_the_tutorials_examples_are_these_files_and_conform(spec, variants):
    report = check(f"{EXAMPLES}/{spec}", variants=variants, positions=10, seconds=0.06)
    assert report.ok, str(report)
    code = (EXAMPLES / spec.partition(":")[0]).read_text()
    assert code in (ROOT / "docs" / "plugins.md").read_text()


def test_list_shows_packages_and_errors_with_markup_as_text(install, command):
    install("good", "def play(board, ctx):\n '[bold]Loud[/] :smile:'", engines=["play"])
    install("bad", "raise ValueError('[/red]')", engines=["sour=play"])
    done = command("plugins", "list")
    assert done.returncode == 0
    assert "play good 1.2 [bold]Loud[/] :smile:" in done.words
    assert "'sour' from bad 1.2 is broken: ValueError: [/red]" in done.words


def test_check_draws_the_game_that_beats_an_engine(command):
    done = command("plugins", "check", "Medium", "--variant", "classic", "--positions", "1000")
    assert done.returncode == 0
    assert "second seat (O). Move 4 is its mistake. Move 5 is a fork." in done.words
    assert "1. 2. 3. 4? 5. 6. 7. X . ." in done.words


def test_check_fails_a_faulty_engine_and_shows_its_traceback(write, command):
    write("def play(board, ctx): return board.moves[99]")
    done = command("plugins", "check", "plugin.py:play", "-v", "classic")
    assert done.returncode == 1
    assert "raised IndexError" in done.words and "board.moves[99]" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve --variant gomoku", "too large to solve"),
        ("solve --varient wild", "No such option: --varient"),
        ("arena hard", "two engines or more"),
        ("arena hard nobody", "Choose from random"),
        ("arena hard easy --engine-time nan", "above 0"),
        ("plugins check nobody", "no plugin called 'nobody'"),
        ("plugins new hard", "already used by noughts"),
        ("plugins new 井字", "lower-case letters"),
    ],
)
def test_a_mistake_is_one_line(command, arguments, cause):
    done = command(*arguments.split())
    assert done.returncode != 0
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_new_writes_over_nothing(command, tmp_path):
    assert command("plugins", "new", "My Bot").returncode == 0
    code = tmp_path / "my-bot" / "noughts_my_bot.py"
    code.write_text("mine")
    assert "not empty" in command("plugins", "new", "my-bot").stderr
    assert code.read_text() == "mine"
