"""One tournament: its live standings, your part in it, a game in progress, and the podium."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from noughts.protocol import commands, events
from noughts.sdk import Tournament
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal import _standings_table as table
from noughts.terminal import _tournament_words as words
from noughts.terminal._dialogs import Note, ask
from noughts.terminal._gallery import watch_over
from noughts.terminal._keys import Key
from noughts.terminal._label import Label
from noughts.terminal._name_fitting import labelled
from noughts.terminal._named_list import NamedList
from noughts.terminal._names import called
from noughts.terminal._page import Page
from noughts.terminal._picture import Picture
from noughts.terminal._results import show_results
from noughts.terminal._scene import Scene
from noughts.terminal._words import count

_TICK = 0.5
_ROW_MARGINS = 3
"""The padding of an option, and the scroll bar."""


class Standings(Page):
    AUTO_FOCUS = "OptionList"
    heading = "Tournament"

    def __init__(self, tournament: str, invite: str = "") -> None:
        """A private tournament needs its `invite`, unless you are in it."""
        super().__init__()
        self.tournament, self._key = tournament, invite or tournament
        self._watched: Tournament | None = None
        self._browsing = False
        """The player has turned the page, which therefore no longer follows their own row."""
        self._list, self._board = NamedList(), Picture()
        names = ("terms", "own", "podium", "legend", "caption")
        self._parts = {name: Label(id=name) for name in names}

    @property
    def _entrant(self) -> events.Entrant | None:
        return self.session.entrant(self.tournament)

    @property
    def _chosen(self) -> events.TournamentStanding | None:
        rows = self._watched.state.standings if self._watched else ()
        return next((row for row in rows if row.player.id == self._list.chosen), None)

    def body(self) -> ComposeResult:
        terms, own, podium, legend, caption = self._parts.values()
        with Vertical(id="tournament"):
            yield from (terms, own, podium)
            with Horizontal():
                yield Vertical(legend, self._list, id="rows")
                yield Vertical(caption, self._board, id="featured")

    def on_mount(self) -> None:
        self._turn_to(self._entrant.page if self._entrant else 1)
        self.set_interval(_TICK, self._tick)

    def on_unmount(self) -> None:
        app, watched = self.app, self._watched

        async def unwatch() -> None:
            pages = (page for page in app.screen_stack if isinstance(page, Standings))
            if watched and all(page.tournament != watched.id for page in pages):
                await watched.unwatch()

        self.noughts.in_background(unwatch)

    def keys(self) -> list[Key]:
        if not (watched := self._watched):
            return super().keys()
        state, chosen, keys = watched.state, self._chosen, []
        if chosen:
            games = partial(self.attempt, "open", partial(show_results, self, watched, chosen))
            watch = partial(self.attempt, "open", partial(watch_over, self, chosen.game or ""))
            keys += [Key("enter", "Watch", watch) if chosen.game else Key("enter", "Games", games)]
            keys += [Key("g", "", games)]
        keys += self._own_keys(state) if state.status != "over" else []
        if chosen and chosen.player.id != self.session.me:
            challenge = partial(self.noughts.challenge, chosen.player, state.variant)
            keys.append(Key("c", "Challenge", challenge))
        if state.pages > 1:
            before, after = (state.page - 2) % state.pages + 1, state.page % state.pages + 1
            keys.append(Key("left", "", partial(self._browse, before)))
            keys.append(Key("right", "Page", partial(self._browse, after)))
        return [*keys, Key("?", "Rules", partial(self._show_rules, state)), *super().keys()]

    def draw(self) -> None:
        if self.is_active:
            self.noughts.alerts.see(self.tournament)
        state, width = self._watched.state if self._watched else None, self.app.size.width - 4
        self._parts["own"].show(self._own_part(state))
        self._parts["podium"].display = bool(state and state.podium)
        if not (state and self._watched):
            return
        paging = f" · page {state.page} of {state.pages}" if state.pages > 1 else ""
        self.heading = f"Tournament · {count(state.total, 'entrant')}{paging}"
        stage = Text(words.progress(state, self.session.age(self._watched)), palette.STRIKE)
        terms = panel.muted(words.terms(state, self.session.variant(state.variant).title))
        code = panel.muted("Code ") + Text(state.invite, palette.INK)
        self._parts["terms"].show(
            panel.lines(
                panel.spread(Text(state.name, "bold"), stage, width),
                panel.spread(terms, code, width),
            )
        )
        self._parts["podium"].show(table.podium(state.podium, width))
        self._draw_rows(state)
        self._draw_game(self._watched)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        """A click opens the game that the entrant is playing, and otherwise only chooses them."""
        if (chosen := self._chosen) and chosen.game:
            self.attempt("open", partial(watch_over, self, chosen.game))

    def _own_keys(self, state: events.Tournament) -> list[Key]:
        entrant, join = self._entrant, self.doing(self._join)
        if not entrant or entrant.standing.state == "left":
            is_closed = state.format == "round-robin" and state.status != "waiting" and not entrant
            return [] if is_closed else [Key("j", "Join", join)]
        leave = Key("l", "Leave", self.doing(self._leave))
        if entrant.standing.state == "paused":
            return [Key("p", "Resume", join), Key("j", "", join), leave]
        is_in = entrant.standing.state == "active"
        return [Key("p", "Pause", self.doing(self._pause)), leave] if is_in else []

    def _own_part(self, state: events.Tournament | None) -> Text:
        if not (entrant := self._entrant):
            is_open = state and state.status != "over"
            return panel.muted("You are watching, and have not entered." if is_open else "")
        is_paused = entrant.standing.state == "paused" and entrant.status != "over"
        place = words.place(entrant)
        return panel.lines(
            Text(f"You are {place}" if place else "", f"bold {palette.ACCENT}"),
            Text(entrant.text, palette.STRIKE if is_paused else ""),
        )

    def _draw_rows(self, state: events.Tournament) -> None:
        me = self.session.me
        width = self.query_one("#rows").size.width - _ROW_MARGINS
        rows = {
            row.player.id: table.row(row, width, state.status, is_own=row.player.id == me)
            for row in state.standings
        }
        self._parts["legend"].show(table.heading(width) if rows else panel.muted("No entrants."))
        self._list.offer(rows, me, list(rows).index(me) if me in rows else 0)

    def _draw_game(self, watched: Tournament) -> None:
        """The chosen entrant's game if it is among the top ones, and otherwise the top game."""
        games, chosen = watched.boards.games if watched.boards else (), self._chosen
        own = (game for game in games if chosen and game.game == chosen.game)
        game = next(own, games[0] if games else None)
        room = self.query_one("#featured").size.width - len("vs ")
        names = [labelled(seat, room=room).plain for seat in game.seats if seat] if game else []
        self._parts["caption"].show(panel.muted("\nvs ".join(names)))
        self._board.show(Scene.of(game) if game else Scene())

    def _tick(self) -> None:
        if not self.is_active:
            return
        entrant, watched = self._entrant, self._watched
        if entrant and watched and entrant.page != watched.state.page and not self._browsing:
            self._turn_to(entrant.page)
        self.redraw()

    def _browse(self, page: int) -> None:
        self._browsing = True
        self._turn_to(page)

    def _turn_to(self, page: int) -> None:
        async def watch() -> None:
            self._watched = await self.session.client.watch_tournament(self._key, page=page)
            self._key = self._watched.invite

        self.attempt("watch", watch)

    async def _join(self) -> None:
        await self.session.client.join_tournament(self._key)
        self._browsing = False

    async def _pause(self) -> None:
        await self.session.client.request(commands.PauseTournament(tournament=self._key))

    async def _leave(self) -> None:
        detail = "You get no more games. Your results stand."
        if await ask(self, "Leave this tournament?", detail, "Leave"):
            await self.session.client.request(commands.LeaveTournament(tournament=self._key))

    def _show_rules(self, state: events.Tournament) -> None:
        variant = self.session.variant(state.variant)
        link = Text(f"{self.session.shared_site}/tournament/{state.invite}", palette.ACCENT)
        parts = (
            panel.lines(
                panel.muted(f"Organised by {called(state.organiser)}. Others join at:"), link
            ),
            Text(words.scoring(state)),
            Text.assemble((f"{variant.title}. ", "bold"), variant.description, " ", variant.rules),
        )
        self.app.push_screen(Note(state.name, Text("\n\n").join(parts)))
