"""A game against somebody else: the invite, resigning, rematches and phrases."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from noughts.protocol import Refused, events
from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._dialogs import Confirm, Offered, Pick
from noughts.terminal._invitation import Invitation
from noughts.terminal._keys import Key
from noughts.terminal._names import called
from noughts.terminal._offer import describe_offer
from noughts.terminal._replay import Replay
from noughts.terminal._table import Table
from noughts.terminal._unfinished import with_room
from noughts.terminal._words import unanswered


class Contest(Table):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._invitation = Invitation()
        self._said: events.Said | None = None

    @property
    def _offers(self) -> tuple[bool, bool]:
        """Whether you, and whether the opponent, are asking for a rematch."""
        seat, state = self.game.seat or 0, self.game.state
        return (False, False) if state.next else (state.rematch[seat], state.rematch[1 - seat])

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._invitation

    def on_mount(self) -> None:
        self.attempt("follow", self._follow_rematches)

    def on_unmount(self) -> None:
        """The server cannot see a page close. Closing also cancels an offer that is on its way."""
        if any(self._offers):
            self.noughts.in_background(self.game.decline_rematch)

    def keys(self) -> list[Key]:
        state = self.game.state
        if state.status == "over" and unanswered(state):
            return [*self.challenge_keys("Challenge again"), Key("escape", "Back", self.leave)]
        if state.status == "waiting":
            return [
                *([Key("c", "Copy link", self._copy)] if self._invitation.link else []),
                Key("w", "Call off" if all(state.seats) else "Withdraw", self._ask_to_withdraw),
                Key("escape", "Back", self.leave),
            ]
        people = all(seat and seat.kind != "engine" for seat in state.seats)
        say = (
            [Key("/", "Say", self._pick_phrase)] if people and self.session.catalog.phrases else []
        )
        if state.status != "over":
            return [Key("r", "Resign", self._ask_to_resign), *say, *super().keys()]
        # The key for the rules still works, but 80 columns have no room to list it.
        common = super().keys()
        rest = (key._replace(label="") if key.key == "?" else key for key in common)
        return [*self.result_keys(), *say, *rest]

    def result_keys(self) -> list[Key]:
        """The ways to another game, once this one is over."""
        state, (mine, theirs), keys = self.game.state, self._offers, []
        if all(state.seats) and not mine:
            keys.append(
                Key("a", "Accept rematch" if theirs else "Rematch", self.doing(self._offer))
            )
        if mine or theirs:
            keys.append(Key("d", "Withdraw offer" if mine else "Decline", self.doing(self._refuse)))
        if state.mode == "match":
            keys.append(Key("n", "New opponent", lambda: self.noughts.seek_like(self.game)))
        return keys if mine or theirs else [*keys, *self.challenge_keys()]

    def challenge_keys(self, label: str = "Challenge") -> list[Key]:
        state = self.game.state
        if not (other := state.seats[1 - (self.game.seat or 0)] or state.challenged):
            return []
        return [Key("c", label, partial(self.noughts.challenge, other, state.variant))]

    def hear(self, event: events.Model) -> None:
        if isinstance(event, events.Said) and event.game == self.game.id:
            is_wanted = event.seat == self.game.seat or self.noughts.preferences.is_on("phrases")
            self._said = event if is_wanted else self._said
        super().hear(event)

    def draw(self) -> None:
        super().draw()
        waiting = self.game.state.status == "waiting" or bool(unanswered(self.game.state))
        self._invitation.display, self.query_one("#table").display = waiting, not waiting
        if waiting:
            self._invitation.show(self.session, self.game)
        elif self.focused is None:
            self.set_focus(self.board)

    def remark(self) -> Text | None:
        return describe_offer(self.game.state, self.game.seat or 0, self.session.age(self.game))

    def footnote(self) -> Text:
        said, words = self._said, None
        if said and said.game == self.game.id:
            words = Text(f"{self.telling.who(said.seat)}: “{said.text}”", palette.ACCENT)
        return panel.lines(words, super().footnote())

    def leave(self) -> None:
        if self.game.state.status == "playing" and self.game.state.clock:
            self._ask_to_resign()
        else:
            self.close()

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._invitation.link)
        self.tell("Copied, if your terminal allows it. Shift and drag also selects.", palette.GOOD)

    async def _follow_rematches(self) -> None:
        """Waiting on a finished game also makes the SDK reopen it after a break."""
        state = self.game.state
        if state.status == "waiting" and not self.game.invite and not state.challenged:
            await self.session.client.watch(self.game.id)
            self.redraw()
        if self.game.state.next:  # An old game, opened by its link.
            return
        while following := (await self.game.until(lambda state: state.next)).next:
            self.game = await self.session.client.watch(following)
            if isinstance(self.app.screen, Replay):  # The new game's clock may be running.
                self.app.screen.close()
            self.redraw()

    async def _offer(self) -> None:
        game = self.game
        if following := game.state.next:  # An old game, whose rematch exists already.
            self.noughts.open(await self.session.client.watch(following))
            return
        try:
            await with_room(self, game.rematch)
        except Refused as refusal:
            if refusal.code != "forbidden" or not game.state.offer_ended:  # `remark` says that.
                raise

    async def _refuse(self) -> None:
        self.workers.cancel_group(self, self._offer.__name__)
        await self.game.decline_rematch()

    def _pick_phrase(self) -> None:
        def say(phrase: str) -> None:
            self.attempt(f"say {phrase}", partial(self.game.say, phrase))

        def mute() -> None:
            self._said = None
            self.toggle("phrases")

        listed = self.session.catalog.phrases
        phrases = [Offered(p.name, p.text, partial(say, p.name)) for p in listed]
        label = (
            "Mute opponents" if self.noughts.preferences.is_on("phrases") else "Unmute opponents"
        )
        self.app.push_screen(Pick("Say something", lambda: phrases, Key("m", label, mute)))

    def _ask_to_resign(self) -> None:
        game = self.game
        detail = "Your clock keeps running." if game.state.clock else "Your opponent wins."

        def overtaken() -> str:
            ended = self.session.telling(game.state).headline()
            return f"The game has ended. {ended}" if game.state.outcome else ""

        resign = self.doing(game.resign)
        self.app.push_screen(Confirm("Resign this game?", detail, "Resign", resign, overtaken))

    def _ask_to_withdraw(self) -> None:
        game = self.game

        def overtaken() -> str:
            return "" if game.state.status == "waiting" else "The game is no longer waiting."

        async def withdraw() -> None:
            await game.abort()
            self.noughts.alerts.see(game.id)
            self.close()

        question = "Call off this game?" if all(game.state.seats) else "Withdraw this invite?"
        detail = "Its link stops working."
        if other := unanswered(game.state):
            question, detail = (
                "Withdraw this challenge?",
                f"{called(other)} can no longer accept it.",
            )
        self.app.push_screen(Confirm(question, detail, "Yes", self.doing(withdraw), overtaken))
