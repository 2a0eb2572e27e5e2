"""A variant as a PettingZoo AEC environment, with the habits of PettingZoo's classic games."""

import os
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from noughts.env._encoding import Observation, encoding_for
from noughts.plugins import Registry
from noughts.rules import IllegalMove, Move, Variant
from noughts.rules._progress import Progress

_RENDER_MODES = ("ansi", "human")


def env(
    variant: str | os.PathLike[str] | Variant | type[Variant] = "classic",
    *,
    render_mode: str | None = None,
    marks: str | None = None,
) -> AECEnv[str, Any, Any]:
    """The environment for a variant: a name, `FILE.py:NAME`, a `Variant` class or an instance.

    An action that the mask forbids ends the game, with a reward of -1. `marks` is only for a
    variant with marks too rare to be found by playing it; give `policy_move` the same.
    """
    game = Environment(_find(variant), render_mode, marks)
    strict = wrappers.TerminateIllegalWrapper(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))


class Environment(AECEnv[str, Any, Any]):
    """`player_0` has seat 0 and `player_1` seat 1. `board` is the present position."""

    def __init__(self, variant: Variant, render_mode: str | None, marks: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"noughts_{type(variant).__name__.lower()}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
            "render_fps": 1,
        }
        self.board = variant.start()
        self._game = Progress(self.board)
        self._encoding = encoding = encoding_for(self.board, marks)
        self.possible_agents = ["player_0", "player_1"]
        self.agents = self.possible_agents[:]
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, encoding.shape, np.int8),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. The rules have no chance in them, so `seed` changes nothing."""
        self.board = self.board.variant.start()
        self._game = Progress(self.board)
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[self.board.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        seen = self._encoding.observe(self.board, self.possible_agents.index(agent))
        if self._game.draw:
            seen["action_mask"][:] = 0
        return seen

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        move = None if action is None else self._encoding.legal(self.board).get(int(action))
        if move is None:
            raise IllegalMove(f"The action {action} is not legal now. See the action_mask.")
        if self._game.board is not self.board:  # The caller has set up a position.
            self._game = Progress(self.board)
        self._game = game = self._game.after(move)
        self.board = game.board
        self.agent_selection = self.possible_agents[self.board.turn]
        if game.draw:
            self.infos = {agent: {"draw": game.draw} for agent in self.agents}
        if end := game.outcome:
            self.terminations = dict.fromkeys(self.agents, True)
            if end.winner is not None:
                for seat, agent in enumerate(self.possible_agents):
                    self.rewards[agent] = 1 if seat == end.winner else -1
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def action_for(self, move: Move) -> int:
        """The action that plays `move` now, so that an engine can be the opponent."""
        self.board.play(move)  # which says why, if the move is illegal
        return next(n for n, legal in self._encoding.legal(self.board).items() if legal == move)

    def render(self) -> str | None:
        """The board as text: returned in the mode `ansi`, and printed in the mode `human`."""
        text = "\n".join(" ".join(row) for row in self.board.rows)
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text, end="\n\n")
        else:
            gymnasium.logger.warn("render() needs env(..., render_mode='ansi') or 'human'.")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires it beside `render`."""


def _find(variant: object) -> Variant:
    if isinstance(variant, Variant):
        return variant
    if isinstance(variant, type) and issubclass(variant, Variant):
        return variant()
    if isinstance(variant, str | os.PathLike):
        registry, [name] = Registry.for_command([os.fspath(variant)])
        return registry.variant(name).variant
    raise TypeError(f"Give a variant's name, 'FILE.py:NAME' or a Variant, not {variant!r}.")
