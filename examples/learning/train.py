"""Train the network in agent.py by playing it against itself (Q-learning), and save it."""

import argparse
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from agent import WEIGHTS, Array, Network, forward, scores
from pettingzoo import AECEnv

from noughts.env import env
from noughts.plugins import PluginError

HIDDEN, BATCH, REMEMBERED = 128, 128, 20_000
EXPLORATION, DISCOUNT, RATE = 0.4, 0.95, 0.005


class Step(NamedTuple):
    inputs: Array
    action: int
    reward: float
    next_inputs: Array
    next_mask: Array
    sign: int
    """1 if the same player moves next, -1 if the other does, and 0 if the game is over."""


def self_play(game: AECEnv, network: Network, rng: np.random.Generator) -> Iterator[Step]:
    """One game, in which some moves are random so that every kind of position is seen."""
    game.reset()
    seen, over = game.observe(game.agent_selection), False
    while not over:
        mover, legal = game.agent_selection, np.flatnonzero(seen["action_mask"])
        if rng.random() < EXPLORATION:
            action = rng.choice(legal)
        else:
            action = legal[scores(network, seen)[legal].argmax()]
        game.step(action)
        after, _, terminated, truncated, _ = game.last()
        over = terminated or truncated
        sign = 0 if over else 1 if game.agent_selection == mover else -1
        inputs, next_inputs = seen["observation"].ravel(), after["observation"].ravel()
        yield Step(inputs, action, game.rewards[mover], next_inputs, after["action_mask"], sign)
        seen = after


def gradients(network: Network, steps: list[Step]) -> Network:
    """A move should be worth its reward, plus what the best next move is worth to its mover."""
    inputs, actions, rewards, next_inputs, masks, signs = map(np.array, zip(*steps, strict=True))
    best = np.where(masks, forward(network, next_inputs)[1], -1).max(axis=1).clip(-1, 1)
    hidden, values = forward(network, inputs)
    errors, rows = np.zeros_like(values), np.arange(len(steps))
    errors[rows, actions] = values[rows, actions] - (rewards + DISCOUNT * signs * best)
    back = errors @ network["w2"].T * (hidden > 0)
    return {"w1": inputs.T @ back, "b1": back.sum(0), "w2": hidden.T @ errors, "b2": errors.sum(0)}


def train(game: AECEnv, games: int, rng: np.random.Generator) -> Network:
    inputs = np.prod(game.observation_space("player_0")["observation"].shape)
    actions = game.action_space("player_0").n
    shapes = {"w1": (inputs, HIDDEN), "b1": HIDDEN, "w2": (HIDDEN, actions), "b2": actions}
    network = {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    squares = {name: np.ones_like(weights) for name, weights in network.items()}
    steps: deque[Step] = deque(maxlen=REMEMBERED)
    for number in range(games):
        steps.extend(self_play(game, network, rng))
        for _ in range(2):
            batch = [steps[index] for index in rng.integers(len(steps), size=BATCH)]
            for name, gradient in gradients(network, batch).items():
                # RMSProp, at a rate that falls to nothing.
                squares[name] += 0.01 * (gradient**2 - squares[name])
                network[name] -= (
                    RATE * (1 - number / games) * gradient / (squares[name] + 1e-8) ** 0.5
                )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--games", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    if not options.out.parent.is_dir():
        parser.error(f"There is no folder {options.out.parent} to save the weights in.")
    try:
        game = env(options.variant)
    except PluginError as error:
        parser.error(str(error))
    network = train(game, options.games, np.random.default_rng(options.seed))
    with options.out.open("wb") as file:
        np.savez(file, **network)
    print(f"Played {options.games:,} games, and saved {options.out}.")


if __name__ == "__main__":
    main()
