"""Challenging a player: choosing the terms, and sending them."""

from functools import partial
from typing import Any

from noughts.protocol import commands, events, replies
from noughts.terminal._names import called
from noughts.terminal._page import Page
from noughts.terminal._setup import Choice, Setup
from noughts.terminal._unfinished import with_room


class ChallengeSetup(Setup):
    def __init__(self, profile: replies.Profile) -> None:
        super().__init__("challenge")
        self._profile = profile
        self.heading = f"Challenge {called(profile.player)}"

    def choices(self, label: str) -> list[Choice]:
        """A rated game has a clock, and the server picks its seats."""
        if label == "Rated":
            return [Choice("No", False), Choice("Yes", True)]
        choices, rated, played = super().choices(label), self.value("Rated"), self._profile.variants
        if label == "Game":
            return [c for c in choices if played is None or c.value in played] or choices
        if label == "Clock":
            return [c for c in choices if c.value or not rated]
        *sides, either = choices
        return [either] if rated else [either, *sides]

    async def begin(self, chosen: dict[str, Any]) -> None:
        command = commands.Create(
            variant=chosen["Game"],
            player=self._profile.player.id,
            rated=chosen["Rated"],
            clock=chosen["Clock"],
            seat=chosen["You play"],
        )
        await send_challenge(self, command)


async def set_up_challenge(page: Page, player: events.Player, variant: str) -> None:
    """Put the form over `page`, or say why the player cannot be challenged."""
    profile = await page.session.client.profile(player.id)
    if not profile.online and player.kind != "engine":
        page.tell(f"{called(profile.player)} is not online.")
    elif not profile.challenges:
        page.tell(f"{called(profile.player)} has turned challenges off.")
    elif page.app.screen is page:
        page.noughts.chosen["challenge", "Game"] = variant
        page.app.push_screen(ChallengeSetup(profile))


async def send_challenge(page: Page, command: commands.Create) -> None:
    """Open its game at once. `Client.challenge` would give it only once it is accepted."""
    client = page.session.client
    reply = await with_room(page, partial(client.request, command))
    page.noughts.open(await client.watch(reply["game"]))
