"""Ordinary Python files as plugins: what they import, and what they may return."""

import logging
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from noughts.plugins import EngineFailed, PluginError, Pool, Registry, check
from noughts.plugins._for_cli import read_answer
from noughts.rules import IllegalMove, Move
from noughts.variants import Classic, Wild


async def said(arguments):
    """What each engine notes on its first move in the variant, which is the first argument."""
    registry, (variant, *engines) = Registry.for_command(arguments)
    async with Pool(registry, seconds=30, memory_mb=1024, size=1) as pool:
        return [(await pool.move(engine, variant, [], 0)).note.text for engine in engines]


async def test_each_file_gets_the_helper_that_is_beside_it(write):
    rules = """
        class Game(Variant):
            def helper(self):
                import helper
                return helper.NAME
    """
    bot = """
        def play(board, ctx):
            from helper import NAME
            ctx.note(f"{NAME} {board.variant.helper()}")
            return board.moves[0]
    """
    both = f"""{rules}
        def play(board, ctx):
            ctx.note(isinstance(board.variant, Game))
            return board.moves[0]
    """
    for name in ("old", "new"):
        write(f"NAME = {name!r}", f"{name}/helper.py")
    old, new = write(both, "old/game.py"), write(rules, "new/game.py")
    assert await said([f"{old}:Game", write(bot, "new/bot.py"), f"{old}:play"]) == [
        "new old",
        "True",
    ]
    registry, names = Registry.for_command([old, new])
    assert [registry.variant(name).variant.helper() for name in names] == ["old", "new"]


async def test_files_that_python_runs_are_engines(write):
    say = "def play(board, ctx):\n    ctx.note(%s)\n    return board.moves[0]\n"
    write("", "package/__init__.py")
    for folder in ("package", "code"):
        write("DEPTH = 3", f"{folder}/helper.py")
    parses = "import argparse\np = argparse.ArgumentParser()\np.add_argument('-d', default=4)\n"
    spawns = "import multiprocessing\ndef double(n): return 2 * n\n"
    write("DEPTH = 'the wrong one'", "helper.py")
    finds = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/code')\n"
    files = [
        write("from .helper import DEPTH\n" + say % "DEPTH", "package/bot.py"),
        write("from . import helper\n" + say % "helper.DEPTH", "code/bot.py"),
        write(parses + "given = p.parse_args()\n" + say % "given.d", "parses.py"),
        write(
            spawns + say % "multiprocessing.get_context('spawn').Pool(1).map(double, [1, 2])",
            "my-spawner.py",
        ),
        write(finds + "import helper\n" + say % "helper.DEPTH", "finds.py"),
        write("import pickle\nclass Q: n = 7\n" + say % "pickle.loads(b'c__main__\\nQ\\n.').n"),
        write("import random\n" + say % "random.Random(1).randrange(1)", "random.py"),
    ]
    assert await said(["classic", *files]) == ["3", "3", "4", "[2, 4]", "3", "7", "0"]


async def test_an_edit_changes_nothing_that_has_been_loaded(write, caplog):
    helper = write("WORD = 'first'", "helper.py")
    code = """
        import logging, multiprocessing
        def word():
            import helper
            return helper.WORD
        def play(board, ctx):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                logging.info("%s %s", word(), pool.apply(word))
            if ctx.history:
                breakpoint()
            return board.moves[0]
    """
    registry = Registry.load([bot := write(code)])
    Path(bot).write_text("def pl")
    Path(helper).write_text("WORD = 'second'")
    caplog.set_level(logging.INFO, "noughts.plugins")
    async with Pool(registry, seconds=30, memory_mb=1024) as pool:
        move, _ = await pool.move("plugin", "classic", [], 0, game="g1")
        with pytest.raises(
            EngineFailed, match=r"breakpoint\(\), which works only under `noughts ask`"
        ):
            await pool.move("plugin", "classic", [move], 5, game="g1")
    assert (
        caplog.messages[0] == "The engine 'plugin' printed on move 1 of game g1:\nINFO first first"
    )
    when = "on move 2 of game g1, with code that has since been edited"
    assert f"{when}. To repeat it: noughts ask {bot} -v" in caplog.messages[1]


