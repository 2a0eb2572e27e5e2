"""What each protocol sends and accepts, with real programs."""

import json
import sys
from pathlib import Path

import pytest

from noughts.plugins._errors import ProgramFailed
from noughts.rules import Note


def failure(player, *cells):
    with pytest.raises(ProgramFailed) as caught:
        player.ask(*cells)
    assert str(caught.value).isprintable()
    return caught.value


def test_exec_asks_one_process_in_json_and_keeps_its_notes_and_its_log(script, seat, capsys):
    script(
        "bot",
        r"""
        read -r line; echo "$line" > asked; echo thinking >&2
        printf '\357\273\277\r\n{"move": [1, 1, "O"], "note": "a\\u001bb", "value": 7}\r\n'
        read -r line; echo '{"move": [2, 2], "value": "high"}'
        cat; echo > saved
        """,
    )
    player = seat("exec:bot")
    assert player.ask((2, 0)) == (1, 1) and player.note == Note("a b", 1.0)
    assert json.loads(Path("asked").read_text()) == {
        "variant": "classic",
        "rows": ["..X", "...", "..."],
        "turn": 1,
        "legal": [[x, y, "O"] for y in range(3) for x in range(3) if (x, y) != (2, 0)],
        "history": [[2, 0, "X"]],
        "seconds": 30,
        "movers": [0],
        "faint": [],
        "max_moves": None,
    }
    assert player.ask((2, 0), (1, 1), (0, 0)) == (2, 2) and player.note is None
    assert player.ask((0, 0)) == (1, 1), "an undo starts a new process"
    assert capsys.readouterr().err == "thinking\n" * 2


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (r"printf 'depth\033[2J 3\n'", r"wrote 'depth\x1b[2J 3' on standard output"),
        ("""echo '[0, 0, "X"]'""", '{"move": [x, y, mark]}'),
        ("""echo '{"move": [5, 0, "X"]}'""", "(5, 0) is off the 3 by 3 board"),
        ("""echo '{"move": null}'""", "'null' is not [x, y, mark]"),
        ("echo 'Error: no book' >&2; echo Bye >&2; exit 3", "3 after writing 'Error: no book'"),
        ("exit", "Keep reading input in a loop"),
        ("sleep 1000 & exit 4", "exited with status 4"),
        ("kill -s SEGV $$", "signal 11"),
        ("cat /dev/zero", "a line of over 64 KB"),
        ('yes "$(printf %999s)"', "over 4 MB"),
    ],
)
def test_a_program_that_misbehaves_gets_one_line_with_the_cause(script, seat, code, message):
    script("bot", f"read -r line\n{code}\ncat")
    error = failure(seat("exec:bot"))
    assert message in str(error) and not error.from_outside


@pytest.mark.parametrize(
    ("code", "cure"),
    [
        ("print('{\"move\": [0, 0]}')", "flush standard output"),
        ("print('{\"move\": [0, 0]}', end='', flush=True)", "add a newline"),
    ],
)
def test_an_answer_that_never_leaves_the_program_is_explained(
    script, seat, monkeypatch, code, cure
):
    monkeypatch.setattr("noughts.plugins._programs._player.FIRST_MOVE", 0)
    script("bot.py", f"import sys\nfor line in sys.stdin: {code}")
    assert cure in str(failure(seat("exec:bot.py", seconds=0.01)))


def test_start_up_is_off_the_clock_but_has_an_end(script, seat, monkeypatch):
    monkeypatch.setattr("noughts.plugins._programs._player.FIRST_MOVE", 0)
    script("bot", """sleep 0.8; read -r line; echo '{"move": [0, 0]}'""")
    assert seat("exec:bot", seconds=0.01).ask() == (0, 0)
    monkeypatch.setattr("noughts.plugins._programs._player.TIME_TO_READ", 0.01)
    assert "did not read its input" in str(failure(seat("exec:sleep 1000", seconds=0.01)))


