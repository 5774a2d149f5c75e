"""What a run shows."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

from . import _native
from ._arguments import located
from ._options import Objective
from ._values import Language, StrPath, Time, flags

Records = list[dict[str, Any]]
"""Flat rows, as `pandas.DataFrame` takes them."""


class Result:
    """A run's report. Printing it gives the standings, and `pandas.DataFrame` takes it as its `players`."""

    def __init__(
        self,
        path: StrPath,
        deadline: Time | None = None,
        max_cost_per_1000: float | None = None,
        lang: Language | None = None,
        *,
        full: bool = False,
        **objective: Unpack[Objective],
    ) -> None:
        self.path = Path(located(path)).absolute()
        self._options = flags({"deadline": deadline, "max_cost_per_1000": max_cost_per_1000, **objective})
        self._json, self._text = _native.report(located(path), self._options, full, lang)
        self._lang = lang

    @cached_property
    def report(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return dict(json.loads(self._json))

    @property
    def complete(self) -> bool:
        return bool(self.report["complete"])

    @property
    def verdict(self) -> str:
        return ("" if self._lang == "ja" else " ").join(self.report["verdict"])

    @property
    def pick(self) -> dict[str, Any] | None:
        """For cases and drills, what to use. Its `player` is a name, or a hybrid that `run` accepts."""
        return self.report.get("pick")

    @cached_property
    def answers(self) -> Records:
        """For cases, a row for each player's answer to each question of each case."""
        return [
            {"line": case["line"], "seed": case["seed"], "state": case["state"], "question": question}
            | {"label": case["labels"].get(question)}
            | {"player": given["player"], "answer": given["answer"].get(question)}
            | {key: given[key] for key in ("failure", "latency_ms", "confidence", "match")}
            for case in json.loads(_native.cases(self.path, self._options))
            for given in case["answers"]
            for question in case["labels"] or case["reference"] or given["answer"]
        ]

    @cached_property
    def players(self) -> Records:
        """A row for each player, in rank order."""
        rows = [dict(_flat(player)) for player in self.report["players"]]
        tallies = [key for row in rows for key in row if key.startswith(("failures_", "endings_"))]
        return [row | {key: row.get(key, 0) for key in tallies} for row in rows]

    @cached_property
    def by_label(self) -> Records:
        """For cases, a row for each player and label, with its recall and precision."""
        return [
            {"player": player["name"], "label": label} | result
            for player in self.report["players"]
            for label, result in player.get("by_label", {}).items()
        ]

    @cached_property
    def matches(self) -> Records:
        """A row for each seat of each match."""
        return [
            {"match": match["id"], "seed": match["seed"], "seat": seat, "player": player, "score": score}
            | _opponent(match, seat)
            | {"ticks": match["ticks"], "hash": match["hash"]}
            for match in self.report["matches"]
            for seat, (player, score) in enumerate(zip(match["seats"], match["scores"], strict=True))
        ]

    @cached_property
    def calls(self) -> Records:
        """A row for each attempt of each call, with its request and raw reply. Match 0 is the warm-up."""
        names, calls = _native.calls(self.path)
        return [call | {key: names[call[key]] for key in ("player", "called")} for call in json.loads(calls)]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.players)

    def __repr__(self) -> str:
        return self._text.rstrip()


class StoppedEarly(RuntimeError):
    """A cap or a fault ended the run. `result` has the seeds that finished, and `resume` plays the rest."""

    def __init__(self, why: str, result: Result) -> None:
        super().__init__(why, result)
        self.result = result

    def __str__(self) -> str:
        return f"stopped early: {self.args[0].rstrip('.')}. Go on with shotclock.resume({str(self.result.path)!r})."


def load(
    path: StrPath,
    *,
    deadline: Time | None = None,
    max_cost_per_1000: float | None = None,
    lang: Language | None = None,
    full: bool = False,
    **objective: Unpack[Objective],
) -> Result:
    """Reads a run, finished or not. It calls no model and starts no program.

    The answers to cases or a drill can be graded against another `deadline`, and the pick held under a cost.
    For cases, `current`, `margin`, `require` and `weight` replace the run's own, and `full` prints every table.
    `lang` translates the whole report. Without it, only the printed text follows the locale.
    """
    return Result(path, deadline, max_cost_per_1000, lang, full=full, **objective)


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """`rating.value` becomes `rating`, `rating.low` becomes `rating_low`, and the game's stats keep their names."""
    for key, value in record.items():
        if key == "by_label":
            continue
        if isinstance(value, dict):
            yield from _flat(value, "" if key == "stats" else f"{prefix}{key}_")
        else:
            yield prefix.rstrip("_") if key == "value" else prefix + key, value


def _opponent(match: dict[str, Any], seat: int) -> dict[str, Any]:
    if len(match["seats"]) == 1:
        return {}
    return {"opponent": match["seats"][1 - seat], "opponent_score": match["scores"][1 - seat]}