def test_a_variant_may_make_its_moves_with_numpy(write):
    code = """
        import numpy as np

        class Grid(Variant):
            width = height = run = 2

            def moves(self, board):
                empty = np.argwhere(np.array([list(row) for row in board.rows]) == ".")
                return [Move(x, y, np.str_("XO"[board.turn])) for y, x in empty]

            def outcome(self, board):
                end = super().outcome(board)
                return end and Outcome(np.int64(end.winner), end.lines)
    """
    file = write(code)
    assert check(file, positions=20).ok
    assert check("hard", variants=[file]).trials[0].perfect
    registry, (name,) = Registry.for_command([file])
    assert {type(part) for part in registry.variant(name).variant.start().moves[1]} == {int, str}


@pytest.mark.parametrize(
    "answer",
    [[1, 2, "X"], (1, 2), [1.0, 2], np.array([1, 2]), Move(np.int8(1), np.int64(2), np.str_("X"))],
)
def test_any_sequence_that_spells_a_move_is_accepted(answer):
    move = read_answer(Classic().start(), answer)
    assert (move, type(move), type(move.x)) == ((1, 2, "X"), Move, int)


@pytest.mark.parametrize(
    ("rules", "answer", "cause"),
    [
        (Wild, (1, 2), r"\(1, 2\) needs its mark too: X or O"),
        (Classic, [3, 0], "off the 3 by 3 board"),
        (Classic, None, "A `return` may be missing"),
        (Classic, (0.5, 1), "is not a Move"),
        (Classic, "11", "is not a Move"),
        (Classic, np.int64(4), "is not a Move"),
        (Classic, np.zeros((3, 3)), "is not a Move"),
    ],
)
def test_any_other_answer_is_refused_with_its_cause(rules, answer, cause):
    with pytest.raises(IllegalMove, match=cause):
        read_answer(rules().start(), answer)


async def test_an_engine_that_imports_older_rules_is_given_the_games_own(write):
    write("WIDTH = 4", "sizes.py")
    rules = write("import sizes\nclass Wide(Variant): width = sizes.WIDTH", "wide.py")
    registry = Registry.load([write("import wide\nplay = lambda board, ctx: board.moves[-1]")])
    write("WIDTH = 5", "sizes.py")
    registry._put(Registry.load([rules]).variant("wide"))
    async with Pool(registry, seconds=30, memory_mb=1024) as pool:
        assert (await pool.move("plugin", "wide", [], 0)).move == (4, 2, "X")


def test_a_variant_leaves_the_process_that_imports_it_as_it_was(write, tmp_path):
    write("WIDTH = 4", "lib/late_sizes.py")
    code = """
        import os, sys
        os.chdir(os.path.dirname(__file__))
        sys.path.insert(0, "lib")
        sys.stdin.read()

        class Rude(Variant):
            def late(self):
                import late_sizes
                return late_sizes.WIDTH
    """
    before = Path.cwd(), list(sys.path)
    assert Registry.load([write(code)]).variant("plugin").variant.late() == 4
    assert (Path.cwd(), sys.path) == before


def test_a_data_file_that_is_looked_for_in_the_wrong_folder_gets_its_cure(write):
    write("", "weights.txt")
    with pytest.raises(PluginError, match=r"open it as Path\(__file__\).parent / 'weights.txt'"):
        Registry.load([write("open('weights.txt')")])


def test_ask_repeats_a_failure_that_came_from_the_shared_random_generators(write, command):
    code = """
        import random, numpy
        def play(board, ctx):
            raise ValueError(f"rolled {random.random()} and {numpy.random.rand()}")
    """
    (fault,) = check(write(code), variants=["classic"]).faults
    (rolled,) = re.findall(r"rolled \S+ and [\d.]+", fault.message)
    asked = command(*shlex.split(fault.ask)[1:])
    assert rolled in asked.stdout + asked.stderr
