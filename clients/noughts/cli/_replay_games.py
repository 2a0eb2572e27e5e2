"""The games that `noughts replay` was given, each with its rules and its boards."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from noughts.cli._mistake import Mistake
from noughts.cli._move_text import written
from noughts.cli._plural import count
from noughts.plugins import PluginError, Registry, VariantPlugin
from noughts.plugins._for_cli import GameRecord, Reviewed
from noughts.rules import Board, Cell, Move
from noughts.rules._for_cli import Progress


@dataclass
class Opened:
    """A game's steps: 0 is the start, and step N is move N. A failure is one more step."""

    record: GameRecord
    rules: VariantPlugin
    steps: list[Progress]
    file: str
    reviewed: Reviewed | None = None

    @cached_property
    def boards(self) -> list[Board]:
        return [step.board for step in self.steps]

    @property
    def moves(self) -> int:
        return len(self.boards) - 1

    @property
    def end(self) -> int:
        return self.moves + (self.record.failure is not None)

    @property
    def mistakes(self) -> list[int]:
        verdicts = self.reviewed.review.verdicts if self.reviewed else ()
        return [step for step, verdict in enumerate(verdicts, 1) if verdict == "mistake"]

    def better(self, step: int) -> Move | None:
        """What to play instead of a mistake. Another cell is easier to see than another mark."""
        if not self.reviewed or step not in self.mistakes:
            return None
        played = self.record.saved.history[step - 1]
        others = (m for m in self.reviewed.review.assessments[step - 1].best if m != played)
        return min(others, key=lambda move: move[:2] == played[:2], default=None)

    def line(self, step: int) -> frozenset[Cell]:
        end = self.boards[min(step, self.moves)].outcome
        return frozenset(cell for line in end.lines for cell in line) if end else frozenset()

    def ask_command(self, step: int) -> str:
        """It is made here: the one that the file holds could be any command at all."""
        spec = self.record.spec(self.boards[step - 1].turn) or "ENGINE"
        words = ["noughts", "ask", _from_here(spec)]
        if self.file != "-" and Path(self.file).is_file():
            words += [self.file, "--game", str(self.record.number), "--move", str(step)]
            if self.record.saved.rules or self.rules._spec != self.record.saved.variant:
                words += ["-v", _from_here(self.rules._spec)]
            return shlex.join(words)
        moves = " ".join(map(written, self.record.saved.history[: step - 1]))
        own = (i for i in range(step) if self.boards[i].turn == self.boards[step - 1].turn)
        seeds = map(self.record.seed, own)
        words += ["-v", _from_here(self.rules._spec), "--moves", moves]
        if known := [str(seed) for seed in seeds if seed is not None]:
            words += ["--seed", ",".join(known)]
        return shlex.join([*words, "--engine-time", f"{self.record.engine_time or 1:g}"])


@dataclass
class Games:
    file: str
    records: list[GameRecord]
    registry: Registry
    given: list[VariantPlugin]

    def drop_those_without_rules(self) -> list[str]:
        """Returns what to say of them. Raises `Mistake` if no game is left."""
        kept, causes, used = [], Counter[str](), set()
        for record in self.records:
            try:
                used.add(record.rules(self.registry, self.given).name)
                kept.append(record)
            except PluginError as error:
                causes[str(error)] += 1
        if not kept:
            raise Mistake(next(iter(causes)))
        if self.given and used.isdisjoint(rules.name for rules in self.given):
            raise Mistake(f"None of these games is of {self.given[0].name}. Leave out -v.")
        self.records = kept
        return [f"Skipped {count(games, 'game')}. {cause}" for cause, games in causes.items()]

    def open(self, record: GameRecord) -> Opened:
        """Raises `PluginError` if the game breaks its rules."""
        rules = record.rules(self.registry, self.given)
        return Opened(record, rules, record.steps(rules), self.file)


def _from_here(spec: str) -> str:
    """A file's spec is shorter from the current folder."""
    short = spec.removeprefix(f"{Path.cwd()}/")
    return short if re.match(r"\w[^:]*\.(py|toml)(:|$)", short) else spec
