"""A game against somebody else: the invite, resigning, and rematches."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container

from noughts.protocol import commands
from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Confirm
from noughts.terminal._page import Key, Label
from noughts.terminal._replay import Replay
from noughts.terminal._table import Table

_LOCAL_ONLY = (
    "This address works on this computer only. For a friend elsewhere, run "
    "`noughts serve --host 0.0.0.0` and give its address to --server."
)


class Contest(Table):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._invitation = Label(classes="card")
        self._anteroom = Container(self._invitation, classes="middle")
        self._asked = False
        self._declined = False

    @property
    def _link(self) -> str:
        return f"{self.session.venue.site}/join/{self.game.invite}"

    @property
    def _offers(self) -> tuple[bool, bool]:
        """Whether you, and whether the opponent, have asked for a rematch."""
        seat, offers = self.game.seat or 0, self.game.state.rematch
        return offers[seat], offers[1 - seat]

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._anteroom

    def on_mount(self) -> None:
        self.attempt("follow", self._follow_rematches)

    def keys(self) -> list[Key]:
        state, (mine, theirs) = self.game.state, self._offers
        if state.status == "waiting":
            return [Key("c", "Copy link", self._copy), Key("escape", "Withdraw", self.leave)]
        if state.status != "over":
            return [Key("r", "Resign", self._ask_to_resign), *super().keys()]
        keys = []
        if all(state.seats) and not mine:
            keys.append(Key("a", "Accept rematch" if theirs else "Rematch", self.doing(self._ask)))
        if mine or theirs:
            keys.append(Key("d", "Withdraw offer" if mine else "Decline", self.doing(self._refuse)))
        if state.mode == "match":
            keys.append(Key("n", "New opponent", self._seek_again))
        return [*keys, *super().keys()]

    def draw(self) -> None:
        mine = self._offers[0]
        self._declined = not mine and (self._declined or self._asked)
        self._asked = mine
        super().draw()
        waiting = self.game.state.status == "waiting"
        self._anteroom.display, self.query_one("#table").display = waiting, not waiting
        if waiting:
            self._invitation.show(self._invite())
        elif self.focused is None:
            self.set_focus(self.board)

    def remark(self) -> Text | None:
        mine, theirs = self._offers
        if mine:
            return panel.muted("Rematch offered…")
        if theirs:
            other = self.telling.who(1 - (self.game.seat or 0))
            return Text(f"{other} wants a rematch.", palette.GOOD)
        return panel.muted("The rematch was declined.") if self._declined else None

    def leave(self) -> None:
        state = self.game.state
        if state.status == "playing" and state.clock:
            self._ask_to_resign()
            return
        if state.status == "waiting":
            self.noughts.in_background(self.game.abort)
        elif any(self._offers):
            self.noughts.in_background(self.game.decline_rematch)
        self.close()

    def _invite(self) -> Text:
        parts = (
            Text(self.telling.headline(), "bold"),
            panel.lines(
                panel.muted("Send this link, for a browser or for `noughts play LINK`:"),
                Text(self._link if self.game.invite else "…", palette.ACCENT),
            ),
            panel.muted("Or read out the code: ") + Text(self.game.invite or "…", palette.INK),
            panel.muted(_LOCAL_ONLY if self.session.venue.is_local else ""),
            panel.muted("To take the other seat yourself, add --guest."),
        )
        return Text("\n\n").join(filter(None, parts))

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.tell("Copied, if your terminal allows it. Shift and drag also selects.", palette.GOOD)

    async def _follow_rematches(self) -> None:
        """Waiting on a finished game also makes the SDK reopen it after a break."""
        if self.game.state.status == "waiting" and not self.game.invite:
            await self.session.client.watch(self.game.id)
            self.redraw()
        if self.game.state.next:  # An old game, opened by its link.
            return
        while following := (await self.game.until(lambda state: state.next)).next:
            self.game = await self.session.client.watch(following)
            self._asked = self._declined = False
            if isinstance(self.app.screen, Replay):  # The new game's clock may be running.
                self.app.screen.close()
            self.redraw()

    async def _ask(self) -> None:
        await self.session.client.request(commands.Rematch(game=self.game.id))

    async def _refuse(self) -> None:
        await self.game.decline_rematch()
        self._asked = self._declined = False

    def _ask_to_resign(self) -> None:
        detail = "Your clock keeps running." if self.game.state.clock else "Your opponent wins."
        resign = self.doing(self.game.resign)
        self.app.push_screen(Confirm("Resign this game?", detail, "Resign", resign))

    def _seek_again(self) -> None:
        if any(self._offers):
            self.noughts.in_background(self.game.decline_rematch)
        self.noughts.seek_like(self.game)
