"""The ways to write an engine: a file alone, options, TOML files and folders."""

from pathlib import Path
from typing import Literal

import pytest

from noughts.plugins import PluginError, Registry, _names
from noughts.plugins._for_cli import load_entries
from noughts.plugins._loading._options import read_options, with_options
from noughts.plugins._loading._specs import read_spec
from noughts.server.settings import Settings

PLAY = "def play(board, ctx, depth=4): return board.moves[0]"


def tuned(
    board,
    ctx,
    depth=4,
    eps: float = 0,
    fast=False,
    name="a",
    book: Path | None = None,
    mode: Literal["deep", "wide"] = "deep",
    weights=(1, 2),
    *,
    C=None,
    cap: "int | None" = None,
):
    pass


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("depth=6,eps=.1", {"depth": 6, "eps": 0.1}),
        (" Depth = -6 , fast=No, ", {"depth": -6, "fast": False}),
        ("eps=1,name=007,fast=TRUE", {"eps": 1.0, "name": "007", "fast": True}),
        ("book=a b/c.bin,mode=wide", {"book": Path("a b/c.bin"), "mode": "wide"}),
        ("weights=3,4,c=1.5,cap=9", {"weights": (3, 4), "C": 1.5, "cap": 9}),
        ("book=none,c=José", {"book": None, "C": "José"}),
    ],
)
def test_options_are_typed_by_annotations_and_defaults(text, values):
    given = with_options(tuned, read_options(text)).keywords
    assert [(k, v, type(v)) for k, v in given.items()] == [
        (k, v, type(v)) for k, v in values.items()
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("depth=2.5", "its option depth cannot be '2.5'; give a whole number"),
        ("fast=maybe", "give true or false"),
        ("mode=up", "'deep' or 'wide'"),
        ("dpeth=1", "no option 'dpeth'; choose from depth, eps"),
        ("6", "write NAME=VALUE"),
        ("depth=1,depth=2", "given twice"),
        ("name=" + "a" * 999, "the limit is 1,000"),
    ],
)
def test_a_bad_option_gets_its_cause_and_its_cure(text, cause):
    with pytest.raises(PluginError, match=cause):
        with_options(tuned, read_options(text))


def test_options_and_paths_are_part_of_a_name(write, install):
    install("extra", f"@engine(title='Mine')\n{PLAY}", engines=["my-bot=play"])
    old, new = write(PLAY, "old/bot.py"), write(PLAY, "new/bot.py")
    labels = {
        old: "old-bot",
        f"{new}:depth=-1": "new-bot:depth=-1",
        f"{new}:depth=1": "new-bot:depth=1",
        f"{new}:play:depth=6": "play:depth=6",
        f"{new}:play": "play",
        "My Bot:depth=6": "my-bot:depth=6",
    }
    registry, names = Registry.for_command(list(labels))
    engines = list(map(registry.engine, names))
    assert [engine._label for engine in engines] == list(labels.values())
    assert len(set(names)) == len(labels) and all(map(_names.is_valid, names))
    assert [engine.title for engine in engines[3:]] == ["Play (depth=6)", "Play", "Mine (depth=6)"]
    assert [read_spec(e._spec).source.options for e in engines] == [
        e._source.options for e in engines
    ]


def test_a_folder_gives_its_engines_and_lists_the_broken_ones(write, tmp_path):
    files = {
        "ada.py": f"import shared\n{PLAY}",
        "shared.py": "def score(board, move): pass",
        "José García.py": "def think(b, ctx): pass\ndef score(board, move): pass",
        "李雷.py": "play = lambda position, clock: position.moves[0]",
        "train.py": "def gradients(weights, batch): pass",
        "Jose Garcia.py": PLAY,
        "easy.py": PLAY,
        "kaggler.py": "def agent(observation, configuration): pass",
        "zoe.ipynb": "",
        "zoltan/bot.py": PLAY,
        "rules.py": "class Big(Variant): width = 4",
        "test_ada.py": "1 / 0",
        "two.py": "def one(board, ctx): pass\ndef other(board, ctx): pass",
        "typo.py": "def play(:",
        "empty.py": "",
        "script.py": "import argparse; p = argparse.ArgumentParser(); p.error('no')",
    }
    (tmp_path / "class").mkdir()
    for name, code in files.items():
        write(code, f"class/{name}")
    (tmp_path / "class/deep.toml").write_bytes(
        b'\xef\xbb\xbfEngine = "ada.py"\r\nvariants = "Wild"\r\n[options]\r\ndepth = 9\r\n'
    )
    registry, _, groups, left_out = load_entries("", ["medium", str(tmp_path / "class")])
    engines = [registry.engine(name) for name in groups[1]]
    assert groups[0] == ["medium"]
    assert [e._label for e in engines] == [
        "ada",
        "deep",
        "class-easy",
        "Jose Garcia",
        "José García",
        "李雷",
    ]
    assert (engines[1]._source.options, engines[1]._variants) == ((("depth", "9"),), ("wild",))
    causes = {
        "empty": "write `def play(board, ctx):`",
        "kaggler": "write kaggle:kaggler.py",
        "script": 'under `if __name__ == "__main__":`',
        "train": "gradients does not look like an engine",
        "two": "it has one, other; call one `play`",
        "typo": "SyntaxError",
        "zoe.ipynb": "an entry is a .py file",
        "zoltan": "it is a folder",
    }
    assert [broken.name for broken in left_out] == list(causes)
    for broken in left_out:
        assert causes[broken.name] in broken.error and "\n" not in broken.error


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("a.toml", b"engine = exec:node", "it is not TOML.*line 1"),
        ("a.toml", b'engin = "x"', "unknown field `engin`; its keys are engine, title"),
        ("a.toml", b"", "it names no engine"),
        ("a.toml", b'engine = "a.toml"', "cannot be a TOML file"),
        ("a.toml", b'engine = "exec:cat"\n[options]\nd = 1', "a program takes no options"),
        ("a.toml", b'engine = "hard"\n[options]\nd = 1', "it takes no options; leave out d=1"),
        ("a.toml", "title = 'é'".encode("utf-16"), "save it as UTF-8"),
        ("a.toml", b"#" * 70_000, "over 64 KB"),
        ("a.py", "pass".encode("utf-16"), "save it as UTF-8"),
        ("a.py", "pass\n\n# é".encode("latin-1"), "save it as UTF-8"),
        ("a.js", b"", "for a program, write exec:"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_bad_file_is_one_line_with_the_cause_and_the_cure(tmp_path, file, content, cause):
    (tmp_path / file).write_bytes(content)
    with pytest.raises(PluginError, match=rf"^Cannot load [^\n]*{cause}[^\n]*$"):
        Registry.load([str(tmp_path / file)])


def test_the_plugins_setting_keeps_an_engines_options_together(monkeypatch):
    monkeypatch.setenv("NOUGHTS_PLUGINS", "a.py:depth=6,eps=0.1, b.py:play:d=1,c.py")
    assert Settings().plugins == ["a.py:depth=6,eps=0.1", "b.py:play:d=1", "c.py"]
