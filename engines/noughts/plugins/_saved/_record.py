"""One game from a game file. The file may be anyone's, so its text is made safe to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from shlex import quote

from noughts.plugins import _names
from noughts.plugins._errors import PluginError, VariantFailed, summarise
from noughts.plugins._loading._plugin import EnginePlugin, VariantPlugin
from noughts.plugins._loading._registry import Registry
from noughts.plugins._saved._format import SavedGame, SavedSeat
from noughts.rules import IllegalMove, Note
from noughts.rules._note import tidy_note
from noughts.rules._progress import Progress

_LONGEST_NAME = 80
_LONGEST_TEXT = 1000
_LONGEST_TIME = 3600
_JOINERS = "\u200c\u200d"


def one_line(text: str, limit: int = _LONGEST_TEXT) -> str:
    """With nothing in it that a terminal would obey."""
    if len(text) <= limit and text.isprintable():
        return text.strip()
    line = " ".join(text.split())
    line = line if len(line) <= limit else line[: limit - 1] + "…"
    return "".join(c if c.isprintable() or c in _JOINERS else "?" for c in line)


def _shown_name(seat: SavedSeat) -> str:
    """A guest's is followed by their tag, as it is on a server."""
    name = one_line(seat.name, _LONGEST_NAME) or "?"
    return f"{name} #{one_line(seat.id[:4])}" if seat.id and seat.registered is False else name


@dataclass(frozen=True, eq=False)
class GameRecord:
    """Moves are given by their index in the history. The one after the last is the failure's."""

    number: int
    saved: SavedGame

    @property
    def names(self) -> list[str]:
        return [_shown_name(seat) for seat in self.saved.seats]

    @property
    def variant_name(self) -> str:
        return one_line(self.saved.variant, _LONGEST_NAME)

    @property
    def loser(self) -> int | None:
        end = self.saved.outcome
        return None if end is None or end.winner is None else 1 - end.winner

    @property
    def failure(self) -> str | None:
        failure = self.saved.failure
        return (one_line(failure.message) or "No cause was given.") if failure else None

    @property
    def engine_time(self) -> float | None:
        seconds = self.saved.engine_time
        return seconds if seconds and 0 < seconds <= _LONGEST_TIME else None

    def note(self, index: int) -> Note | None:
        note = self.saved.notes[index] if index < len(self.saved.notes) else None
        return tidy_note(note.text, note.value) if note else None

    def seconds(self, index: int) -> float | None:
        seconds = self.saved.times[index] if index < len(self.saved.times) else None
        return seconds if seconds is not None and 0 <= seconds < inf else None

    def seed(self, index: int) -> int | None:
        saved = self.saved
        seed = saved.seeds[index] if index < len(saved.seeds) else None
        if saved.failure and index == len(saved.history):
            seed = saved.failure.seed
        return int(seed) if seed and seed.isdecimal() and len(seed) < 100 else None

    def spec(self, seat: int) -> str | None:
        """What the file says names a seat's engine. It is for showing, and must not be loaded."""
        saved = self.saved.seats[seat]
        spec = saved.engine or (_names.slug(saved.name) if saved.kind == "engine" else "")
        return spec if spec and spec.isprintable() and len(spec) <= _LONGEST_TEXT else None

    def seats_of(self, engine: EnginePlugin) -> list[int]:
        """The seats that this engine had, or else one of its name."""
        called = {_names.loose(text) for text in (engine.name, engine._label, engine.title)}
        return [seat for seat in (0, 1) if self.spec(seat) == engine._spec] or [
            seat for seat in (0, 1) if _names.loose(self.saved.seats[seat].name) in called
        ]

    def rules(self, registry: Registry, given: Sequence[VariantPlugin]) -> VariantPlugin:
        """Its variant: one that the user has `given`, or an installed one, never the file's own."""
        name, spec = self.saved.variant, self.saved.rules
        named = [p for p in given if p._spec == spec] or [p for p in given if p.name == name]
        if named:
            return named[0]
        if not spec and name in registry.variants:
            return registry.variants[name]
        if len(given) == 1:
            return given[0]
        option = quote(one_line(spec)) if spec else "FILE.py"
        raise PluginError(
            f"The variant {self.variant_name!r} is not installed, and code that a game file names "
            f"is never loaded unasked. If you trust its code, add -v {option}"
        )

    def steps(self, rules: VariantPlugin) -> list[Progress]:
        """The start, and the game after each move. Raises `PluginError` if a move is illegal."""
        try:
            game = Progress(rules.variant.start())
            for move in self.saved.history:
                game = game.after(move)
            _ = game.outcome  # so that a hook that raises does so here
        except IllegalMove as objection:
            why = one_line(str(objection))
            if game.draw:
                why = f"The game was drawn by {game.draw} at move {game.count}."
            raise PluginError(
                f"Move {game.count + 1} of game {self.number} is illegal in {rules.name}: {why}"
            ) from None
        except Exception as error:
            raise VariantFailed(f"The variant {rules.name!r} raised {summarise(error)}.") from None
        return game.steps()
