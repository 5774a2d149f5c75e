"""The command line's commands, as functions."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _native
from ._arguments import Arguments, Players, Subject, located
from ._cluster import Executor, play_shards
from ._environment import Environment, Make, packed
from ._options import Options, ResumeOptions
from ._result import Result, StoppedEarly
from ._signals import ending_signals_delayed
from ._values import Language, StrPath, Time, text


def run(
    game: Subject,
    players: Players = (),
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Compares players on a game, on labelled cases, on a simulator, or on what a TOML file describes.

    Cases are a file, a DataFrame or a list of dicts. A simulator is "sim:COMMAND", "gym:ID", an `Environment`, or a
    function that makes a Gymnasium environment. With no players, the built-in ones play.
    With an `executor`, such as a Dask `Client`, its workers play the seeds as `shards` parts.
    Bad input raises ValueError or TypeError, and a run that a cap or a fault ends raises StoppedEarly.
    """
    return _play(Arguments.of("run", game, players, options), executor, shards)


def drill(
    game: StrPath,
    players: Players = (),
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Grades single decisions: everyone answers the same positions, one for each of `seeds`."""
    return _play(Arguments.of("drill", game, players, options), executor, shards)


def sweep(
    game: StrPath | Environment | Make,
    players: Players = (),
    *,
    delays: Iterable[Time] | None = None,
    against: str | None = None,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Plays each player at each answer delay. The curves are in `report["sweep"]`."""
    times = delays if delays is None or isinstance(delays, str) else ",".join(map(text, delays))
    arguments = Arguments.of("sweep", game, players, {**options, "delays": times, "against": against})
    return _play(arguments, executor, shards)


def resume(
    path: StrPath,
    players: Players = (),
    *,
    add: Players = (),
    environment: Environment | Make | None = None,
    **options: Unpack[ResumeOptions],
) -> Result:
    """Goes on with a run, reusing every stored reply. The players in `add` join it, and play only what is new.

    A run stores no function, so `players` hands its players back under the same names, and `environment` its simulator.
    """
    if fixed := options.keys() - ResumeOptions.__optional_keys__:
        raise ValueError(f"`{min(fixed)}` cannot change when a run is resumed")
    arguments = Arguments.of("resume", path, players, options)
    added = Arguments.of("resume", path, add, {})
    if taken := arguments.functions.keys() & added.functions.keys():
        raise ValueError(f"two functions are named `{min(taken)}`; name the new one, as in add={{'new': function}}")
    arguments = replace(arguments, added=added.players, functions=arguments.functions | added.functions)
    return _play(replace(arguments, environment=packed(environment) if environment else None))


def verify(path: StrPath, *, environment: Environment | Make | None = None, trust: bool = False) -> int:
    """Plays every match again, and returns how many there are. It raises RuntimeError if any gives another result."""
    matches, faults = _native.verify(located(path), packed(environment) if environment else None, trust)
    if faults:
        match, why = faults[0]
        raise RuntimeError(f"{len(faults)} of {matches} matches did not verify; match {match}: {why}")
    return matches


def estimate(game: Subject, players: Players = (), **options: Unpack[Options]) -> dict[str, Any]:
    """The calls, cost and time that `run` should take with these arguments. It calls no one."""
    return dict(json.loads(_native.Plan(Arguments.of("estimate", game, players, options)).estimate))


def export(
    path: StrPath,
    out: StrPath,
    *,
    format: Literal["decisions", "chat", "cases"] = "decisions",
    players: str | Iterable[str] = (),
    prompt: StrPath | None = None,
) -> int:
    """Writes a new JSONL file with a line for each decision, of these `players` or of all. Returns how many there are."""
    names = [players] if isinstance(players, str) else list(players)
    file = Path(located(out))
    file.touch(exist_ok=False)
    try:
        return _native.export(located(path), file, format, names, located(prompt) if prompt else None)
    except BaseException:
        file.unlink()
        raise


def merge(shards: Iterable[StrPath], out: StrPath, *, lang: Language | None = None) -> Result:
    """Joins a run's shards into a new run."""
    if isinstance(shards, str | os.PathLike):
        raise TypeError("`shards` is a list of paths, such as Path('parts').glob('*.db')")
    for note in _native.merge([located(shard) for shard in shards], located(out)):
        warnings.warn(note, stacklevel=2)
    return Result(out, lang=lang)


def _play(arguments: Arguments, executor: Executor | None = None, shards: int | None = None) -> Result:
    if executor is None and shards is not None:
        raise ValueError("`shards` needs an `executor` to play them; for one part alone, give shard='I/N'")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError("`executor` is a Dask Client or a concurrent.futures.Executor")
    plan = _native.Plan(arguments)
    for note in plan.notes:
        warnings.warn(note, stacklevel=3)
    path = plan.path.absolute()
    if executor is not None:
        stop = play_shards(arguments.for_workers(), json.loads(plan.estimate)["seeds"], path, executor, shards)
    else:
        try:
            with ending_signals_delayed() as should_go_on:
                stop = plan.play(path, arguments.command == "resume", should_go_on)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Go on with shotclock.resume({str(path)!r}).")
            raise
    for line in arguments.functions.values():
        line.warn()
    result = Result(path, lang=arguments.lang)
    if stop:
        raise StoppedEarly(stop, result)
    return result
