"""Turns cases that are in memory into the lines of a JSONL file."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class DataFrame(Protocol):
    def to_json(self, *args: Any, **kwargs: Any) -> Any: ...


Cases = DataFrame | Iterable[Mapping[str, Any]]
"""A pandas DataFrame, or a dict for each case."""


def as_json_lines(cases: Cases) -> bytes:
    if isinstance(cases, DataFrame):
        lines = cases.to_json(orient="records", lines=True, force_ascii=False, date_format="iso", double_precision=15)
        return str(lines).encode()
    if isinstance(cases, Mapping) or not isinstance(cases, Iterable):
        raise TypeError(f"give a game's name, a path, a DataFrame or a list of dicts, not {type(cases).__name__}")
    return "\n".join(map(_line, cases)).encode()


def _line(case: Mapping[str, Any]) -> str:
    if not isinstance(case, Mapping):
        raise TypeError(f"a case is a dict, such as {{'text': 'Hello', 'label': 'greeting'}}, not {case!r:.60}")
    return json.dumps(_plain(case), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    """Replaces NumPy's values with Python's, and a missing number with None."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
