"""Gymnasium environments for dash and Tetris. Importing this registers `shotclock/Dash-v1` and `shotclock/Tetris-v1`.

One step is one decision, and its reward is the score that the decision gained.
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

# Far from the seeds that a run plays, so that an agent is not trained on its test.
_SEEDS = {"dash": range(1 << 32, (1 << 32) + 4096), "tetris": range(1 << 32, 1 << 53)}
_ROWS = 20
_COLUMNS = 10
_MOVES = 40
_MAX_PIECES = 100_000
_CELLS = _ROWS * _COLUMNS


class SoloVectorEnv(VectorEnv[Any, Any, Any]):
    """Steps many games in one native call. A game that has ended starts again on the next step.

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
            raise ValueError("`num_envs` must be 1 or more, and `seeds` must be a range with no step")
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
        """Starts every game again. Given one seed, the games play that seed and those that follow it."""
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
        rows = self._rows()
        rewards = np.empty(self.num_envs)
        over = np.empty(self.num_envs, np.uint8)
        self._batch.step(np.asarray(actions).astype(np.int64, casting="same_kind", copy=False), rows, rewards, over)
        # The observation holds the time or the pieces left, so running out of them is a termination, not a truncation.
        return self._observations(rows), rewards, over.view(np.bool_), np.zeros(self.num_envs, np.bool_), {}

    def ask(self, index: int = 0) -> Ask:
        """Returns one game's open decision, as a model would be asked it."""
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
    """Plays a single game. It takes the same options as `SoloVectorEnv`."""

    metadata = {"render_modes": []}

    def __init__(self, game: str, **options: Any) -> None:
        self._games = SoloVectorEnv(game, 1, **options)
        self._is_playing = False
        self.action_space = self._games.single_action_space
        self.observation_space = self._games.single_observation_space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts a game. Given a seed, it plays that seed, as a run would."""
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
        """Returns the open decision, as a model would be asked it."""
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
