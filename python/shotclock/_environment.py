"""A Gymnasium environment, with the words in which players are asked about it."""

import base64
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

Names = Sequence[str] | Mapping[str, str]
"""A name for each action in order, or a mapping from each name to what it does."""

Make = Callable[[], Any]
"""A function that returns a new environment."""


@dataclass(frozen=True)
class Environment:
    """An environment's id, or a function that makes one. Whatever is left out has a default.

    `actions` names a `Discrete` space's actions. For a `MultiDiscrete` one, it maps each part's name to such names.
    `idle` is the action before any answer lands, as `env.step` takes it. `state` turns an observation into JSON.
    With `use_action_mask=False`, players are offered every action even if the environment gives an `action_mask`.
    """

    make: str | Make
    _: KW_ONLY
    name: str | None = None
    brief: str | None = None
    actions: Names | Mapping[str, Names] | None = None
    state: Callable[[Any], Any] | None = None
    tick_ms: float | None = None
    max_ticks: int | None = None
    idle: int | Sequence[int] | None = None
    hold: bool = True
    use_action_mask: bool = True
    score_range: tuple[float, float] | None = None


def as_environment(given: Any) -> Environment:
    environment = given if isinstance(given, Environment) else Environment(given)
    if not callable(environment.make) and not isinstance(environment.make, str):
        raise TypeError("give a function that makes an environment, such as `lambda: gymnasium.make(ID)`")
    return environment


def packed(environment: Any) -> str:
    """One line from which another process can make the environment, so that it never holds this one's GIL."""
    try:
        import cloudpickle
    except ImportError:
        raise ImportError("an environment needs Gymnasium; run `pip install gymnasium`") from None
    pickled = base64.b64encode(cloudpickle.dumps(as_environment(environment))).decode()
    return json.dumps({"path": sys.path, "pickle": pickled}, default=str)