def test_a_flood_on_standard_error_neither_blocks_nor_fills_the_log(script, seat, capsys):
    script("bot", """yes | head -c 3000000 >&2; echo last >&2; echo '{"move": [0, 0]}'; cat""")
    assert seat("exec:bot").ask() == (0, 0)
    log = capsys.readouterr().err
    assert len(log) < 70_000 and log.endswith("last\n")


def test_a_second_answer_is_not_taken_for_the_next_move(script, seat):
    script("bot", r"""read -r line; printf '{"move": [0, 0]}\n{"move": [2, 2]}\n'; cat""")
    player = seat("exec:bot")
    player.ask()
    assert "a second line" in str(failure(player, (0, 0), (1, 1)))


GOMOCUP = r"""
    cr=$(printf '\r')
    while read -r line; do
        echo "$line" >> heard
        case $line in
            "START 15$cr") printf 'Brain 1.0\nMESSAGE hello\rOK ready\r\n\n' ;;
            BEGIN*) echo 'MESSAGE depth 1'; echo 'MESSAGE depth 2'; echo 'DEBUG x'; echo 7,6 ;;
            "TURN 1,2"*) echo 'DEBUG hmm'; echo 'SUGGEST 3, 4' ;;
            PLAY*) echo 3,4 ;;
            "TURN 5,5"*|DONE*) printf '14,0\r' ;;
            TURN*) echo 'ERROR I give up' ;;
        esac
    done
"""


def heard():
    """It writes beside its own file."""
    lines = Path("brain/heard").read_text().splitlines()
    return [line for line in lines if not line.startswith("INFO")], lines


def test_a_gomocup_engine_plays_from_the_start(script, seat):
    script("brain/pbrain", GOMOCUP)
    player = seat("gomocup:sh brain/pbrain", "gomoku")
    assert (player.ask(), player.note) == ((7, 6), Note("depth 2"))
    assert (player.ask((7, 6), (1, 2)), player.note) == ((3, 4), Note("hmm"))
    assert player.ask((7, 6), (1, 2), (3, 4), (5, 5)) == (14, 0)
    player.leave()
    commands, everything = heard()
    assert commands == ["START 15", "BEGIN", "TURN 1,2", "PLAY 3,4", "TURN 5,5", "END"]
    assert {"INFO timeout_turn 30000", "INFO timeout_match 0", "INFO rule 0"} < set(everything)


def test_a_gomocup_engine_takes_up_a_game_and_may_refuse(script, seat):
    script("brain/pbrain", GOMOCUP)
    player = seat("gomocup:brain/pbrain", "gomoku")
    assert player.ask((9, 9), (0, 1), (2, 2)) == (14, 0)
    assert heard()[0] == ["START 15", "BOARD", "9,9,2", "0,1,1", "2,2,2", "DONE"]
    assert "I give up" in str(failure(player, (9, 9), (0, 1), (2, 2), (14, 0), (8, 8)))
    script("twenty", "read -r line; echo ERROR size must be 20; cat")
    assert "15 by 15" in str(failure(seat("gomocup:twenty", "gomoku")))


DEAF_WHILE_THINKING = """
    import sys, threading, time
    sys.setswitchinterval(1e-5)
    thinking = False

    def think(x):
        global thinking
        until = time.thread_time() + 0.004
        print(f"{x},0", flush=True)
        while time.thread_time() < until:
            pass
        thinking = False

    for x, line in enumerate(sys.stdin):
        if thinking:
            print("ERROR busy", flush=True)
        elif line.startswith("START"):
            print("OK", flush=True)
        elif line.startswith("TURN"):
            thinking = True
            threading.Thread(target=think, args=[x % 15]).start()
"""


def test_a_gomocup_engine_is_not_paused_between_its_answer_and_listening_again(script, seat):
    script("bot.py", DEAF_WHILE_THINKING)
    player, cells = seat("gomocup:bot.py", "gomoku"), []
    for y in (2, 4, 6, 8):
        cells += [(0, y), player.ask(*cells, (0, y))]
    assert cells[1::2] == [(6, 0), (9, 0), (12, 0), (0, 0)]


