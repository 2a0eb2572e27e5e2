"""What docs/learning.md tells a reader to run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from noughts.rules import Move
from noughts.variants import Classic
from tests.rules.boards import context

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "learning"


def test_a_short_training_beats_random_and_easy(tmp_path):
    def run(*command):
        # Idle BLAS threads spin, and cost more than the work.
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        return subprocess.check_output(command, text=True, cwd=tmp_path, env=one_thread)

    run(sys.executable, EXAMPLE / "train.py", "--games", "1500", "--out", "short.npz")
    noughts = Path(sys.executable).with_name("noughts")
    agent = f"{EXAMPLE / 'agent.py'}:learner:weights=short.npz"
    flags = ["--games", "100", "--jobs", "1", "--engine-time", "20", "--json"]
    result = json.loads(run(noughts, "arena", agent, "random", "easy", *flags))
    assert result["failures"] == []
    worst = {p["against"]: p["interval"][0] for p in result["pairs"] if "learner" in p["engine"]}
    assert worst["random"] > 0.75 and worst["easy"] > 0.55, worst


def test_the_manuals_code_runs(capsys):
    page, names = (ROOT / "docs" / "learning.md").read_text(), {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert re.fullmatch(r"([XO.]( [XO.]){8}\n){9}", capsys.readouterr().out)
    assert names["game"].agent_selection == "player_1"
    assert names["play"](Classic().start(), context()) == Move(1, 1, "X")
