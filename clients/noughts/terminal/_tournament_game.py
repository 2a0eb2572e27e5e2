"""Your game in a tournament, and being taken to it."""

from rich.text import Text
from textual.app import App

from noughts.sdk import Game
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal import _tournament_words as words
from noughts.terminal._contest import Contest
from noughts.terminal._keys import Key
from noughts.terminal._session import Session

_RESULT_TIME = 4.0
"""The seconds for which a finished game stays on screen, unless the next one begins."""


class TournamentGame(Contest):
    """It shows your rank, has no rematch, and leads back to the standings."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._tournament = game.state.tournament or ""
        self._returns = game.state.status != "over"
        """Whether it is to close by itself. One that was opened for its result stays."""

    def on_mount(self) -> None:
        self.attempt("return", self._await_end)

    def on_screen_suspend(self) -> None:
        if self.game.state.status == "over":  # The player has opened a replay or a challenge.
            self._returns = False

    def result_keys(self) -> list[Key]:
        return self.challenge_keys()

    def keys(self) -> list[Key]:
        keys, over = super().keys(), self.game.state.status == "over"
        return [k._replace(label="Standings") if over and k.key == "escape" else k for k in keys]

    def remark(self) -> Text | None:
        if not (entrant := self.session.entrant(self._tournament)):
            return None
        if self.game.state.status == "over":
            return None if entrant.standing.game == self.game.id else Text(entrant.text)
        if entrant.status == "over":
            return Text("The tournament is over, so this game does not count.", palette.STRIKE)
        return Text("This game counts double.", palette.GOOD) if entrant.standing.double else None

    def footnote(self) -> Text:
        if not (entrant := self.session.entrant(self._tournament)):
            return super().footnote()
        return panel.lines(
            super().footnote(),
            panel.cell(Text(entrant.name, "bold"), panel.WIDTH),
            Text(words.place(entrant), palette.ACCENT),
            panel.muted(words.progress(entrant, self.session.age(entrant))),
        )

    def close(self) -> None:
        if self.app.screen is self:
            self.noughts.open_tournament(self._tournament)

    async def _await_end(self) -> None:
        await self.game.until(lambda state: state.status == "over")
        self.set_timer(_RESULT_TIME, lambda: self.close() if self._returns else None)


def due_game(app: App[str], session: Session) -> Game | None:
    """Your running tournament game, unless it or another game against somebody is on screen."""
    games = (game for game in session.client.games if game.state.tournament)
    game = next((game for game in games if game.state.status == "playing"), None)
    contests = (page.game for page in app.screen_stack if isinstance(page, Contest))
    return None if any(other.state.status == "playing" for other in contests) else game
