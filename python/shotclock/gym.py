"""Gymnasium environments for dash and Tetris. Importing this registers `shotclock/Dash-v1` and `shotclock/Tetris-v1`.

A step is one decision, and its reward is the score that it gained.
"""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._players import Ask
from ._values import Time, pairs, text

__all__ = ["DASH_ACTIONS", "SoloEnv", "SoloVectorEnv"]

DASH_ACTIONS = ("MOVE_RIGHT", "JUMP", "SPRINT", "IDLE")

# Far from the seeds that a run plays, so that training does not show an agent its test.
_SEEDS = {"dash": range(1 << 32, (1 << 32) + 4096), "tetris": range(1 << 32, 1 << 53)}
_ROWS, _COLUMNS, _MOVES, _MAX_PIECES = 20, 10, 40, 100_000
_CELLS = _ROWS * _COLUMNS


class SoloVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games, stepped in one native call. A game that has ended starts again on the next step.

    `delay` is how long each action takes to land. A reset with a seed plays that seed, as a run would; every other
    episode draws its seed from `seeds`.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        delay: Time = "0ms",
        seeds: range | None = None,
        set: Mapping[str, int] | None = None,
    ) -> None:
        if game not in _SEEDS:
            raise ValueError(f"the solo games are dash and tetris, not {game!r}")
        seeds = _SEEDS[game] if seeds is None else seeds
        if num_envs < 1 or seeds.step != 1:
            raise ValueError("`num_envs` is 1 or more, and `seeds` is a range with no step")
        bounds = (seeds.start, seeds.stop)
        self._batch = _native.Batch(game, num_envs, pairs(set), text(delay), bounds, secrets.randbits(64))
        self._is_dash = game == "dash"
        self.num_envs = num_envs
        if self._is_dash:
            self.single_action_space = spaces.Discrete(len(DASH_ACTIONS))
            self.single_observation_space = spaces.Box(-1e7, 1e7, (self._batch.width,), np.float32)
        else:
            self.single_action_space = spaces.Discrete(_MOVES)
            self.single_observation_space = spaces.Dict(
                board=spaces.MultiBinary((_ROWS, _COLUMNS)),
                piece=spaces.Discrete(7),
                pieces_left=spaces.Box(0, _MAX_PIECES, (1,), np.float32),
                action_mask=spaces.MultiBinary(_MOVES),
            )
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """One seed stands for that seed and those after it, one for each game."""
        if options and "reset_mask" in options:
            raise ValueError("`reset_mask` is not supported: games that end start again by themselves")
        if seed is None or not isinstance(seed, Sequence):
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        super().reset(seed=seed[0])
        rows = self._rows()
        self._batch.reset(seed, rows)
        return self._observations(rows), {}

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        rows, rewards, over = self._rows(), np.empty(self.num_envs), np.empty(self.num_envs, np.uint8)
        self._batch.step(np.asarray(actions).astype(np.int64, casting="same_kind", copy=False), rows, rewards, over)
        # The time or the pieces left are in the observation, so running out is an end of the game like any other.
        return self._observations(rows), rewards, over.view(np.bool_), np.zeros(self.num_envs, np.bool_), {}

    def ask(self, index: int = 0) -> Ask:
        """One game's open decision, as a model would be asked it."""
        ask: Ask = json.loads(self._batch.ask(index))
        return ask

    def _rows(self) -> NDArray[np.float32]:
        return np.empty((self.num_envs, self._batch.width), np.float32)

    def _observations(self, rows: NDArray[np.float32]) -> Any:
        if self._is_dash:
            return rows
        return {
            "action_mask": rows[:, -_MOVES:].astype(np.int8),
            "board": rows[:, :_CELLS].astype(np.int8).reshape(-1, _ROWS, _COLUMNS),
            "piece": rows[:, _CELLS].astype(np.int64),
            "pieces_left": rows[:, [_CELLS + 1]],
        }


class SoloEnv(gymnasium.Env[Any, Any]):
    """One game. It takes `SoloVectorEnv`'s options."""

    metadata = {"render_modes": []}

    def __init__(self, game: str, **options: Any) -> None:
        self._games = SoloVectorEnv(game, 1, **options)
        self._is_playing = False
        self.action_space = self._games.single_action_space
        self.observation_space = self._games.single_observation_space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._is_playing = True
        return _first(self._games.reset(seed=seed)[0]), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset()")
        observations, rewards, over, _, _ = self._games.step([action])
        self._is_playing = not over[0]
        return _first(observations), float(rewards[0]), bool(over[0]), False, {}

    def ask(self) -> Ask:
        """The open decision, as a model would be asked it."""
        return self._games.ask()


def _first(batch: Any) -> Any:
    return {key: values[0] for key, values in batch.items()} if isinstance(batch, dict) else batch[0]


for _game in _SEEDS:
    gymnasium.register(
        f"shotclock/{_game.title()}-v1",
        entry_point=f"{__name__}:SoloEnv",
        vector_entry_point=f"{__name__}:SoloVectorEnv",
        kwargs={"game": _game},
    )
