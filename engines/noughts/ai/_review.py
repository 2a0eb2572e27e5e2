"""Verdicts on the moves of a game, from an assessment of each position. It searches nothing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from noughts.ai._setbacks import Standing, is_mistake, turning_point
from noughts.ai._value import Value
from noughts.rules import Move

Verdict = Literal["best", "good", "mistake"]


class Assessment(NamedTuple):
    """What is known of one position."""

    best: tuple[Move, ...]
    """The best moves that were found; none if the game is over."""
    score: float
    """The result to be expected for seat 0: from -1, a loss, to 1, a win."""
    value: Value | None
    """Only if the result is proved."""

    @classmethod
    def proved(cls, best: tuple[Move, ...], value: Value) -> Self:
        return cls(best, float(value.result_for(0)), value)


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    losing_move: int | None
    """The index of the mistake that lost the game for the seat that made it."""
    assessments: tuple[Assessment, ...]
    """Those that were given, with what the proof of one position shows of its neighbours."""


def review(
    history: Sequence[Move],
    movers: Sequence[int],
    assessments: Sequence[Assessment],
    loser: int | None,
    *,
    solved: bool,
) -> Review:
    """Judge each move. `assessments` has one more than `history`, as it begins with the start.

    `loser` is the seat that lost the game, in whatever way, if one did.
    """
    if not len(history) == len(movers) == len(assessments) - 1:
        raise ValueError("A review needs a mover for each move, and an assessment more than moves.")
    if solved:
        return _exact(history, movers, assessments, loser)
    return _estimated(history, movers, _share_proofs(history, movers, assessments), loser)


def _exact(
    history: Sequence[Move], movers: Sequence[int], known: Sequence[Assessment], loser: int | None
) -> Review:
    """A mistake is any move that changes the result."""
    verdicts: list[Verdict] = []
    losing_move = None
    for index, (move, seat) in enumerate(zip(history, movers, strict=True)):
        before, after = (_standing(known[i], seat).score for i in (index, index + 1))
        if after == before:
            verdicts.append("best" if move in known[index].best else "good")
        else:
            verdicts.append("mistake")
            losing_move = index if seat == loser and after < 0 else None
    return Review(tuple(verdicts), losing_move, tuple(known))


def _estimated(
    history: Sequence[Move], movers: Sequence[int], known: Sequence[Assessment], loser: int | None
) -> Review:
    """A mistake is a clear setback, where the search would have played something else."""
    standings = [[_standing(position, seat) for position in known] for seat in (0, 1)]
    verdicts: list[Verdict] = []
    for index, (move, seat) in enumerate(zip(history, movers, strict=True)):
        before, after, *later = standings[seat][index : index + 3]
        if later and after.moves is None and history[index + 1] in known[index + 1].best:
            # The reply was the search's own, so a fall that is gone after it was noise.
            after = max(after, later[0], key=lambda standing: standing.score)
        if move in known[index].best:
            verdicts.append("best")
        else:
            verdicts.append(
                "mistake" if known[index].best and is_mistake(before, after) else "good"
            )
    losing_move = None
    if loser is not None:
        own = [i for i, seat in enumerate(movers) if seat == loser and known[i].best]
        doubtful = {i: verdicts[i] == "mistake" for i in own if verdicts[i] != "best"}
        losing_move = turning_point(standings[loser], doubtful)
    if losing_move is not None:
        verdicts[losing_move] = "mistake"
    return Review(tuple(verdicts), losing_move, tuple(known))


def _standing(position: Assessment, seat: int) -> Standing:
    if value := position.value:
        return Standing(value.result_for(seat), value.moves)
    return Standing(-position.score if seat else position.score, None)


def _share_proofs(
    history: Sequence[Move], movers: Sequence[int], assessments: Sequence[Assessment]
) -> list[Assessment]:
    known = list(assessments)
    # No move escapes from a lost position, and the move that a proof gave keeps its result.
    for index, (move, seat) in enumerate(zip(history, movers, strict=True)):
        value, after = known[index].value, known[index + 1]
        if value and value.moves > 1 and (value.winner == 1 - seat or move in known[index].best):
            value = Value(value.winner, value.moves - 1)
            if not after.value or (after.value.winner == value.winner and _sooner(value, after)):
                known[index + 1] = Assessment.proved(after.best, value)
    # A position is won if the move that was played from it wins.
    for index in reversed(range(len(history))):
        move, before, later = history[index], known[index], known[index + 1].value
        if later is None:
            continue
        value = Value(later.winner, later.moves + 1)
        same_result = before.value is not None and before.value.winner == value.winner
        if value.winner == movers[index] and (not same_result or _sooner(value, before)):
            known[index] = Assessment.proved((move,), value)
        elif move not in before.best and same_result:
            drawn = value.winner is None
            if drawn or (value.winner == movers[index] and value == before.value):
                known[index] = before._replace(best=(*before.best, move))
    return known


def _sooner(value: Value, position: Assessment) -> bool:
    return position.value is not None and value.moves < position.value.moves
