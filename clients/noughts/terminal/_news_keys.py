"""The keys that work on every page while there is news."""

from functools import partial

from noughts.terminal._contest import Contest
from noughts.terminal._keys import Key
from noughts.terminal._page import Page
from noughts.terminal._session import is_on_the_clock


def news_keys(page: Page) -> list[Key]:
    """No news leads away from a game whose clock is running."""
    alerts = page.noughts.alerts
    if not alerts.unread:
        return []
    game = alerts.unread[-1].game
    contest = next((below for below in page.app.screen_stack if isinstance(below, Contest)), None)
    clear = Key("ctrl+l", "Clear", alerts.dismiss)
    if contest and contest.game.id == game:
        return [Key("ctrl+o", "Open", partial(_uncover, contest)), clear]
    if contest and is_on_the_clock(contest.game):
        return [clear]
    return [Key("ctrl+o", "Open", partial(page.attempt, "news", partial(_open, page, game))), clear]


def _uncover(page: Page) -> None:
    """Opening its game anew would close this page, and so decline an offer on it."""
    while page.app.screen is not page:
        page.app.pop_screen()


async def _open(page: Page, game: str) -> None:
    page.noughts.open(await page.session.client.watch(game))
