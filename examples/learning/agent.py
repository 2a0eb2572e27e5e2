"""A network with one hidden layer, and the engine that plays it. Run train.py first."""

from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from noughts.env import policy_move
from noughts.rules import Board, Context, Move

Array = NDArray[np.float32]
Network = dict[str, Array]

WEIGHTS = str(Path(__file__).with_name("weights.npz"))


def forward(network: Network, inputs: Array) -> tuple[Array, Array]:
    """The hidden layer, and what each action is worth to the mover: -1 loses and 1 wins."""
    hidden = np.maximum(0, inputs @ network["w1"] + network["b1"])
    return hidden, hidden @ network["w2"] + network["b2"]


def scores(network: Network, observation: dict[str, Array]) -> Array:
    inputs = observation["observation"].ravel()
    if len(inputs) != len(network["w1"]):
        raise ValueError("These weights are for another variant. Run train.py with --variant.")
    return forward(network, inputs)[1]


@cache
def load(weights: str) -> Network:
    if not Path(weights).exists():
        raise FileNotFoundError(f"There is no {weights}. Run train.py to make it.")
    return dict(np.load(weights))


def learner(board: Board, ctx: Context, weights: str = WEIGHTS) -> Move:
    """Taught itself to play, and never looks ahead."""
    return policy_move(board, partial(scores, load(weights)))
