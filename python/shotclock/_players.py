"""A Python function as a player."""

import json
import os
import threading
import traceback
import warnings
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypedDict

from ._values import Time, pairs

if TYPE_CHECKING:
    import asyncio


class Option(TypedDict):
    id: str
    text: str


class Question(TypedDict):
    id: str
    kind: str
    text: str
    options: list[Option]


class Ask(TypedDict):
    """The rules, the position, and what is to be decided."""

    brief: str
    state: dict[str, Any]
    questions: list[Question]


Answer = Mapping[str, Any]
"""For each question's id, an option's id or `{"choice": id, "probabilities": {id: chance}}`."""

Function = Callable[[Ask], Answer | Awaitable[Answer]]


@dataclass(frozen=True)
class Player:
    """A function, plain or async, with a name or limits of its own. A bare function will do as a player too."""

    function: Function
    name: str | None = None
    _: KW_ONLY
    timeout: Time | None = None
    concurrency: int | None = None
    prompt: str | os.PathLike[str] | None = None

    def _spec(self) -> str:
        options = pairs({"timeout": self.timeout, "concurrency": self.concurrency, "prompt": self.prompt})
        return ",".join(["python", *map("=".join, options)])


class Line:
    """Puts an ask's JSON to a function, on one of the native module's threads."""

    def __init__(self, name: str, function: Function) -> None:
        self.name = name
        self.function = function
        self.first_trouble: str | None = None

    def __call__(self, ask: str) -> tuple[bool, str]:
        try:
            answer = self.function(json.loads(ask))
            if isinstance(answer, Awaitable):
                answer = _wait_for(answer)
            if not isinstance(answer, Mapping) and not self.first_trouble:
                self.first_trouble = f"returned {answer!r:.80}, not a dict from each question's id to an option's id"
            return True, json.dumps(answer, default=_plain)
        except Exception as error:  # noqa: BLE001
            raised = f"raised, which counts as `crashed`. The first time:\n{traceback.format_exc()}"
            self.first_trouble = self.first_trouble or raised
            return False, "".join(traceback.format_exception_only(error)).strip()

    def warn(self) -> None:
        if self.first_trouble:
            warnings.warn(f"player `{self.name}` {self.first_trouble}", RuntimeWarning, stacklevel=4)


def _plain(value: Any) -> Any:
    """A NumPy or PyTorch number, or a mapping that is no dict, as JSON can hold it."""
    return value.tolist() if hasattr(value, "tolist") else dict(value)


def _wait_for(answer: Awaitable[Answer]) -> Answer:
    import asyncio  # Slow to import, and most runs need none.

    with _starting:
        loop = _loop(os.getpid())
    # `wait_for` makes a coroutine of any awaitable.
    return asyncio.run_coroutine_threadsafe(asyncio.wait_for(answer, None), loop).result()


_starting = threading.Lock()


@cache
def _loop(process: int) -> "asyncio.AbstractEventLoop":
    """The caller's own loop, if it has one, is blocked in `run`. This one lasts, so that async clients can too."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="shotclock-players", daemon=True).start()
    return loop
