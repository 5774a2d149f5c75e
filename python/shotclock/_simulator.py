"""The program that serves a Gymnasium environment as a simulator."""

import base64
import json
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any, TextIO

from ._environment import Environment, Make, as_environment


def serve(environment: Environment | Make) -> None:
    """Speaks the simulator protocol on stdin and stdout, so that a script can be run as `sim:python3 FILE`."""
    _answer_requests(lambda: as_environment(environment), _take_stdout())


def _take_stdout() -> TextIO:
    """Whatever else is printed, even by a native library, goes to stderr from here on."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    return answers


def _answer_requests(environment: Callable[[], Environment], answers: TextIO) -> None:
    def answer(fields: dict[str, Any]) -> None:
        print(json.dumps(fields, separators=(",", ":")), file=answers, flush=True)

    try:
        from ._adapter import Adapter, Unusable
    except ModuleNotFoundError as error:
        answer({"error": f"{error}; run `pip install gymnasium`"})
        return
    try:
        adapter = Adapter(environment())
        for line in sys.stdin:
            request = json.loads(line)
            answer(getattr(adapter, request.pop("op"))(**request))
        adapter.env.close()
    except Unusable as error:
        answer({"error": str(error)})


def _read_environment() -> Environment:
    """Reads the line that Shotclock sends first, which has an id or a pickled environment."""
    given = json.loads(sys.stdin.readline())
    if "id" in given:
        # An id may name a module of the user's.
        sys.path.append(os.getcwd())
        return Environment(given["id"])
    sys.path[:] = given["path"]
    environment: Environment = pickle.loads(base64.b64decode(given["pickle"]))
    return environment


if __name__ == "__main__":
    _answer_requests(_read_environment, _take_stdout())
