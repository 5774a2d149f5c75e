"""Turns a Gymnasium environment into the answers of the simulator protocol."""

import base64
import importlib.util
import itertools
import math
import struct
import zlib
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import fields, replace
from typing import Any
from unittest.mock import patch

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete

from ._environment import Environment, Names
from ._known_environments import KNOWN

DEFAULT_TICK_MS = 100.0
DEFAULT_MAX_TICKS = 10_000
ATARI_FRAME_MS = 1000 / 60
DEFAULT_BRIEF = "You act in {name}. The state is its observation. Get as much reward in all as you can."


class Unusable(Exception):
    """The environment cannot be played as it is given. The message says how to fix that."""


class Adapter:
    """One environment, which plays one episode after another."""

    def __init__(self, given: Environment) -> None:
        self.env = _make(given)
        self.wording = _with_known_wording(given, self.env)
        self.options = _options(self.env, self.wording.actions)
        self.first_actions = np.ravel(self.env.action_space.start)
        self.idle = self._idle()
        observation, info = self.env.reset(seed=0)
        self.is_masked = self.wording.use_action_mask and self._mask(observation, info) is not None
        self.steps_in_a_tick = _count_steps(self.env, self._action(self.idle))

    def describe(self) -> dict[str, Any]:
        wording, spec = self.wording, self.env.spec
        name = wording.name or (spec.id if spec else type(self.env.unwrapped).__name__)
        return {
            "name": name,
            "brief": wording.brief or DEFAULT_BRIEF.format(name=name),
            "tick_ms": wording.tick_ms or _step_ms(self.env) * self.steps_in_a_tick[-1],
            "max_ticks": wording.max_ticks or self._time_limit(),
            "questions": self._questions(None),
            "idle": self.idle,
            "hold": wording.hold,
            "renders": _can_render(self.env),
            "score_range": wording.score_range,
        }

    def reset(self, seed: int) -> dict[str, Any]:
        return self._shown(*self.env.reset(seed=seed))

    def step(self, action: Mapping[str, str], ticks: int) -> dict[str, Any]:
        total, taken, done = 0.0, 0, False
        while taken < ticks and not done:
            observation, reward, terminated, truncated, info = self.env.step(self._action(action))
            total += float(reward)
            taken += 1
            done = bool(terminated or truncated)
        return self._shown(observation, info) | {"reward": total, "done": done, "ticks": taken}

    def render(self) -> dict[str, Any]:
        return {"png": base64.b64encode(_png(self.env.render())).decode()}

    def _action(self, action: Mapping[str, str]) -> Any:
        places = [list(names).index(action[part]) for part, names in self.options.items()]
        space = self.env.action_space
        chosen = (self.first_actions + places).astype(space.dtype).reshape(space.shape)
        return chosen if space.shape else int(chosen)

    def _shown(self, observation: Any, info: Mapping[str, Any]) -> dict[str, Any]:
        shown = {"state": _plain(self.wording.state(observation) if self.wording.state else observation)}
        if self.is_masked:
            shown["questions"] = self._questions(self._mask(observation, info))
        return shown

    def _mask(self, observation: Any, info: Mapping[str, Any]) -> list[bool] | None:
        """Whether each option of each part is allowed. A mask from under a wrapper of actions is of other actions."""
        mask = info.get("action_mask", observation.get("action_mask") if isinstance(observation, Mapping) else None)
        if mask is None or any(isinstance(wrapper, gymnasium.ActionWrapper) for wrapper in _wrappers(self.env)):
            return None
        allowed = [bool(flag) for part in mask for flag in np.ravel(part)]
        return allowed if len(allowed) == sum(map(len, self.options.values())) else None

    def _questions(self, mask: list[bool] | None) -> list[dict[str, Any]]:
        """There are none if some part has no allowed option."""
        allowed = iter(mask) if mask else itertools.repeat(True)
        questions = []
        for part, names in self.options.items():
            options = [{"id": name, "text": meaning} for name, meaning in names.items() if next(allowed)]
            if not options:
                return []
            text = "What do you do next?" if len(self.options) == 1 else f"What is your next {part}?"
            if self.is_masked:
                text += " Only the actions that are allowed now are listed."
            questions.append({"id": part, "kind": "choice", "text": text, "options": options})
        return questions

    def _time_limit(self) -> int:
        limits = [
            math.ceil(wrapper._max_episode_steps / steps)
            for wrapper, steps in zip(_wrappers(self.env), self.steps_in_a_tick, strict=False)
            if isinstance(wrapper, gymnasium.wrappers.TimeLimit)
        ]
        return min(limits, default=(self.env.spec and self.env.spec.max_episode_steps) or DEFAULT_MAX_TICKS)

    def _idle(self) -> dict[str, str]:
        space = self.env.action_space
        idle = space.start if self.wording.idle is None else self.wording.idle
        if idle not in space:
            raise Unusable(f"`idle` is {idle!r}, which is not an action of {space}")
        places = np.ravel(idle) - self.first_actions
        return {part: list(names)[place] for (part, names), place in zip(self.options.items(), places, strict=True)}


