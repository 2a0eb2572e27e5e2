"""A finished game, move by move. It opens with the moves alone, and fills in the verdicts."""

from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from noughts.protocol import NoughtsError, events, replies
from noughts.terminal import _panel as panel
from noughts.terminal._commentary import Commentary
from noughts.terminal._graph import Graph
from noughts.terminal._keys import Key
from noughts.terminal._label import Label
from noughts.terminal._notes import NoteBox, in_full, says_something
from noughts.terminal._page import Page
from noughts.terminal._picture import Picture
from noughts.terminal._scene import Moment, Scene, numbering
from noughts.terminal._words import Telling, occasion

_STRIDE = 10


class Replay(Page):
    def __init__(self, telling: Telling, moves: replies.Analysis) -> None:
        super().__init__()
        self.heading = f"Replay · {telling.variant.title} · {occasion(telling.game)}"
        self.board = Picture()
        self._commentary = Commentary(replace(telling, brief=True), moves)
        self._graph = Graph(self._commentary)
        self._parts = {name: Label(id=name) for name in ("names", "ending", "comment", "value")}
        self._notes = [step.note for step in moves.steps]
        self._note = NoteBox(id="note")
        self._note.display = any(map(says_something, self._notes))
        self.set_class(self._note.display, "noted")
        self._at = self._end = len(moves.steps) - 1
        self._stepped = False
        self._failed = False
        self._lacking = ""
        """What to say in place of a value."""

    def body(self) -> ComposeResult:
        *above, value = self._parts.values()
        yield Horizontal(self.board, Vertical(*above, self._note, value, id="panel"), id="table")
        yield self._graph

    def on_mount(self) -> None:
        self.doing(self._fetch_verdicts)()

    def keys(self) -> list[Key]:
        def to(key: str, label: str, number: int) -> Key:
            return Key(key, label, partial(self._go, number))

        mistakes = self._commentary.mistakes
        coming = [number for number in mistakes if number > self._at] or mistakes
        return [
            to("left", "Previous", self._at - 1),
            to("right", "Next", self._at + 1),
            to("home", "First", 0),
            to("end", "Last", self._end),
            to("pageup", "", self._at - _STRIDE),
            to("pagedown", "", self._at + _STRIDE),
            *([to("m", "Next mistake", coming[0])] if coming else []),
            *([Key("i", "Note", self._show_note)] if says_something(self._notes[self._at]) else []),
            *([Key("t", "Try again", self.doing(self._fetch_verdicts))] if self._failed else []),
            *super().keys(),
        ]

    def draw(self) -> None:
        commentary, telling = self._commentary, self._commentary.telling
        number = Text(f"Move {self._at} of {self._end}" if self._at else "", "bold")
        value = panel.muted(self._lacking)
        if evaluation := commentary.evaluations[self._at]:
            outcome = telling.game.outcome if self._at == self._end else None
            is_final = outcome is not None and outcome.reason == "rules"
            value = evaluation.caption(telling, exact=commentary.analysis.solved, is_final=is_final)
        self._parts["names"].show(panel.lines(*(panel.name(telling, seat) for seat in (0, 1))))
        self._parts["ending"].show(
            panel.lines(panel.headline(telling), panel.muted(commentary.ending()))
        )
        self._parts["comment"].show(panel.lines(number, commentary.comment(self._at)))
        self._parts["value"].show(value)
        self._note.show_note(self._notes[self._at])
        self.board.show(self._scene())
        self._graph.show(commentary, self._at)

    def hear(self, event: events.Model) -> None:
        telling = self._commentary.telling
        if isinstance(event, events.Game) and event.game == telling.game.game:  # A new name.
            self._commentary = replace(self._commentary, telling=replace(telling, game=event))
        super().hear(event)

    def on_graph_picked(self, message: Graph.Picked) -> None:
        self._go(message.move)
        self.redraw()

    def _go(self, number: int) -> None:
        self._at, self._stepped = max(0, min(self._end, number)), True

    def _show_note(self) -> None:
        mover = self._commentary.mover(self._at)
        self.app.push_screen(in_full(self._commentary.telling, [(mover, self._notes[self._at])]))

    def _scene(self) -> Scene:
        steps, outcome = self._commentary.analysis.steps, self._commentary.telling.game.outcome
        step, better = steps[self._at], self._commentary.better(self._at)
        lines = outcome.lines if outcome and self._at == self._end else ()
        scene = Scene(
            step.rows,
            # A region that this move closed would be stamped over the better move.
            steps[self._at - 1].regions if better else step.regions,
            line=frozenset(cell for line in lines for cell in line),
            last=step.move[:2] if step.move else None,
            mistake=self._at in self._commentary.mistakes,
            hint=better,
            numbered=numbering(step.rows, self._commentary.telling.variant.falls),
            faint=frozenset(step.faint),
            moment=Moment(self._commentary.telling.game.game, self._at),
        )
        if step.move and step.effect:
            return scene.after(step.move, step.effect.action, step.effect.origin)
        return scene

    async def _fetch_verdicts(self) -> None:
        telling = self._commentary.telling
        self._failed, self._lacking = False, "Working out the verdicts…"
        self.redraw()
        try:
            analysis = await self.session.client.analysis(telling.game.game)
        except NoughtsError:
            self._failed, self._lacking = True, "The verdicts did not come."
            raise
        self._commentary, self._lacking = (
            replace(self._commentary, analysis=analysis),
            "No verdicts for this game.",
        )
        if not self._stepped and analysis.losing_move:
            self._at = analysis.losing_move
