"""The whole path of a plugin's author, on the built wheel and away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.playing import play_at_random

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


@pytest.mark.timeout(600)
async def test_scaffolded_plugins_install_pass_their_tests_and_play_on_a_server(
    world, tmp_path, monkeypatch
):
    def run(*command):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    python, noughts = (str(tmp_path / "env" / "bin" / name) for name in ("python", "noughts"))
    install = (UV, "pip", "install", "--python", python, "--constraint", ROOT / "constraints.txt")
    run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", ROOT)
    run(UV, "venv", "--python", sys.executable, "env")
    run(*install, *tmp_path.glob("dist/*.whl"), "pytest")

    assert "-e ./my-bot" in run(noughts, "plugins", "new", "My Bot")
    run(noughts, "plugins", "new", "my-game", "--variant")
    run(*install, "-e", "./my-bot", "./my-game")
    assert "4 passed" in run(python, "-m", "pytest", "my-bot", "my-game")
    assert "noughts-my-bot 0.1.0" in run(noughts, "plugins", "list")

    server = await world.server(command=[noughts])
    client = await world.client(server)
    catalog = await client.catalog()
    assert (catalog.engines[-1].title, catalog.variants[-1].title) == ("My bot", "My game")
    game = await client.create("my-game", opponent="engine", engine="my-bot")
    assert len(game.state.legal) == 8
    assert (await play_at_random(game)).reason == "rules"
    status, _, page = await server.http("/")
    assert status == 200 and b"<html" in page
