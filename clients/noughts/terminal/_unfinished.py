"""Your unfinished games: listing them, calling one off, and making room at the server's limit."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from noughts.protocol import Refused
from noughts.sdk import Game
from noughts.terminal._choices import Choices, Item
from noughts.terminal._dialogs import ask
from noughts.terminal._keys import Key
from noughts.terminal._names import called
from noughts.terminal._news import is_practice
from noughts.terminal._page import Page
from noughts.terminal._words import count, unanswered

_T = TypeVar("_T")


class Unfinished(Choices):
    heading = "Your games"

    def __init__(self) -> None:
        super().__init__()
        self._order: list[str] = []

    def items(self) -> list[Item]:
        games = in_order(self.session.unfinished(), self._order)
        self._order = [game.id for game in games]
        return [resume_item(self, game) for game in games]

    def keys(self) -> list[Key]:
        game = self.chosen.game if self.chosen else None
        keys = super().keys()
        if game and _can_call_off(game):
            keys.append(Key("x", "Call off", partial(self.attempt, "x", partial(self._end, game))))
        return [*keys, Key("escape", "Back", self.close)]

    async def _end(self, game: Game) -> None:
        if await ask(self, "Call off this game?", f"It is {_describe(self, game)}.", "Call it off"):
            await game.abort()


def in_order(games: list[Game], order: list[str]) -> list[Game]:
    """The games in the order in which they are on screen already, and then the new ones."""
    return sorted(games, key=lambda game: order.index(game.id) if game.id in order else len(order))


def resume_item(page: Page, game: Game, key: str = "") -> Item:
    telling = page.session.telling(game.state)
    title, detail = f"Resume {telling.variant.title}", telling.headline()
    other = game.state.seats[1 - (game.seat or 0)]
    if game.state.status == "over":
        title, detail = f"Rematch in {telling.variant.title}?", f"{other and called(other)} asks."
    elif challenged := unanswered(game.state):
        title, detail = f"Challenge in {telling.variant.title}", f"Sent to {called(challenged)}."
    elif game.my_turn and other and game.state.mode != "self":
        detail = f"Your turn against {called(other)}."
    return Item(key, title, detail, partial(page.noughts.open, game), game)


async def with_room(page: Page, start: Callable[[], Awaitable[_T]]) -> _T:
    """Run `start`, which begins a game. At the limit, offer to call off an old practice game."""
    try:
        return await start()
    except Refused as refusal:
        games, limit = page.session.client.games, page.session.catalog.max_games
        spare = [game for game in page.session.by_last_move() if is_practice(game.state)]
        if refusal.code != "rate_limited" or not limit or len(games) < limit or not spare:
            raise
        detail = (
            f"You have {count(len(games), 'unfinished game')}, which is the limit. The practice "
            f"game that you left longest ago is {_describe(page, spare[0])}."
        )
        if not await ask(page, "Call off an old game to make room?", detail, "Call it off"):
            raise
    with suppress(Refused):  # It may have just ended.
        await spare[0].abort()
    return await start()


def _can_call_off(game: Game) -> bool:
    return is_practice(game.state) or game.state.status == "waiting"


def _describe(page: Page, game: Game) -> str:
    state = game.state
    title, other = page.session.variant(state.variant).title, state.seats[1 - (game.seat or 0)]
    if challenged := unanswered(state):
        return f"a challenge to {called(challenged)} in {title}"
    if not other:
        return f"an invite to {title}"
    against = "for two players" if state.mode == "self" else f"against {called(other)}"
    return f"{title} {against}, after {count(len(state.history), 'move')}"
