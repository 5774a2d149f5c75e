"""A PettingZoo environment for hockey."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _native
from ._players import Ask
from ._values import Time, pairs, text

__all__ = ["OPTIONS", "HockeyEnv"]

OPTIONS = _native.Duel.OPTIONS
"""The option ids that the numbers in an action stand for: its contact, aim, path, speed and power."""

_OBSERVATION_SIZE = 55


class HockeyEnv(AECEnv):  # type: ignore[misc]
    """An agent acts each time the puck enters its half, and the action lands `delay` later.

    A goal is worth 1 to the scorer and -1 to the other agent. Both have `cpu`'s playbook, which plays a puck that
    lingers in their half. Nothing plays in place of an action that lands too late.
    """

    metadata = {"name": "shotclock_hockey_v1", "render_modes": [], "is_parallelizable": False}

    def __init__(self, *, delay: Time = "125ms", set: Mapping[str, int] | None = None) -> None:
        super().__init__()
        self._settings = pairs(set)
        self._delay = text(delay)
        self._seeds = np.random.default_rng()
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.MultiDiscrete(list(map(len, OPTIONS))) for agent in self.possible_agents}
        self.observation_spaces = {agent: spaces.Box(-1e8, 1e8, (_OBSERVATION_SIZE,)) for agent in self.possible_agents}
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the space of an answer to the five questions."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a match. Given a seed, it plays that seed, as a run would."""
        if seed is None:
            seed = int(self._seeds.integers(1 << 32, 1 << 53))
        else:
            self._seeds = np.random.default_rng(seed)
        self._duel = _native.Duel(self._settings, self._delay, seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._observations = {agent: np.zeros(_OBSERVATION_SIZE, np.float32) for agent in self.agents}
        self._take_turn()

    def observe(self, agent: str) -> NDArray[np.float32]:
        """Returns what the agent was shown when it was last asked."""
        return self._observations[agent].copy()

    def step(self, action: Any) -> None:
        """Plays the selected agent's action, and goes on until an agent is asked again."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[agent].contains(np.asarray(action)):
            raise ValueError(f"an action must be five whole numbers below {list(map(len, OPTIONS))}, not {action!r}")
        before = self._lead()
        self._duel.answer([int(pick) for pick in action])
        gain = self._lead() - before
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, (gain, -gain), strict=True))
        self._accumulate_rewards()
        self._take_turn()

    def ask(self) -> Ask:
        """Returns the open decision, as a model would be asked it."""
        ask: Ask = json.loads(self._duel.ask())
        return ask

    def _lead(self) -> float:
        first, second = self._duel.goals()
        return first - second

    def _take_turn(self) -> None:
        turn = self._duel.turn()
        self.terminations = dict.fromkeys(self.agents, turn is None)
        if turn is None:
            self.agent_selection = self.agents[0]
            return
        seat, observation = turn
        self.agent_selection = self.agents[seat]
        self._observations[self.agent_selection] = np.array(observation, np.float32)
