"""Play random games for a while, and print how many that is for each CPU-second.

`loadtest.boards` runs this file by its path, also on earlier commits, so it imports only what
they had. Its arguments are `board` or `openspiel`, the game's name there, and the CPU seconds.
"""

import sys
import time
from collections.abc import Callable
from random import Random

choice = Random(0).choice


def through_board(name: str) -> Callable[[], None]:
    from noughts.plugins import Registry

    variant = Registry.load().variant(name).variant

    def play() -> None:
        board = variant.start()
        while not board.outcome:
            board = board.play(choice(board.moves))

    return play


def through_openspiel(name: str) -> Callable[[], None]:
    import pyspiel  # type: ignore[import-not-found]

    game = pyspiel.load_game(name)

    def play() -> None:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))

    return play


def rate(play: Callable[[], None], seconds: float) -> float:
    """There is no warming up, so whatever a library works out on first use is counted."""
    games, started = 0, time.process_time()
    while (used := time.process_time() - started) < seconds:
        for _ in range(50):
            play()
        games += 50
    return games / used


if __name__ == "__main__":
    library, name, seconds = sys.argv[1:]
    prepare = {"board": through_board, "openspiel": through_openspiel}[library]
    print(rate(prepare(name), float(seconds)))
