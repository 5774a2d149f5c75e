"""Python values as the text that a flag takes. The native module checks them."""

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Literal

Language = Literal["en", "ja"]
StrPath = str | os.PathLike[str]
Time = str | timedelta
"""Such as `"400ms"`."""


def text(value: object) -> str:
    return f"{value // timedelta(microseconds=1)}us" if isinstance(value, timedelta) else str(value)


def pairs(values: Mapping[str, object] | None) -> list[tuple[str, str]]:
    return [(key, text(value)) for key, value in (values or {}).items() if value is not None]


def flags(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """An option that is a list or a dict is given once for each item."""
    return [(key, text(value)) for key, values in options.items() for value in _each(values)]


def _each(values: object) -> Iterable[object]:
    if isinstance(values, Mapping):
        return ["=".join(pair) for pair in pairs(values)]
    if isinstance(values, Iterable) and not isinstance(values, str):
        return values
    return [] if values is None else [values]
