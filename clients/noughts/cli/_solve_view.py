"""How `noughts solve` shows a position and a census."""

from random import Random

from rich.padding import Padding
from rich.text import Text

from noughts.ai import Solution, Value, hint
from noughts.ai._for_cli import Census
from noughts.cli._drawing import SEATS, console, count, draw, table
from noughts.rules import Board, Context, Move

_COLOURS = {1: "green", 0: "yellow", -1: "red"}
_PLACES = (
    ("top left", "top middle", "top right"),
    ("middle left", "centre", "middle right"),
    ("bottom left", "bottom middle", "bottom right"),
)


def show_position(title: str, board: Board, solution: Solution, *, name_last: bool) -> None:
    out, value = console(), solution.value(board)
    if name_last and board.last:
        title += f", if the last move was {_place(board, board.last)}"
    out.print(title, style="bold")
    line = [cell for line in board.outcome.lines for cell in line] if board.outcome else []
    out.print(Padding(draw(board.rows, line), (1, 2), expand=False))
    if board.outcome:
        result = "a draw" if value.winner is None else f"{_player(board, value.winner)} has won"
        out.print(f"The game is over: {result}.")
        return
    fate = "it is a draw"
    if value.winner is not None:
        fate = f"{_player(board, value.winner)} wins in {count(value.moves, 'move')}"
    mover = _player(board, board.turn)
    out.print(f"{mover[0].upper()}{mover[1:]} is to move. With best play {fate}.\n")
    moves, best = table("Move", "Cell", "Result", ""), solution.best(board)
    for move in board.moves:
        result_after = _result(solution.value(board.play(move)), board.turn)
        moves.add_row(
            f"{move.mark} {_place(board, move)}",
            f"({move.x}, {move.y})",
            result_after,
            "best" if move in best else "",
        )
    advice = hint(board, Context(Random(0), 0))
    out.print(moves, f"\nHint: {advice.move.mark} {_place(board, advice.move)}. {advice.text}\n")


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


def _result(after: Value, seat: int) -> Text:
    result = after.result_for(seat)
    when = f"in {after.moves + 1}" if after.moves else "now"
    return Text({1: f"wins {when}", 0: "draws", -1: f"loses {when}"}[result], _COLOURS[result])


def _player(board: Board, seat: int) -> str:
    """The seat's mark, where each has its own."""
    start = board.variant.start()
    marks = [{m.mark for m in b.moves} for b in (start, start.play(start.moves[0]))]
    return "XO"[seat] if marks == [{"X"}, {"O"}] else SEATS[seat]


def _place(board: Board, move: Move) -> str:
    if len(board.rows) == len(board.rows[0]) == 3:
        return _PLACES[move.y][move.x]
    return f"row {move.y + 1}, column {move.x + 1}"
