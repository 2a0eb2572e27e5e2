"""The keys that work on every page while there is news or a challenge."""

from functools import partial

from rich.text import Text

from noughts.protocol import events
from noughts.terminal._contest import Contest
from noughts.terminal._dialogs import Note, ask
from noughts.terminal._keys import Key
from noughts.terminal._names import called
from noughts.terminal._news import ANNOUNCEMENT
from noughts.terminal._page import Page
from noughts.terminal._session import is_on_the_clock
from noughts.terminal._unfinished import with_room


def news_keys(page: Page) -> list[Key]:
    """No news leads away from a game whose clock is running."""
    alerts = page.noughts.alerts
    if not alerts.unread:
        return []
    game, contest = alerts.unread[-1].game, _contest(page)
    clear = Key("ctrl+l", "Clear", alerts.dismiss)
    if game == ANNOUNCEMENT:
        return [Key("ctrl+o", "Read", partial(_read_announcement, page)), clear]
    if contest and contest.game.id == game:
        return [Key("ctrl+o", "Open", partial(_uncover, contest)), clear]
    if contest and is_on_the_clock(contest.game):
        return [clear]
    if alerts.unread[-1].is_tournament:
        return [Key("ctrl+o", "Open", partial(page.noughts.open_tournament, game)), clear]
    return [Key("ctrl+o", "Open", partial(page.attempt, "news", partial(_open, page, game))), clear]


def answer_keys(page: Page) -> list[Key]:
    """They answer the oldest challenge."""
    client = page.session.client
    if not client.challenges:
        return []
    challenge = client.challenges[0]
    answer = partial(page.attempt, f"answer {challenge.game}")
    return [
        Key("ctrl+y", "Accept", partial(answer, partial(_accept, page, challenge))),
        Key("ctrl+n", "Decline", partial(answer, partial(client.decline_challenge, challenge))),
    ]


def _contest(page: Page) -> Contest | None:
    return next((below for below in page.app.screen_stack if isinstance(below, Contest)), None)


async def _accept(page: Page, challenge: events.Challenge) -> None:
    contest, question = _contest(page), f"Play {called(challenge.challenger)} now?"
    if contest and is_on_the_clock(contest.game) and page.heading != question:
        detail = "Your clock keeps running in the game that you are playing."
        if not await ask(page, question, detail, "Accept"):
            return
    accept = partial(page.session.client.accept_challenge, challenge)
    page.noughts.open(await with_room(page, accept))


def _read_announcement(page: Page) -> None:
    page.noughts.alerts.see(ANNOUNCEMENT)
    if standing := page.session.client.announcement:
        page.app.push_screen(Note("Announcement", Text(standing.text)))


def _uncover(page: Page) -> None:
    """Opening its game anew would close this page, and so decline an offer on it."""
    while page.app.screen is not page:
        page.app.pop_screen()


async def _open(page: Page, game: str) -> None:
    page.noughts.open(await page.session.client.watch(game))