CODINGAME = """
    import sys
    for line in sys.stdin:  # unlike input(), this does not flush
        legal = [sys.stdin.readline().strip() for _ in range(int(sys.stdin.readline()))]
        print(legal[1], f"after {line.strip()} of {len(legal)}")
    while True:
        pass
"""


def test_a_codingame_engine_has_rows_first_and_need_not_flush(script, seat):
    script("bot.py", CODINGAME)
    first, second = seat("codingame:bot.py"), seat("codingame:bot.py", "ultimate")
    assert (first.ask(), first.note) == ((1, 0), Note("after -1 -1 of 9"))
    assert (first.ask((1, 0), (0, 2)), first.note) == ((2, 0), Note("after 2 0 of 7"))
    assert (second.ask((5, 0)), second.note) == ((7, 0), Note("after 0 5 of 9"))
    assert failure(first, (1, 0), (1, 1)).lost_game, "after an undo"


def test_a_codingame_engine_in_javascript_has_that_sites_functions(script, seat):
    script("bot.js", "").write_text("const last = readline(); print(0, 2, last, readline())")
    player = seat("codingame:node bot.js")
    assert (player.ask((1, 0)), player.note) == ((2, 0), Note("0 1 8"))


def test_a_codingame_engine_for_the_other_game_is_told_so(script, seat):
    script("bot", "read -r line; echo 4 4; cat >&2")
    assert "give --variant ultimate" in str(failure(seat("codingame:bot")))


KAGGLE = """
    import copy, helper
    calls = []

    class Number:
        __int__ = lambda self: len(calls)
        __eq__ = lambda self, other: other == len(calls)
        __abs__ = __int__

    def agent(obs, config, depth=4):
        calls.append(copy.deepcopy(obs))
        print(calls[-1].mark, obs["step"], obs.board[28:], config.columns, config["rows"])
        assert (config.inarow, config.actTimeout, obs.remainingOverageTime) == (4, 30, 150)
        return Number()

    if __name__ == "__main__":
        raise SystemExit
"""


def test_a_kaggle_agent_keeps_its_globals_for_a_game(script, seat, capsys):
    script("agent/main.py", KAGGLE)
    script("agent/helper.py", "")
    player = seat("kaggle:agent/main.py", "four-in-a-row")
    assert player.ask((6, 5)) == (1, 5)
    assert player.ask((6, 5), (1, 5), (1, 4)) == (2, 5)
    log = capsys.readouterr().err.splitlines()
    assert log[1] == "2 3 [0, 1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1] 7 6"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def agent(obs): return 7", "it returned 7. Return an open column, from 0 to 6"),
        ("def agent(obs): pass", "it returned None"),
        ("def agent(): return 1 / 0", "ZeroDivisionError: division by zero (main.py, line 2)"),
        ("import no_such_library", "Install it for"),
        ("depth = 3", "defines no function"),
        ("agent = lambda obs: 0\ndef helper(a, b, c): pass", "The agent is the last function"),
    ],
)
def test_a_kaggle_agents_mistake_is_explained(script, seat, code, message):
    script("main.py", code)
    assert message in str(failure(seat("kaggle:main.py", "four-in-a-row")))


def test_a_kaggle_agent_may_have_a_python_of_its_own(script, seat):
    script("env/python", f'COLUMN=5 exec {sys.executable} "$@"')
    script("agent/main.py", "import os\nagent = lambda obs: int(os.environ['COLUMN'])")
    assert seat("kaggle:env/python agent/main.py", "four-in-a-row").ask() == (5, 5)


def test_a_kaggle_agent_may_overrun_into_its_reserve(script, seat, monkeypatch):
    monkeypatch.setattr("noughts.plugins._programs._player.FIRST_MOVE", 0)
    script("main.py", "import time\ndef agent(obs): return time.sleep(0.9) or 0")
    assert seat("kaggle:main.py", "four-in-a-row", seconds=0.2).ask() == (0, 5)
    script("main.py", "import time\ndef agent(obs): time.sleep(1000)")
    assert "--engine-time" in str(failure(seat("kaggle:main.py", "four-in-a-row", seconds=0.01)))
