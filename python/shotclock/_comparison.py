"""What changed between two runs of the same cases."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._arguments import located
from ._values import Language, StrPath


@dataclass(frozen=True, repr=False)
class Comparison:
    """Printing it gives what `shotclock compare` prints."""

    result: Literal["holds", "open", "worse"]
    report: dict[str, Any]
    text: str
    markdown: str

    def __repr__(self) -> str:
        return self.text


def compare(old: StrPath, new: StrPath, *, margin: str | float | None = None, lang: Language = "en") -> Comparison:
    """Says whether each player still does as well as in the old run. `margin` is in points, such as "2%"."""
    data, text, markdown = _native.compare([located(old), located(new)], None if margin is None else str(margin), lang)
    report = json.loads(data)
    return Comparison(report["result"], report, text, markdown)
