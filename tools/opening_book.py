"""Make the opening book of four in a row, with the solver that plays the game.

It plays the first seat against every defence. Where the search would prove its win within a budget
of nodes, it follows the search's move. Anywhere else it solves the position at length, and the move
goes in the book.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from noughts.ai._compiled_falling._book import FILE, STANDARD
from noughts.ai._compiled_falling._kernel import TO_THE_END
from noughts.ai._compiled_falling._position import Position, Root
from noughts.ai._compiled_falling._searches import Lookahead, Solver, Tree
from noughts.ai._compiled_falling._table import Table, new_table

BUDGET = 32_000
"""The nodes that the solver may need outside the book: about a two-hundredth of a second."""
GLANCE = 8_000
"""A win that the lookahead proves in so many nodes leaves it only easier ones to prove."""
_ROUND = 300_000


def easy_move(root: Root) -> int | None:
    """The move that the solver will play, if it finds it within the budget from an empty table."""
    solver = Solver(root, new_table(16))
    solver.work(BUDGET, root.moves)
    if solver.result not in (None, 1):
        raise RuntimeError(f"The first seat has let its win go: {root.position}")
    return solver.move if solver.result else None


def hard_move(root: Root, table: Table) -> int:
    """The first move to be proved a win. A short proof tends to need few more lines of the book."""
    ahead = Lookahead(root, root.moves, new_table(20))
    ahead.work(_ROUND)
    if ahead.proved and ahead.scores[-1] > 0:
        return ahead.moves[0]
    trees = [Tree(root, table) for _ in ahead.moves]
    for tree, cell in zip(trees, ahead.moves, strict=True):
        tree.start([cell], TO_THE_END, 0, 1)
    while trees:
        # The better a move looks, the more of the work it gets.
        for rank, tree in enumerate(trees):
            tree.work(_ROUND >> rank)
            if tree.done and tree.best[1] > 0:
                return tree.best[0]
        trees = [tree for tree in trees if not tree.done]
    raise RuntimeError(f"The first seat has let its win go: {root.position}")


def plainly_won(root: Root) -> bool:
    """Whether the lookahead alone wins from here, so that the walk need go no further."""
    ahead = Lookahead(root, root.moves, new_table(13))
    for _ in range(8):
        if not ahead.proved:
            ahead.work(GLANCE // 8)
    return ahead.proved and ahead.scores[-1] > 0


def defences(position: Position, game: str) -> Iterator[tuple[Position, str]]:
    """The canonical position after each reply that does not lose at once, and a game to it."""
    for cell in Root(position).moves:
        after, longer = position.after(cell), game + column(cell)
        if (canonical := after.canonical()) != after:
            longer = "".join(str(STANDARD.width - 1 - int(digit)) for digit in longer)
        yield canonical, longer


def column(cell: int) -> str:
    """A move as the book writes it."""
    return str(cell // STANDARD.height)


def walk(start: Position, game: str, last_ply: int, table: Table) -> Iterator[str]:
    """The book's lines for all that can follow `start`, where the first seat is to move."""
    positions = {start: game}
    for ply in range(len(game), last_ply + 1, 2):
        following: dict[Position, str] = {}
        started, booked = time.process_time(), 0
        for position, so_far in sorted(positions.items(), key=lambda item: item[1]):
            if position.wins() or plainly_won(root := Root(position)):
                continue
            if (cell := easy_move(root)) is None:
                cell, booked = hard_move(root, table), booked + 1
                yield f"{so_far} {column(cell)}"
            following.update(defences(position.after(cell), so_far + column(cell)))
        seconds = time.process_time() - started
        print(
            f"After {ply} moves: {len(positions):,} positions, {booked:,} in the book, "
            f"{seconds:.0f} s",
            file=sys.stderr,
        )
        if not (positions := following):
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=FILE)
    parser.add_argument("--moves", type=int, default=42, help="stop after so many moves of a game")
    options = parser.parse_args()
    lines = list(walk(Position(STANDARD), "", options.moves, new_table(26)))
    options.output.write_text("".join(f"{line}\n" for line in lines))
    print(f"Wrote {len(lines):,} positions to {options.output}.")


if __name__ == "__main__":
    main()