def _make(given: Environment) -> Any:
    if callable(given.make):
        env = given.make()
        if not isinstance(env, gymnasium.Env):
            raise Unusable(f"the function must return a Gymnasium environment, not {type(env).__name__}")
        return env
    try:
        env = gymnasium.make(given.make)
    except (gymnasium.error.NameNotFound, gymnasium.error.NamespaceNotFound) as error:
        raise Unusable(f"{error} For another package's environment, name its module too, as in gym:MODULE:ID") from None
    except (gymnasium.error.Error, ModuleNotFoundError) as error:
        raise Unusable(str(error)) from None
    if "rgb_array" not in env.metadata.get("render_modes", ()):
        return env
    env.close()
    return gymnasium.make(given.make, render_mode="rgb_array")


def _with_known_wording(given: Environment, env: Any) -> Environment:
    """Fills in what the user left out, unless a wrapper has changed what the environment's numbers mean."""
    spec = env.unwrapped.spec
    known = KNOWN.get(spec.name) if spec and not spec.namespace else None
    if known is None or any(_changes_meaning(wrapper) for wrapper in _wrappers(env)):
        return given
    missing = [field.name for field in fields(given) if getattr(given, field.name) is None]
    return replace(given, **{name: getattr(known, name) for name in missing})


def _wrappers(env: Any) -> list[Any]:
    return [env, *_wrappers(env.env)] if isinstance(env, gymnasium.Wrapper) else []


def _changes_meaning(wrapper: Any) -> bool:
    changes_spaces = (wrapper.observation_space, wrapper.action_space) != (
        wrapper.env.observation_space,
        wrapper.env.action_space,
    )
    return changes_spaces or isinstance(wrapper, gymnasium.ObservationWrapper | gymnasium.ActionWrapper)


def _options(env: Any, actions: Any) -> dict[str, dict[str, str]]:
    """For each part of the action, what each of its options is called and what it does."""
    space = env.action_space
    if isinstance(space, Discrete):
        own_names = getattr(env.unwrapped, "get_action_meanings", lambda: None)()
        fits = own_names is not None and space == env.unwrapped.action_space
        return {"action": _names(actions or (own_names if fits else None), int(space.start), int(space.n))}
    if not isinstance(space, MultiDiscrete):
        raise Unusable(
            f"its action space is {space}, and players choose among options, which takes Discrete or MultiDiscrete. "
            "Divide a continuous action into options with a wrapper, as in `shotclock.run(lambda: "
            "gymnasium.wrappers.DiscretizeAction(gymnasium.make(ID), bins=5, multidiscrete=True), ...)`"
        )
    sizes = np.ravel(space.nvec)
    parts = actions or {f"action_{place}": None for place in range(len(sizes))}
    if not isinstance(parts, Mapping) or len(parts) != len(sizes):
        raise Unusable(f"`actions` must map a name for each of the {len(sizes)} parts of {space} to its actions' names")
    ranges = zip(parts.items(), np.ravel(space.start), sizes, strict=True)
    return {part: _names(names, int(first), int(size)) for (part, names), first, size in ranges}


def _names(names: Names | None, first: int, count: int) -> dict[str, str]:
    if names is None:
        return {str(action): "" for action in range(first, first + count)}
    meanings = dict(names) if isinstance(names, Mapping) else dict.fromkeys(names, "")
    if isinstance(names, str) or len(meanings) != count:
        raise Unusable(f"`actions` must give {count} different names, in the order of the actions, not {names!r}")
    return meanings


def _count_steps(env: Any, action: Any) -> list[int]:
    """Takes one step, and counts the steps of each wrapper and then of the environment, since any may skip frames."""
    with ExitStack() as patches:
        layers = [*_wrappers(env), env.unwrapped]
        steps = [patches.enter_context(patch.object(layer, "step", wraps=layer.step)) for layer in layers]
        env.step(action)
    return [max(step.call_count, 1) for step in steps]


def _step_ms(env: Any) -> float:
    """How long a step of the innermost environment lasts."""
    inner = env.unwrapped
    if hasattr(inner, "ale") and hasattr(inner, "_frameskip"):
        # Atari's `render_fps` is not the console's rate. Its older versions draw the skip from a range.
        skip = inner._frameskip
        return ATARI_FRAME_MS * float(np.mean(range(*skip)) if isinstance(skip, tuple) else skip)
    seconds = _plain(getattr(inner, "dt", None))
    if isinstance(seconds, int | float):
        return 1000 * seconds
    frames_per_second = env.metadata.get("render_fps")
    return 1000 / frames_per_second if frames_per_second else DEFAULT_TICK_MS


def _can_render(env: Any) -> bool:
    needs_pygame = type(env.unwrapped).__module__.startswith(
        ("gymnasium.envs.classic_control", "gymnasium.envs.box2d", "gymnasium.envs.toy_text")
    )
    return env.render_mode == "rgb_array" and not (needs_pygame and importlib.util.find_spec("pygame") is None)


def _plain(value: Any) -> Any:
    """A value as JSON holds it. A float32 gets only the digits that it has, since users pay by the token."""
    if isinstance(value, float | np.floating):
        return float(str(value)) if math.isfinite(value) else None
    if isinstance(value, np.ndarray) and value.dtype.kind in "fO":
        return _plain(list(value) if value.shape else value[()])
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _png(frame: Any) -> bytes:
    """Gymnasium brings no library that writes a picture."""
    pixels = np.asarray(frame, np.uint8)[:, :, :3]
    height, width, _ = pixels.shape
    # Each row starts with a 0, for no filter.
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows.tobytes(), 1)]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in [*chunks, b"IEND"])
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
