"""The options' types. `cargo xtask types` writes this file from crates/arena/src/options.rs."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._values import Language, StrPath, Time


class _SharedOptions(TypedDict, total=False):
    lang: Language | None
    trust: bool
    seeds: int | None
    limit: int | None
    jobs: int | None
    max_cost: float | None
    max_calls: int | None
    prices: StrPath | None
    sim_timeout: Time | None


class ResumeOptions(_SharedOptions, total=False):
    drop: str | Iterable[str] | None
    complete: bool


class Objective(TypedDict, total=False):
    current: str | None
    margin: str | float | None
    require: str | Iterable[str] | None
    weight: Mapping[str, float] | str | Iterable[str] | None


class Options(_SharedOptions, Objective, total=False):
    brief: str | None
    seed: int | None
    set: Mapping[str, int] | None
    engine: Literal["quickjs", "deno"] | None
    shard: str | None
    out: StrPath | None
    until_decided: bool
    label: str | Iterable[str] | None
    open: str | Iterable[str] | None
    input: str | Iterable[str] | None
    columns: str | Iterable[str] | None
    sheet: str | None
    encoding: str | None
    keep_copies: bool
    rate: float | None
    clock: Literal["paused", "charged", "live"] | None
    think_time: Time | None
    deadline: Time | None
    pace: float | None
