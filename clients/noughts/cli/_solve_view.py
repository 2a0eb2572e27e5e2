"""How `noughts solve` shows a position and a census."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rich.padding import Padding
from rich.text import Text

from noughts.ai import Value, hint, solve
from noughts.ai._for_cli import Census, Solved, is_x_against_o
from noughts.cli._drawing import SEATS, console, draw, table
from noughts.cli._move_text import faint_in_words, place
from noughts.cli._plural import count
from noughts.rules import Board, Context, Move, Variant

_COLOURS = {1: "green", 0: "yellow", -1: "red"}


def show_position(
    title: str, board: Board, solved: Solved, history: Sequence[Move], *, name_last: bool
) -> None:
    out, value, variant = console(), solved.value, board.variant
    if name_last and board.last:
        title += f", if the last move was {_place(variant, board.last)}"
    out.print(title, style="bold")
    line = [cell for line in board.outcome.lines for cell in line] if board.outcome else []
    out.print(Padding(draw(board.rows, line), (1, 2), expand=False))
    if faint := faint_in_words(board):
        out.print(faint)
    if board.outcome:
        result = "a draw" if value.winner is None else f"{side(variant, value.winner)} has won"
        out.print(f"The game is over: {result}.")
        return
    fate = "it is a draw"
    if value.winner is not None:
        fate = f"{side(variant, value.winner)} wins in {count(value.moves, 'move')}"
    mover = side(variant, board.turn)
    out.print(f"{mover[0].upper()}{mover[1:]} is to move. With best play {fate}.\n")
    moves = table("Move", "Cell", "Result", "")
    for move, after in solved.after.items():
        moves.add_row(
            _named(board, move),
            f"({move.x}, {move.y})",
            result_of(after, board.turn),
            "best" if solved.is_best(move) else "",
        )
    out.print(moves)
    if unsolved := len(board.moves) - len(solved.after):
        out.print(f"\nToo far from the end to solve, and no better: {count(unsolved, 'move')}.")
    if solve(variant):
        advice = hint(board, Context(Random(0), 0, history=history))
        out.print(f"\nHint: {_named(board, advice.move)}. {advice.text}\n")


def show_census(census: Census) -> None:
    out = console()
    out.print(
        f"Positions: {census.positions:,} ({census.up_to_symmetry:,} up to symmetry)\n"
        f"Final positions: {census.final:,}, of which {census.drawn:,} are draws "
        f"({census.drawn_up_to_symmetry:,} up to symmetry)\n"
        f"Games: {census.endings.total():,}, of which {census.several_lines:,} end with "
        "more than one line\n"
    )
    endings = table(numbers=("Ends on move", "First seat wins", "Second seat wins", "Draws"))
    for length in sorted({length for length, _ in census.endings}):
        games = (census.endings[length, winner] for winner in (0, 1, None))
        endings.add_row(str(length), *(f"{n:,}" if n else "" for n in games))
    out.print(endings)


def show_results(winners: Counter[int | None], within_turns: int) -> None:
    """For a game whose positions may recur, so that its games cannot be counted."""
    more = f", and {within_turns:,} more in which a seat moves again" if within_turns else ""
    console().print(
        f"Positions: {winners.total():,}{more}\n"
        f"With best play the first seat wins {winners[0]:,}, the second wins {winners[1]:,}, "
        f"and {winners[None]:,} are draws."
    )


def result_of(after: Value, seat: int) -> Text:
    """What a move does for the seat that makes it, from the value after it."""
    result = after.result_for(seat)
    when = f"in {after.moves + 1}" if after.moves else "now"
    return Text({1: f"wins {when}", 0: "draws", -1: f"loses {when}"}[result], _COLOURS[result])


def side(variant: Variant, seat: int) -> str:
    """The seat's mark, where each has its own."""
    return "XO"[seat] if is_x_against_o(variant) else SEATS[seat]


def _named(board: Board, move: Move) -> str:
    verb = "Pick " if board[move.x, move.y] == move.mark else ""
    return f"{verb}{move.mark} {_place(board.variant, move)}"


def _place(variant: Variant, move: Move) -> str:
    row = f"row {move.y + 1}, " if variant.falls else ""
    return row + place(variant, move)
