"""Game files, and `noughts replay` as plain text and on a screen."""

import asyncio
import json
import subprocess

import pytest

from loadtest.rig.server import NOUGHTS
from noughts.cli._replay_app import Replay
from noughts.cli._replay_games import Games
from noughts.cli._replay_text import print_games
from noughts.plugins import PluginError, Pool, Registry
from noughts.plugins._for_cli import pick_game, pick_losses, read_games

# X . .
# X O .   O's first move loses, and X wins down the left.
# X . O
LOST = [[0, 0, "X"], [2, 2, "O"], [0, 2, "X"], [1, 1, "O"], [0, 1, "X"]]


def game(name="k7", players=("Ann", "José García"), **more):
    """A line as a server writes it."""
    seats = [{"id": "p", "name": player, "kind": "human", "rating": 1500} for player in players]
    outcome = {"winner": 0, "lines": [[[0, 0], [0, 1], [0, 2]]], "reason": "rules"}
    fields = {"game": name, "variant": "classic", "seats": seats, "history": LOST}
    return json.dumps(fields | {"outcome": outcome, "notes": []} | more)


def engines(*specs):
    return [{"name": s.partition(".")[0], "kind": "engine", "engine": f"/class/{s}"} for s in specs]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(*lines, end="\n"):
        (tmp_path / "games.jsonl").write_bytes(end.join(lines).encode())
        return read_games("games.jsonl")

    return save


def test_a_damaged_file_gives_the_rest_and_says_what_was_skipped(save):
    lines = ("\ufeff" + game("a"), "", "oops", game("b", seats=[]), game("C9"), game()[:70])
    games, skipped = save(*lines, end="\r\n")
    assert [(each.number, each.saved.game) for each in games] == [(1, "a"), (4, "C9")]
    assert skipped[0] == "Skipped line 3, which is not JSON."
    assert skipped[1].startswith("Skipped line 4, which is not a game (") and "seats" in skipped[1]
    assert skipped[2:] == ["Skipped line 6, which is cut off."]
    assert pick_game(games, "4") is pick_game(games, "c9") is games[1]
    with pytest.raises(PluginError, match="has no games: it is empty"):
        save("", " ")


def test_an_arenas_games_keep_their_numbers(save):
    games, _ = save(game("arena-12"), game("arena-3"))
    assert [each.number for each in games] == [3, 12]
    with pytest.raises(PluginError, match=r"no game '1'\. Give a number from 3 to 12"):
        pick_game(games, "1")


def test_losses_are_picked_by_a_loose_name_or_a_file(save):
    games, _ = save(game(), game(seats=engines("bot2.py", "bot.py:play")), game(outcome=None))
    for text, numbers in (("jose garcia", [1]), ("JOSÉ", [1]), ("bot", [2]), ("bot.py", [2])):
        assert [each.number for each in pick_losses(games, text)[1]] == numbers
    assert pick_losses(games, "bot2") == ("bot2", [])
    with pytest.raises(PluginError, match=r"Choose from Ann, José García, bot, bot2\."):
        pick_losses(games, "hard")
    with pytest.raises(PluginError, match=r"More than one.*Choose from bot, bot2\."):
        pick_losses(games, "bo")


def test_replay_prints_into_a_pipe_and_runs_nothing_that_the_file_names(save, tmp_path):
    (tmp_path / "rules.py").write_text("open('ran', 'w')")
    seats = [{"name": "\x1b[2J[red]", "kind": "engine", "engine": "exec:touch ran; ls"}] * 2
    notes = [None, {"text": "saw\x1b]0;\n9", "value": -7}]
    save(
        game(seats=seats, notes=notes, times=[0.5, 0.012]),
        game(variant="mine", rules=str(tmp_path / "rules.py")),
        game(history=[[0, 0, "X"], [0, 0, "O"]]),
    )
    done = subprocess.run([NOUGHTS, "replay", "games.jsonl"], capture_output=True, text=True)
    words = " ".join(done.stdout.split())
    assert done.returncode == 0 and "\x1b" not in done.stdout and not (tmp_path / "ran").exists()
    assert (
        "2 ?[2J[red] O at bottom right (2, 2) 12 ms This lost the game. "
        "Better: O at centre (1, 1). Note: (value -1.00) saw ]0; 9"
    ) in words
    assert "1 (X) . . 2 [X] O . 3 (X) . O" in words
    assert "noughts ask 'exec:touch ran; ls' games.jsonl --game 1 --move 2" in words
    assert f"add -v {tmp_path}/rules.py" in done.stderr
    assert "Move 2 of game 3 is illegal in classic" in done.stderr


def test_a_large_variants_verdicts_are_marked_as_estimates(save, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("noughts.plugins._saved._review._FOR_A_GAME", 0.01)
    (tmp_path / "big.py").write_text(
        "from noughts.variants import Misere\nclass Big(Misere):\n    width = height = 6\n"
    )
    records, _ = save(
        game(variant="big", rules="/elsewhere/big.py", history=LOST[:1], outcome=None)
    )
    registry, (name,) = Registry.for_command(["big.py"])
    print_games(Games("games.jsonl", records, registry, [registry.variant(name)]), None, True)
    printed = capsys.readouterr().out
    assert "The verdicts are estimates" in printed and "Estimate: " in printed
    assert "--game 1 --move 1 -v big.py" in printed and "A best move" not in printed


async def test_the_keys_step_through_moves_mistakes_and_games(save):
    failed = {"history": LOST[:3], "failure": {"message": "It raised [/bold]."}}
    records, _ = save(
        game(seats=engines("old.py", "new.py"), notes=[{"text": "[b]first"}]),
        game(history=[[9, 9, "X"]]),
        game(players=("Ann", "Zoë"), **failed),
    )
    games = Games("games.jsonl", records, Registry.load(), [])
    async with Pool(games.registry, seconds=5, memory_mb=1024, size=2) as pool:
        app = Replay(games, pool, "Replay", [], None, as_list=False)
        async with app.run_test(size=(80, 24)) as pilot:

            async def after(*keys):
                await pilot.press(*keys)
                return str(app._panel.content)

            assert "Note: [b]first" in await after("right")
            while "Analysing" in await after():
                await asyncio.sleep(0.05)
            assert "This lost the game. Better: O at centre" in await after("m")
            assert app._board.scene.hint == (1, 1, "O") and app._board.scene.last == (2, 2)
            assert app.command == "noughts ask /class/new.py games.jsonl --game 1 --move 2"
            assert "Move 5 of 5" in await after("end")
            assert app._board.scene.line == {(0, 0), (0, 1), (0, 2)}
            assert "Move 1 of game 2 is illegal" in await after("n")
            assert "Move 4 failed\nIt raised [/bold]." in await after("l", *"zoe", "enter")


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("exec:python ex.py bad", "exec:cd '/a b' && python ex.py bad"),
        ("ex.py", "exec:cd /a && python ex.py bad"),
        ("kaggle:../kg.py", "kaggle:/a/kg.py"),
        ("mem.py:play:depth=6", "/a/mem.py:depth=6"),
    ],
)
def test_losses_are_picked_by_the_engine_as_it_was_given_to_the_arena(save, typed, saved):
    seats = [*engines("mem.py"), {"name": "loser", "kind": "engine", "engine": saved}]
    games, _ = save(game(seats=seats))
    assert pick_losses(games, typed) == ("loser", games)
