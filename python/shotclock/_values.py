"""Python values as the text that a flag takes. The native module checks them."""

import os
from collections.abc import Mapping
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
