"""Asking a trained policy for a move."""

import reprlib
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from noughts.env._encoding import Observation, encoding_for
from noughts.rules import Board, IllegalMove, Move


def policy_move(
    board: Board, policy: Callable[[Observation], ArrayLike], *, marks: str | None = None
) -> Move:
    """The move that `policy` makes when it is shown `board` as `env` would show it.

    `policy` returns an action, or a score for every action, of which the best legal one is played.
    """
    encoding = encoding_for(board.variant.start(), marks)
    legal = encoding.legal(board)
    if not legal:
        raise IllegalMove("The game is over.")
    given = policy(encoding.observe(board, board.turn))
    answer = np.asarray(given).ravel()
    if answer.size == 1 and answer.dtype.kind in "iu":
        if (action := int(answer[0])) not in legal:
            raise IllegalMove(f"The policy chose the action {action}, which action_mask forbids.")
        return legal[action]
    if answer.size != encoding.actions or answer.dtype.kind not in "biuf":
        found = f"{answer.size} values" if answer.size > 1 else reprlib.repr(given)
        raise ValueError(
            f"A policy for {type(board.variant).__name__} must return an action or "
            f"{encoding.actions} scores, not {found}. Was it trained on this variant?"
        )
    actions = sorted(legal)
    if np.isnan(answer[actions]).any():
        raise ValueError("The policy scored a legal action as NaN. Its training may have diverged.")
    return legal[actions[answer[actions].argmax()]]
