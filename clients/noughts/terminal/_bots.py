"""The bots that are online and take challenges."""

from functools import partial

from rich.text import Text

from noughts.protocol import commands, replies
from noughts.terminal import _panel as panel
from noughts.terminal._challenge import ChallengeSetup, send_challenge
from noughts.terminal._keys import Key
from noughts.terminal._listing import Listing
from noughts.terminal._name_fitting import labelled
from noughts.terminal._names import called

_NAME, _RATING = 30, 6


class Bots(Listing):
    heading = "Bots online"
    _listed: replies.Bots | None = None

    @property
    def _chosen(self) -> replies.Profile | None:
        bots = self._listed.bots if self._listed else ()
        return next((bot for bot in bots if bot.player.id == self.list.chosen), None)

    async def read(self) -> None:
        self._listed = listed = await self.session.client.bots()
        more = f" · {len(listed.bots)} of {listed.total}" if listed.total > len(listed.bots) else ""
        self.heading = Bots.heading + more

    def keys(self) -> list[Key]:
        if not (bot := self._chosen) or not (variants := self._variants(bot)):
            return super().keys()
        command = commands.Create(variant=variants[0], player=bot.player.id, seat="random")
        play = partial(send_challenge, self, command)
        return [
            Key("enter", "Play", partial(self.attempt, "play", play)),
            Key("c", "Choose the terms", lambda: self.app.push_screen(ChallengeSetup(bot))),
            *super().keys(),
        ]

    def rows(self, width: int) -> dict[str, Text]:
        bots = self._listed.bots if self._listed else ()
        return {bot.player.id: self._row(bot) for bot in bots}

    def about(self) -> Text:
        if not (bot := self._chosen):
            none = "No bot is online. `noughts bot` puts an engine online as one."
            return panel.muted(none if self._listed else "")
        if not (variants := self._variants(bot)):
            return panel.muted(f"{called(bot.player)} plays none of this server's games.")
        title = self.session.variant(variants[0]).title
        return panel.muted(
            f"Enter starts {title} against {called(bot.player)}, unrated and untimed."
        )

    def _variants(self, bot: replies.Profile) -> list[str]:
        """What it plays here, beginning with the game of your last challenge."""
        last = self.noughts.chosen.get(("challenge", "Game"))
        names = [v.name for v in self.session.catalog.variants if v.name in (bot.variants or ())]
        return sorted(names, key=lambda name: name != last)

    def _row(self, bot: replies.Profile) -> Text:
        variants = self._variants(bot)
        ratings = (r for r in bot.ratings if r.variant in variants[:1])
        rating = next((f"{r.rating}{'?' if r.provisional else ''}" for r in ratings), "")
        return Text.assemble(
            panel.cell(labelled(bot.player, "bold", _NAME), _NAME),
            panel.muted(f" {rating:<{_RATING}}"),
            panel.muted(", ".join(self.session.variant(name).title for name in variants)),
        )
