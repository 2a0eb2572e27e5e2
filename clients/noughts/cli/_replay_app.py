"""`noughts replay` in a terminal. The board is there at once, and a worker adds the analysis."""

import asyncio
import signal
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from noughts.cli._replay_games import Games, Opened
from noughts.cli._replay_list import GameList
from noughts.cli._replay_panel import keys, panel, scene
from noughts.plugins import PluginError, Pool
from noughts.plugins._for_cli import review_in, summarise
from noughts.terminal._for_cli import THEME, Picture, Scene

_FAR = 1_000_000
_SETTLING = 0.1
"""A game that is only passed on the way to another is not analysed."""


def run_replay(
    games: Games, heading: str, skipped: Sequence[str], step: int | None, *, as_list: bool
) -> None:
    async def run() -> str:
        async with Pool(games.registry, seconds=5, memory_mb=1024, size=2) as pool:
            app = Replay(games, pool, heading, skipped, step, as_list=as_list)
            # Without this the terminal would be left in the application's mode.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
            await app.run_async(mouse=False)  # so that the terminal's own selection works
            return app.command

    if command := asyncio.run(run()):
        print(command)


class Replay(App[None]):
    CSS = """
    .bar { height: 1; padding: 0 1; background: $surface; text-wrap: nowrap; }
    Horizontal, #games { height: 1fr; padding: 0 1; }
    #games { text-wrap: nowrap; }
    GameList { background: $background; }
    Input { padding: 0 1; }
    Picture { width: 1fr; max-width: 90; height: 100%; }
    #panel { width: 38%; min-width: 28; max-width: 60; height: 100%; padding: 0 0 0 1; }
    #command { height: 2; padding: 0 1; color: $text-muted; }
    """
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,backspace", "step(-1)"),
        Binding("right,space", "step(1)"),
        Binding("pageup", "step(-10)"),
        Binding("pagedown", "step(10)"),
        Binding("home", f"step(-{_FAR})"),
        Binding("end", f"step({_FAR})"),
        Binding("m,M", "mistake"),
        Binding("n,N,down", "game(1)"),
        Binding("p,P,up", "game(-1)"),
        Binding("l,L,slash", "list"),
        Binding("c,C", "copy"),
        Binding("q,Q,escape", "quit"),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        games: Games,
        pool: Pool,
        heading: str,
        skipped: Sequence[str],
        step: int | None,
        *,
        as_list: bool,
    ) -> None:
        super().__init__()
        self._games, self._pool, self._heading, self._skipped = games, pool, heading, skipped
        self._first_step, self._as_list = step, as_list
        self._index = self._step = 0
        self._game: Opened | None = None
        self._reviewed: dict[int, Opened] = {}
        self._remark = ""
        """Why there is no analysis yet, or no game."""
        self._board = Picture()
        self._top, self._keys = Static(classes="bar"), Static(classes="bar")
        self._panel, self._command = Static(id="panel"), Static(id="command")
        self.register_theme(THEME)
        self.theme = THEME.name

    @property
    def command(self) -> str:
        """The `ask` command for the move that is shown."""
        return self._game.ask_command(self._step) if self._game and self._step else ""

    def compose(self) -> ComposeResult:
        yield from (self._top, Horizontal(self._board, self._panel), self._command, self._keys)

    def on_mount(self) -> None:
        self._open(0, self._first_step)
        if self._skipped:
            more = f" And {len(self._skipped) - 1:,} more." * (len(self._skipped) > 1)
            self.notify(self._skipped[0] + more, severity="warning", markup=False)
        if self._as_list:
            self.action_list()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def action_step(self, steps: int) -> None:
        if self._game:
            self._step = max(0, min(self._game.end, self._step + steps))
            self._draw()

    def action_mistake(self) -> None:
        if game := self._game:
            steps = game.mistakes + [game.end] * (game.end > game.moves)
            if coming := [step for step in steps if step > self._step] or steps:
                self.action_step(coming[0] - self._step)
            else:
                self.notify(
                    "No mistake was found." if game.reviewed else self._remark, markup=False
                )

    def action_game(self, games: int) -> None:
        if 0 <= self._index + games < len(self._games.records):
            self._open(self._index + games)

    def action_list(self) -> None:
        self.push_screen(GameList(self._games.records, self._index), self._open)

    def action_copy(self) -> None:
        if self.command:
            self.copy_to_clipboard(self.command)
            self.notify("Copied the command, if this terminal allows it. Quitting prints it too.")

    def _open(self, index: int | None, step: int | None = None) -> None:
        if index is None:
            return
        self.workers.cancel_group(self, "review")
        self._index, self._remark = index, "Analysing…"
        try:
            game = self._reviewed.get(index) or self._games.open(self._games.records[index])
        except PluginError as error:
            self._game, self._remark = None, str(error)
        else:
            usual = game.end if game.record.failure else 0
            self._game, self._step = game, usual if step is None else min(step, game.end)
            if not game.reviewed:
                self._review(index, game)
        self._draw()

    @work(group="review")
    async def _review(self, index: int, game: Opened) -> None:
        def progress(done: int) -> None:
            self._remark = f"Analysing… {done} of {len(game.boards)}"
            self._draw()

        await asyncio.sleep(_SETTLING)
        try:
            game.reviewed = await review_in(
                self._pool, game.rules.name, game.record, game.boards, progress
            )
            self._reviewed[index] = game
        except PluginError as error:
            self._remark = f"No analysis. {error}"
        self._draw()

    def _draw(self) -> None:
        records = self._games.records
        record, shown = records[self._index], Scene()
        try:
            shown = scene(self._game, self._step) if self._game else shown
        except Exception as error:
            self._game, self._remark = None, f"The variant raised {summarise(error)}."
        game, place = self._game, f"{self._index + 1:,} of {len(records):,}"
        title = game.rules.title if game else record.variant_name
        number = f"Game {record.number}" + f" ({place})" * (len(records) > 1)
        if records[-1].number == len(records):
            number = f"Game {place}"
        self._top.update(Text(f"{number} · {title} · {self._heading}"))
        self._board.show(shown)
        self._panel.update(panel(game, self._step, self._remark) if game else Text(self._remark))
        command, width = Text(self.command), max(20, self.size.width - 2)
        if len(command.wrap(self.console, width)) > 2:  # A part of it must not look like the whole.
            command.truncate(width - 1)
            command.append("…\nPress c to copy the whole command, or q to print it.")
        self._command.update(command)
        self._keys.update(keys(game, several=len(records) > 1))
