"""One game kept in step in Noughts and in OpenSpiel, which shares no code with it."""

from collections.abc import Iterator
from typing import Any

import pyspiel  # type: ignore[import-not-found]

from noughts.rules import Move, Variant

GAMES = {
    "classic": "tic_tac_toe",
    "misere": "misere(game=tic_tac_toe())",
    "four-in-a-row": "connect_four",
    "ultimate": "ultimate_tic_tac_toe",
    "gomoku": "gomoku",
}


class Referee:
    """`board` is our side of the game and `state` is OpenSpiel's."""

    def __init__(self, name: str, variant: Variant) -> None:
        self.game = pyspiel.load_game(GAMES[name])
        self.state = self.game.new_initial_state()
        self.board = variant.start()
        self._name = name
        self._heights = [0] * variant.width

    def legal(self) -> dict[Move, tuple[int, ...]]:
        """OpenSpiel's legal moves in our terms, each with the actions that play it there."""
        if self.state.is_terminal():
            return {}
        mark = "XO"[self.state.current_player()]
        return {Move(x, y, mark): actions for x, y, actions in self._cells(self.state)}

    def play(self, move: Move) -> None:
        for action in self.legal()[move]:
            self.state.apply_action(action)
        self.board = self.board.play(move)
        self._heights[move.x] += 1

    def winner(self) -> int | None:
        """OpenSpiel's verdict on a finished game."""
        first, second = self.state.returns()
        return None if first == second else int(second > first)

    def _cells(self, state: Any) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        width, height = self.board.variant.width, self.board.variant.height
        for action in state.legal_actions():
            if self._name == "four-in-a-row":
                yield action, height - 1 - self._heights[action], (action,)
            elif self._name != "ultimate":
                yield action % width, action // width, (action,)
            elif (text := state.action_to_string(action)).startswith("Choose"):
                # A free move is two actions there: a small board, and then a cell.
                yield from ((x, y, (action, *a)) for x, y, a in self._cells(state.child(action)))
            else:
                small = int(text.removeprefix("Local board ")[0])
                yield small % 3 * 3 + action % 3, small // 3 * 3 + action // 3, (action,)
