"""When numba is loaded, and what happens without it. Each test has a new process."""

import os
import subprocess
import sys
from textwrap import dedent

PRELUDE = """
import sys
from random import Random
from noughts import ai
from noughts.ai._assess import assess, prepare
from noughts.ai._search import special_search
from noughts.rules import Context
from noughts.variants import Classic, FourInARow, Gomoku, Misere, Ultimate

def answers(levels, variants):
    for variant in variants:
        for level in levels:
            board = variant.start()
            for _ in range(3):
                board = board.play(level(board, Context(Random(0), 0.02)))

def advice(board, ctx):
    return ai.hint(board, ctx).move

def assessed(board, ctx):
    return assess(board, ctx).best[0]

EVERYTHING = [*ai._MENU, advice, assessed]
LARGE = [FourInARow(), Gomoku(), Ultimate()]
"""


def run(script, **environment):
    command = [sys.executable, "-c", PRELUDE + dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_only_searching_a_large_board_loads_numba():
    script = """
        prepare(Classic())
        answers(EVERYTHING, [Classic(), Misere()])
        answers([ai.random, ai.easy, ai.medium], LARGE)
        print("numba" in sys.modules, "numpy" in sys.modules)
        answers([ai.hard], [Ultimate()])
        print("numba" in sys.modules, "noughts.ai._compiled_lines" in sys.modules)
    """
    assert run(script) == ["False", "False", "True", "False"]


def test_loading_is_off_the_clock():
    script = """
        from contextlib import contextmanager

        class Watched(Context):
            @contextmanager
            def _off_clock(self):
                before = "numba" in sys.modules
                yield
                print(before, "numba" in sys.modules)

        for _ in range(2):
            ai.hard(Ultimate().start(), Watched(Random(0), 0))
    """
    solving, finding_the_shape, loading = ["False", "False"], ["False", "False"], ["False", "True"]
    assert run(script) == solving + finding_the_shape + loading


def test_without_numba_every_level_answers():
    script = """
        sys.modules["numba"] = sys.modules["numpy"] = None
        answers(EVERYTHING, LARGE)
        print(special_search(Gomoku()))
    """
    assert run(script) == ["None"]


def test_with_no_folder_to_cache_in_the_search_is_compiled_all_the_same(tmp_path):
    # No permission stops root from writing, so numba is allowed one folder, under a plain file.
    (tmp_path / "file").touch()
    script = """
        answers(EVERYTHING, [Ultimate()])
        print(special_search(Ultimate())[0]._kernel.advance.stats.cache_path)
    """
    environment = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    assert run(script, **environment) == ["None"]
