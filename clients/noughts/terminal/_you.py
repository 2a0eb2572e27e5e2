"""The page about yourself: your name and account, what you are told, and your other devices."""

from functools import partial

from rich.text import Text

from noughts.terminal import _palette as palette
from noughts.terminal._account import account_items, ending_items
from noughts.terminal._choices import Choices, Item
from noughts.terminal._dialogs import Note, Prompt, ask
from noughts.terminal._keys import Key
from noughts.terminal._names import called
from noughts.terminal._preferences import Switch
from noughts.terminal._words import count


class You(Choices):
    heading = "You"
    _takes_challenges: bool | None = None
    """The server keeps this, so it is unknown until that has answered."""

    def on_mount(self) -> None:
        if self.session.me:
            self.attempt("challenges", self._read_challenges)

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("escape", "Back", self.close)]

    def items(self) -> list[Item]:
        state = {None: "…", True: "on", False: "off"}[self._takes_challenges]
        switch = partial(self.attempt, "switch", self._switch_challenges)
        switches = [
            self._switch("b", "bell", "For your turn and other news"),
            self._switch("p", "phrases", "What your opponents say"),
        ]
        enter = Item("e", "Enter a transfer code", "From your other device", self._enter_code)
        if not self.session.me:
            return [*account_items(self), *switches, enter]
        return [
            Item("n", "Change your name", called(self.session.client.player), self._rename),
            *account_items(self),
            *switches,
            Item("c", f"Challenges: {state}", "From others, on any device", switch),
            Item("g", "Get a transfer code", "To be you on another device", self.doing(self._code)),
            enter,
            *ending_items(self),
        ]

    def _switch(self, key: str, switch: Switch, detail: str) -> Item:
        state = "on" if self.noughts.preferences.is_on(switch) else "off"
        return Item(key, f"{switch.title()}: {state}", detail, partial(self.toggle, switch))

    async def _read_challenges(self) -> bool:
        self._takes_challenges = (await self.session.client.profile()).challenges
        return self._takes_challenges

    async def _switch_challenges(self) -> None:
        shown = self._takes_challenges
        wanted = not (await self._read_challenges() if shown is None else shown)
        await self.session.client.set_challenges(wanted)
        self._takes_challenges = wanted

    def _rename(self) -> None:
        client, detail = self.session.client, "Opponents and watchers see it from your next game."
        detail += " You then sign in with the new name." if self.session.is_account else ""
        self.app.push_screen(Prompt("Your name", detail, client.rename, client.player.name))

    async def _code(self) -> None:
        transfer = await self.session.client.transfer()
        detail = (
            f"Enter it on your other device, at {self.session.shared_site}. It works once, for "
            f"{transfer.seconds / 60:g} minutes. Whoever enters it can play as you."
        )
        code = Text.assemble((transfer.code, f"bold {palette.ACCENT}"), "\n\n", detail)
        self.app.push_screen(Note("Your transfer code", code))

    def _enter_code(self) -> None:
        now = f", and no longer as {called(self.session.client.player)}" if self.session.me else ""
        detail = f"This computer then plays as that player{now}."
        self.app.push_screen(Prompt("Enter a transfer code", detail, self._become))

    async def _become(self, code: str) -> None:
        if not self.session.me or self.session.is_account or await self._may_leave_guest():
            await self.noughts.become(code=code)

    async def _may_leave_guest(self) -> bool:
        client = self.session.client
        ratings = (await client.profile()).ratings
        rated = sum(rating.wins + rating.losses + rating.draws for rating in ratings)
        name = called(client.player)
        detail = (
            f"{name} has played {count(rated, 'rated game')} and has "
            f"{count(len(client.games), 'unfinished game')}. Those and the scoreboards are lost, "
            f"unless another device is signed in as {name}."
        )
        return await ask(self, f"Stop being {name}?", detail, "Use the code")
