"""How `noughts ask` puts its question, and shows the answer."""

import cProfile
import pstats
import sys
import traceback
from functools import partial

from noughts.ai._for_cli import solve_position
from noughts.cli._ask_input import Question
from noughts.cli._board_view import board_lines
from noughts.cli._move_text import faint_in_words, spoken
from noughts.cli._replay_words import duration, noted
from noughts.cli._solve import variant_mistakes
from noughts.cli._solve_view import result_of, side
from noughts.plugins import EnginePlugin
from noughts.plugins._for_cli import Answer, Asker, Turn, one_line
from noughts.rules import Move

_ENDGAME_BUDGET = 20_000
"""A fraction of a second's search, for a verdict near the end of a large game."""
_PROFILE_LINES = 20
_FRAMES = 40

_say = partial(print, flush=True)
_warn = partial(print, file=sys.stderr, flush=True)


def put_question(
    asker: Asker, engine: EnginePlugin, question: Question, *, debug: bool, profile: bool
) -> int:
    """Returns the command's exit status."""
    name, seconds, turns = engine._label, question.seconds, question.turns[-question.asked :]
    board, index = turns[-1].board, len(turns[-1].history)
    with variant_mistakes(question.rules.name):
        _show_position(question)

    def overdue() -> None:
        _warn(f"{name} has overrun its {seconds:g} s, and is still running. Ctrl-C shows where.")

    if len(turns) > 1:
        earlier = f"{len(turns) - 1} earlier turns" if len(turns) > 2 else "earlier turn"
        _say(f"Replaying its {earlier} first." + " --fresh skips this." * engine._resumes)
    has_strayed = False
    for turn in turns[:-1]:
        answer, number = asker.rehearse(turn, seconds, overdue), len(turn.history) + 1
        if not answer.move:
            return _show_failure(f"At move {number}, on the way here, {name}", answer, debug)
        if answer.move != (played := turns[-1].history[number - 1]) and not has_strayed:
            has_strayed = True
            now, then = (spoken(board.variant, move) for move in (answer.move, played))
            strayed = f"At move {number} it now plays {now}, not {then}"
            if not engine._resumes:
                _warn(f"{strayed}. It follows only its own game, so it cannot be asked this move.")
                return 1
            _say(f"{strayed}, so its memory may differ from that game's.")
    profiler = cProfile.Profile() if profile else None
    answer = asker.ask(turns[-1], seconds, overdue, profiler)
    if profiler:
        stats = pstats.Stats(profiler, stream=sys.stdout)
        stats.strip_dirs().sort_stats("tottime").print_stats(_PROFILE_LINES)
    if not answer.move:
        return _show_failure(name, answer, debug)
    _say(f"{name} plays {spoken(board.variant, answer.move)}.")
    if answer.note:
        _say(f"Note: {noted(answer.note)}")
    _say(f"Time: {_timing(answer, seconds)}")
    if game := question.game:
        if index < len(game.saved.history):
            played = game.saved.history[index]
            same = "the same move" if played == answer.move else spoken(board.variant, played)
            _say(f"In the game: {game.names[board.turn]} played {same}.")
        elif game.failure:
            _say(f"In the game: {game.failure}")
    with variant_mistakes(question.rules.name):
        if verdict := _verdict(turns[-1], answer.move):
            _say(f"Verdict: {verdict}")
    return int(answer.overran)


def _show_position(question: Question) -> None:
    board, history, _ = question.turns[-1]
    parts = [question.rules.title]
    if question.game:
        parts.append(f"game {question.game.number}")
    if history or not board.last:
        parts.append(f"move {len(history) + 1}")
    _say(f"{', '.join(parts)}, {side(board.variant, board.turn)} to move\n")
    remarks = filter(None, (faint_in_words(board), *question.remarks))
    _say(*board_lines(board), "", *remarks, sep="\n")


def _show_failure(who: str, answer: Answer, debug: bool) -> int:
    sys.stdout.flush()
    if answer.error:
        traceback.print_exception(answer.error, limit=-_FRAMES)
    if answer.note:
        _say(f"Note: {noted(answer.note)}")
    after = f" after {duration(answer.seconds)}" if answer.interrupted and answer.error else ""
    _warn(f"{who} {one_line(answer.failure)}{after}.")
    if debug and answer.error:
        import pdb

        pdb.post_mortem(answer.error.__traceback__)
    return 130 if answer.interrupted else 1


def _timing(answer: Answer, seconds: float) -> str:
    spent = f"{duration(answer.seconds)} of its {seconds:g} s."
    if answer.overran:
        return f"{spent} That is an overrun, and would lose the game."
    if answer.seconds > seconds:
        return f"{spent} That is late, though not yet by enough to lose the game."
    return spent


def _verdict(turn: Turn, move: Move) -> str | None:
    board = turn.board
    solved = solve_position(board, _ENDGAME_BUDGET, turn.history)
    if solved is None:
        return None
    after, seat = solved.after.get(move), board.turn
    if after and solved.is_best(move):
        return f"a best move. It {result_of(after, seat).plain}."
    better = next(filter(solved.is_best, solved.after), None)
    if better is None:
        return None
    advice = f"{spoken(board.variant, better)} {result_of(solved.after[better], seat).plain}."
    if after is None:
        return advice
    kind = "a good move" if after.winner == solved.value.winner else "a mistake"
    return f"{kind}. It {result_of(after, seat).plain}, and {advice}"
