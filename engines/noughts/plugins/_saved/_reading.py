"""Reading a game file, and picking games from it."""

import re
import reprlib
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import msgspec

from noughts.plugins import _names
from noughts.plugins._errors import PluginError
from noughts.plugins._saved._format import SavedGame
from noughts.plugins._saved._record import GameRecord, one_line

_MOST_MEGABYTES = 200
_NAMES_LISTED = 40
_DECODER = msgspec.json.Decoder(SavedGame, strict=False)


class GameFile(NamedTuple):
    games: list[GameRecord]
    skipped: list[str]
    """A sentence for each line that is not a game."""


def read_games(path: str) -> GameFile:
    """Read a file, or standard input for `-`. Raises `PluginError` if it holds no game."""
    name = "Standard input" if path == "-" else one_line(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read((_MOST_MEGABYTES << 20) + 1)
    except OSError as error:
        raise PluginError(f"Cannot read {name}: {error.strerror}. Give a file of games.") from None
    if len(data) > _MOST_MEGABYTES << 20:
        raise PluginError(f"{name} is over {_MOST_MEGABYTES} MB. Divide it with `split -l 50000`.")
    texts = (line.decode("utf-8-sig", errors="replace").strip() for line in data.splitlines())
    lines = [(number, text) for number, text in enumerate(texts, 1) if text]
    found: dict[int, SavedGame] = {}
    faults: dict[int, str] = {}
    for position, (number, text) in enumerate(lines, 1):
        try:
            found[position] = _decode(text)
        except (ValueError, RecursionError) as error:
            faults[number] = _fault(error)
    if not found:
        cause = next((f"line {number} {fault}" for number, fault in faults.items()), "it is empty")
        raise PluginError(
            f"{name} has no games: {cause}. A game file is UTF-8, with a game in JSON on each "
            "line, as `noughts arena --out` writes it. `jq -c '[.] | flatten[]'` converts JSON."
        )
    skipped = [f"Skipped line {number}, which {fault}." for number, fault in faults.items()]
    return GameFile(_numbered(found), skipped)


def _decode(text: str) -> SavedGame:
    game = _DECODER.decode(text)
    if game.outcome and game.outcome.winner not in (0, 1, None):
        raise msgspec.ValidationError("its winner must be 0, 1 or null")
    return game


def _fault(error: Exception) -> str:
    if isinstance(error, msgspec.ValidationError):
        return f"is not a game ({one_line(str(error), 200)})"
    return "is cut off" if "truncated" in str(error) else "is not JSON"


def _numbered(games: dict[int, SavedGame]) -> list[GameRecord]:
    """An arena's games keep their own numbers. Any others are counted from the file's start."""
    ids = [re.fullmatch(r"arena-([1-9][0-9]{0,8})", game.game) for game in games.values()]
    own = dict.fromkeys(int(found[1]) for found in ids if found)
    records = map(GameRecord, own if len(own) == len(games) else games, games.values())
    return sorted(records, key=lambda record: record.number)


def pick_game(games: Sequence[GameRecord], text: str) -> GameRecord:
    """The game with this number, or else this id."""
    wanted = text.strip().removeprefix("#").casefold()
    found = [game for game in games if str(game.number) == wanted.lstrip("0")]
    found += [game for game in games if game.saved.game.casefold() == wanted]
    if not found:
        first, last = games[0].number, games[-1].number
        span = f"a number from {first} to {last}" if first < last else str(first)
        raise PluginError(f"There is no game {reprlib.repr(text)}. Give {span}, or a game's id.")
    return found[0]


def pick_losses(games: Sequence[GameRecord], text: str) -> tuple[str, list[GameRecord]]:
    """The name of the player that `text` means, and the games that it lost."""
    seats = {name: (game, i) for game in games for i, name in enumerate(game.names)}
    names = {name: game.spec(i) or "" for name, (game, i) in seats.items()}
    untagged = {name: game.saved.seats[i].name for name, (game, i) in seats.items()}
    wanted, file = _names.loose(text), str(Path(text).absolute())
    tests = (
        lambda name, spec: name == text,
        lambda name, spec: wanted and _names.loose(name) == wanted,
        lambda name, spec: wanted and _names.loose(untagged[name]) == wanted,
        lambda name, spec: spec in (text, file),
        lambda name, spec: spec.startswith(file + ":"),
        lambda name, spec: f"/{text}:" in f"{spec}:",
        lambda name, spec: _words(text) and _words(text) == _words(spec),
        lambda name, spec: _words(text) and _words(text) <= _words(spec),
        lambda name, spec: wanted and wanted in _names.loose(name),
    )
    matches = next(filter(None, ([n for n in names if t(n, names[n])] for t in tests)), [])
    if len(matches) != 1:
        choices = sorted(matches or names)
        listed = ", ".join(choices[:_NAMES_LISTED]) + (", …" * (len(choices) > _NAMES_LISTED))
        cause = "More than one player is" if matches else "No player in these games is"
        raise PluginError(f"{cause} called {reprlib.repr(text)}. Choose from {listed}.")
    (name,) = matches
    return name, [g for g in games if g.loser is not None and g.names[g.loser] == name]


def _words(spec: str) -> set[str]:
    """What is left of a way to write an engine without its folders, and without `:play`."""
    words = re.split(r"[:,\s'\"]+", re.sub(r"cd .* && ", "", spec))
    return {word.rpartition("/")[2] for word in words} - {"", "play"}
