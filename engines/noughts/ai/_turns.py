"""Wins and threats one turn ahead, where a turn may be several moves."""

from collections.abc import Callable, Iterator
from itertools import islice

from noughts.rules import Board, Move

_LONGEST_TURN = 4
"""No more moves of one turn are looked at."""

Play = Callable[[Board, Move], Board]
"""`Board.play`, or one that raises when it has been called too often."""


def ends_of_turn(
    board: Board, move: Move, play: Play = Board.play, depth: int = 1
) -> Iterator[tuple[Board, Move, int]]:
    """Each way to finish a turn that goes on with `move`: the board, last move and its number."""
    made = play(board, move)
    if made.turn != board.turn or depth == _LONGEST_TURN or made.outcome:
        yield made, move, depth
        return
    for further in made.moves:
        yield from ends_of_turn(made, further, play, depth + 1)


def winning_turns(board: Board, play: Play = Board.play) -> list[tuple[Move, Move, int]]:
    """The first and last moves of each turn that wins, and its length."""
    return [
        (move, last, length)
        for move in board.moves
        for end, last, length in ends_of_turn(board, move, play)
        if _winner(end) == board.turn
    ]


def wins(board: Board, play: Play = Board.play) -> list[Move]:
    """The moves that begin the shortest turns that win."""
    turns = winning_turns(board, play)
    shortest = min((length for _, _, length in turns), default=0)
    return list(dict.fromkeys(move for move, _, length in turns if length == shortest))


def dangers(board: Board, play: Play = Board.play) -> dict[Move, int]:
    """For each move that need not lose in this turn, the fewest winning replies it can leave."""

    def replies(end: Board) -> int:
        return 0 if end.turn == board.turn else len(winning_turns(end, play))

    found = {}
    for move in board.moves:
        ends = (end for end, _, _ in ends_of_turn(board, move, play))
        if counts := [replies(end) for end in ends if _winner(end) != 1 - board.turn]:
            found[move] = min(counts)
    return found or dict.fromkeys(board.moves, 0)


def handed_over(board: Board) -> Board:
    """The board once the seat to move has finished its turn, in the first way that there is."""
    ends = (end for move in board.moves for end, _, _ in ends_of_turn(board, move))
    tried = list(islice(ends, 3)) or [board]
    return next((end for end in tried if not end.outcome), tried[0])


def _winner(board: Board) -> int | None:
    end = board.variant.outcome(board)
    return end.winner if end else None
