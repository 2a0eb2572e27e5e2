"""What `noughts ask` is to ask: from a board, a list of moves or a saved game."""

import re
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from noughts.cli._mistake import Mistake
from noughts.cli._move_text import read_moves
from noughts.cli._piped import board_text, return_to_keyboard
from noughts.cli._replay_words import tell_of_skipped
from noughts.cli._solve_input import read_position
from noughts.plugins import EnginePlugin, Registry, VariantPlugin
from noughts.plugins._for_cli import GameRecord, Turn, pick_game, read_games
from noughts.rules import Move
from noughts.rules._for_cli import Progress

_GAME_FILES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True)
class Question:
    rules: VariantPlugin
    turns: tuple[Turn, ...]
    """The seat's turns so far, ending with the one that is asked."""
    asked: int = 1
    """How many of the last of those the engine is run on."""
    seconds: float = 1.0
    game: GameRecord | None = None
    remarks: tuple[str, ...] = ()

    def adjusted(
        self, engine: EnginePlugin, seeds: list[int] | None, seconds: float | None, *, fresh: bool
    ) -> Self:
        """With the options applied, and with only the turns that this engine needs."""
        turns, asked = list(self.turns), self.asked
        if seeds:
            if len(seeds) > len(turns):
                raise Mistake(
                    f"There are {len(seeds)} seeds, but this is the engine's turn number "
                    f"{len(turns)}. Give at most one seed for each of its turns."
                )
            for back, seed in enumerate(reversed(seeds), 1):
                turns[-back] = turns[-back]._replace(seed=seed)
            asked = max(asked, len(seeds))
        if not engine._resumes:
            asked = len(turns)
        if fresh or engine._source.built_in:  # The built-in levels keep no memory.
            asked = 1
        return replace(self, turns=tuple(turns), asked=asked, seconds=seconds or self.seconds)


def read_seeds(text: str) -> list[int]:
    words = re.findall(r"[^\s,]+", text)
    if not words or not all(re.fullmatch(r"-?\d{1,100}", word) for word in words):
        raise Mistake(f"--seed takes whole numbers, such as 17,99,5, not {reprlib.repr(text)}.")
    return list(map(int, words))


def game_file(words: Sequence[str] | None, *, is_wanted: bool) -> str | None:
    """The file of games, if that is what was given in the place of a board."""
    if words and len(words) == 1 and (is_wanted or Path(words[0]).suffix.lower() in _GAME_FILES):
        return words[0]
    if is_wanted:
        raise Mistake("--game and --move need a file of games. For a list of moves, use --moves.")
    return None


def first_variant(engine: EnginePlugin, registry: Registry) -> VariantPlugin:
    return registry.variant(next(filter(engine.plays, registry.variants), "classic"))


def from_position(
    words: Sequence[str] | None, moves: str | None, last: str | None, rules: VariantPlugin
) -> Question:
    variant, remarks = rules.variant, list[str]()
    if moves is not None or (typed := board_text(words)) is None:
        history = read_moves(moves or "", variant)
    else:
        if not words or list(words) == ["-"]:
            return_to_keyboard()
        board, found = read_position(typed, variant, last)
        if found is None:
            remark = "No order of moves was found that leads here, so ctx.history is empty."
            return Question(
                rules, (Turn(_unfinished(Progress(board)).board, (), 0),), remarks=(remark,)
            )
        if len(history := found) > 2:
            remarks.append("ctx.history is one order of moves that leads here.")
    steps = Progress.of(variant, history).steps()
    return Question(rules, _turns(steps, history, len(history)), remarks=tuple(remarks))


def from_file(
    path: str,
    which: str | None,
    number: int | None,
    engine: EnginePlugin,
    registry: Registry,
    given: VariantPlugin | None,
) -> Question:
    games, skipped = read_games(path)
    if path == "-":
        return_to_keyboard()
    tell_of_skipped(skipped)
    game = pick_game(games, which) if which is not None else _likely_game(games, engine, number)
    rules = game.rules(registry, [given] if given else [])
    if given and rules is not given:
        raise Mistake(f"Game {game.number} is of {rules.name}, not {given.name}. Leave out -v.")
    steps, history = game.steps(rules), game.saved.history
    count = len(history) + (not steps[-1].outcome)
    if number and number > count:
        raise Mistake(f"Game {game.number} has no move {number}. Give one from 1 to {count}.")
    index = number - 1 if number else _likely_move(game, steps, engine)
    turns = _turns(steps, history, index)
    turns = (*(t for t in turns[:-1] if len(t.history) >= game.saved.opening), turns[-1])
    turns = tuple(turn._replace(seed=game.seed(len(turn.history)) or 0) for turn in turns)
    unseeded = ("The game has no seed for this move, so chance may choose differently.",)
    remarks = unseeded if game.seed(index) is None else ()
    return Question(rules, turns, len(turns), game.engine_time or 1.0, game, remarks)


def _likely_game(games: list[GameRecord], engine: EnginePlugin, move: int | None) -> GameRecord:
    """The only game, or else the first in which the engine failed."""
    if len(games) == 1:
        return games[0]
    for game in games if move is None else ():
        if game.failure and game.loser in game.seats_of(engine):
            return game
    raise Mistake(
        f"The file has {len(games):,} games. Choose one with --game; "
        "`noughts replay FILE --list` lists them."
    )


def _likely_move(game: GameRecord, steps: list[Progress], engine: EnginePlugin) -> int:
    """The engine's failure, or else its last move. One that did not play is given any failure."""
    seats, end = game.seats_of(engine), len(steps) - 1
    if game.failure and (steps[end].board.turn in seats or not seats):
        return end
    if own := [index for index in range(end) if steps[index].board.turn in seats]:
        return own[-1]
    raise Mistake(
        f"{engine._label} made no move in game {game.number}, between "
        f"{' and '.join(game.names)}. Choose a move with --move."
    )


def _turns(steps: Sequence[Progress], history: Sequence[Move], index: int) -> tuple[Turn, ...]:
    """The turns, up to this one, of the seat that makes move `index`."""
    seat = _unfinished(steps[index]).board.turn
    own = (i for i in range(index + 1) if steps[i].board.turn == seat)
    return tuple(Turn(steps[i].board, tuple(history[:i]), 0) for i in own)


def _unfinished(game: Progress) -> Progress:
    if game.outcome:
        raise Mistake(
            "That game is over, so there is no move to ask for. Give an earlier position."
        )
    return game
