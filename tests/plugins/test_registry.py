import subprocess
import sys

import pytest

from noughts.plugins import PluginError, Registry

PLAY = "def play(board, ctx): return board.moves[0]"


def test_built_ins_come_in_menu_order_and_others_follow_by_name(install):
    install("extra", f"@engine\n{PLAY}", engines=["zed=play", "abe=play"])
    registry = Registry.load()
    levels = ["random", "easy", "medium", "tough", "hard", "trickster"]
    assert list(registry.engines) == [*levels, "abe", "zed"]
    assert list(registry.variants)[:4] == ["classic", "misere", "wild", "wild-misere"]
    assert all(plugin.description and plugin.rules for plugin in registry.variants.values())
    assert (registry.engines["abe"].origin, registry.broken) == ("extra 1.2", [])
    assert "extra" not in sys.modules


def test_titles_and_descriptions_are_a_plugins_own(install):
    code = '''
        from noughts.variants import Misere

        class Quiet(Misere):
            pass

        class Loud(Variant):
            """One line.

            How to
            play.

            More.
            """
            title = "LOUD"

        @engine(title="Deep Thought", variants=["Wild Misère"])
        def deep(board, ctx):
            """Thinks.

            Not for players.
            """
    '''
    install("extra", code, variants=["so-quiet=Quiet", "loud=Loud"], engines=["deep"])
    registry = Registry.load()
    quiet, loud, deep = (
        registry.variant("so quiet"),
        registry.variant("loud"),
        registry.engine("deep"),
    )
    assert (quiet.title, quiet.description, quiet.rules) == ("So quiet", "", "")
    assert (loud.title, loud.description, loud.rules) == (
        "LOUD",
        "One line.",
        "How to play.\n\nMore.",
    )
    assert (deep.title, deep.description) == ("Deep Thought", "Thinks.")
    assert [name for name in registry.variants if deep.plays(name)] == ["wild-misere"]
    assert registry.engine("deep thought") is deep


@pytest.mark.parametrize(
    "text", ["Wild Misère", " WILD_MISERE ", "wildmisere", "wild-mise\u0300re"]
)
def test_names_are_found_as_people_type_them(text):
    assert Registry.load().variant(text).name == "wild-misere"


@pytest.mark.parametrize(
    "text", ["", "?", "harder", "examples/plugins/greedy.py:greedy", "a\n" * 999]
)
def test_anything_but_a_registered_name_is_refused_with_the_choices(text):
    with pytest.raises(PluginError, match=r"^[^\n]{20,80} Choose from random, easy, medium"):
        Registry.load().engine(text)


def test_each_broken_plugin_is_named_and_the_rest_still_load(install):
    install("missing", "import no_such_module", engines=["needy=play"])
    install("typo", "def play(:", engines=["typo=play"])
    install("quits", "raise SystemExit(3)", variants=["quits=Rules"])
    install("crashes", "import os; os.abort()", engines=["crashes=play"])
    code = f"""
        print("noise")
        {PLAY}
        def lonely(board): pass
        async def later(board, ctx): pass
        class Flat(Variant): height = 0
        number = 7
    """
    entries = ["play", "hard=play", "Bad Name=play", "lonely", "later", "number", "absent"]
    install("mixed", code, engines=entries, variants=["flat=Flat", "muddled=play"])
    install("rival", PLAY, engines=["play"])
    registry = Registry.load()
    expected = {
        "needy": "No module named 'no_such_module' (missing.py, line 2)",
        "typo": "SyntaxError",
        "quits": "SystemExit: 3",
        "crashes": "was ended by signal 6",
        "hard": "from mixed 1.2 is broken: its name is already used by noughts",
        "play": "from rival 1.2 is broken: its name is already used by mixed 1.2",
        "Bad Name": "lower-case letters",
        "lonely": "must take (board, ctx), but it takes (board)",
        "later": "plain function",
        "number": "not a function",
        "absent": "nothing called 'absent'",
        "flat": "height must be a whole number above 0",
        "muddled": "noughts.engines",
    }
    reports = {broken.name: str(broken) for broken in registry.broken}
    assert reports.keys() == expected.keys()
    for name, cause in expected.items():
        assert cause in reports[name] and "\n" not in reports[name]
    assert registry.engines["play"].origin == "mixed 1.2"
    assert registry.engines["hard"].origin.startswith("noughts")
    with pytest.raises(PluginError, match="no_such_module"):
        registry.engine("needy")


def test_a_board_of_over_10_000_cells_is_refused(install):
    source = """
        from noughts.rules import Variant
        class Largest(Variant):
            width, height = 100, 100
        class Larger(Variant):
            width, height = 101, 100
    """
    install("sizes", source, variants=["largest=Largest", "larger=Larger"])
    registry = Registry.load()
    assert "largest" in registry.variants
    (broken,) = registry.broken
    assert "101 by 100 has 10,100 cells, and the limit is 10,000" in broken.error


def test_an_import_that_hangs_is_given_up_on(install, monkeypatch):
    monkeypatch.setenv("NOUGHTS_PLUGIN_IMPORT_TIME", "0.3")
    install("hangs", "import time; time.sleep(1000)", engines=["e=play"], variants=["v=Rules"])
    registry = Registry.load()
    assert ["took over 0.3 s" in broken.error for broken in registry.broken] == [True, True]
    assert "hard" in registry.engines


def test_files_are_named_for_their_function_and_told_apart_by_their_path(write):
    write("CHOICE = 0", "neighbour.py")
    old = write(f"import neighbour\n{PLAY}\nhard = play\nclass BigBoard(Variant): pass", "old.py")
    new = write(PLAY, "random.py")
    arguments = [
        f"{old}:play",
        "Easy",
        f"{new}:play",
        f"{old}:hard",
        f"{old}:BigBoard",
        f"{old}:play",
    ]
    registry, names = Registry.for_command(arguments)
    assert names == ["old-play", "Easy", "random-play", "old-hard", "big-board", "old-play"]
    assert "big-board" in registry.variants


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("nowhere.py:play", "There is no file 'nowhere.py'"),
        ("{file}:plai", "did you mean 'play'"),
        ("os:system", "does not name a function or class in a file"),
    ],
)
def test_a_bad_file_is_one_line_with_the_cause(write, spec, cause):
    with pytest.raises(PluginError, match=cause):
        Registry.load([spec.format(file=write(PLAY))])


def test_importing_the_package_stays_light():
    program = "import sys; from noughts.plugins import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"rich", "typer", "pydantic", "redis"} & set(loaded)
