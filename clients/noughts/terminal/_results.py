"""One entrant's games in a tournament, each of which opens for a replay."""

from functools import partial

from noughts.protocol import events
from noughts.sdk import Tournament
from noughts.terminal import _palette as palette
from noughts.terminal._dialogs import Offered, Pick
from noughts.terminal._gallery import watch_over
from noughts.terminal._keys import Key
from noughts.terminal._page import Page
from noughts.terminal._tournament_words import entrant_name, result


async def show_results(
    page: Page, tournament: Tournament, standing: events.TournamentStanding, number: int = 1
) -> None:
    """Put page `number` of the results over `page`."""
    name, player = entrant_name(standing), standing.player.id
    listed = await tournament.games(player, page=number)
    if not listed.games:
        page.tell(f"{name} has no results yet.", palette.MUTED)
        return

    def open_game(game: str | None) -> None:
        if game:
            page.attempt("open", partial(watch_over, page, game))
        else:
            page.tell("No game was played for that result.", palette.MUTED)

    options = [
        Offered(str(index), result(game, player), partial(open_game, game.game))
        for index, game in enumerate(listed.games)
    ]
    older = partial(show_results, page, tournament, standing, number + 1)
    more = (
        [Key("n", "Older", partial(page.attempt, "open", older))] if number < listed.pages else []
    )
    if page.app.screen is page:
        page.app.push_screen(Pick(f"Games of {name}", lambda: options, *more))
