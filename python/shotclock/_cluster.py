"""A run as shards on somebody else's executor, which does all of the scheduling and retrying."""

import contextlib
import os
import secrets
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from . import _native
from ._arguments import Arguments
from ._relay import Keeper, Sender


class Executor(Protocol):
    """A `concurrent.futures.Executor`, a Dask `Client`, or the like."""

    def submit(self, function: Callable[[], Any], /) -> Any: ...


@dataclass(frozen=True, repr=False)
class _Shard:
    index: int
    arguments: Arguments
    path: Path
    # A worker that sees this file shares the caller's folder, and may write `path` for as long as it is there.
    permit: Path
    # Where any other worker reaches the caller, if there is a way.
    keeper: str | None = None

    def __call__(self) -> str | None:
        """Returns why it stopped early, if it did."""
        if self.permit.exists():
            return _native.Plan(self.arguments).play(self.path, self.path.exists(), self.permit.exists)
        if self.keeper is None:
            raise RuntimeError(
                f"a worker cannot see {self.path.parent}, so its calls could be lost with it; "
                "put `out` in a folder that the workers share, or give a Dask Client as the executor"
            )
        plan, sender = _native.Plan(self.arguments), Sender(self.keeper, self.index)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, self.path.name)
            copy.write_bytes(sender.send(None))
            return plan.play(copy, True, lambda: sender.is_wanted, sender.send) if sender.is_wanted else "interrupted"

    def take_home(self) -> tuple[Path, _native.Replica]:
        """From here on the caller alone writes the file, whichever worker plays."""
        self.permit.unlink(missing_ok=True)
        return self.path, _native.Plan(self.arguments).replica(self.path)


def play_shards(arguments: Arguments, seeds: int, out: Path, executor: Executor, count: int | None) -> str | None:
    """Plays the shards in `OUT.shards/`, taking up any that are there, and merges them. Returns why any stopped."""
    if out.exists():
        raise ValueError(f"{out} exists and is never overwritten; choose another `out`, or use shotclock.resume")
    if "shard" in dict(arguments.options):
        raise ValueError("an executor makes its own shards; leave `shard` out")
    folder = out.with_name(f"{out.name}.shards")
    client: Any = executor if isinstance(executor, getattr(sys.modules.get("distributed"), "Client", ())) else None
    if count is None:
        # The cluster may have changed size since these were begun.
        begun = [int(path.stem.rpartition("-")[2]) for path in folder.glob("*-of-*.db")]
        count = max(begun, default=min(seeds, (len(client.nthreads()) if client else os.cpu_count()) or 1))
    shards = _split(arguments, folder, count)
    try:
        outcomes = _play(shards, executor, Keeper(client, lambda index: shards[index].take_home()) if client else None)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome
    except BaseException as error:
        error.add_note(f"Make the same call again with out={str(out)!r} to go on from the shards in {folder}.")
        raise
    _native.merge([shard.path for shard in shards], out)
    for shard in shards:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{shard.path}{suffix}").unlink(missing_ok=True)
    # Anything else in the folder is the user's.
    with contextlib.suppress(OSError):
        folder.rmdir()
    return next((str(stop) for stop in outcomes if stop), None)


def _split(arguments: Arguments, folder: Path, count: int) -> list[_Shard]:
    """Bad input is refused here, before any worker has spent anything on it."""
    if count < 1:
        raise ValueError("`shards` is 1 or more")
    shards = []
    for index in range(count):
        part = replace(arguments, options=[*arguments.options, ("shard", f"{index + 1}/{count}")])
        path = folder / f"{index + 1}-of-{count}.db"
        if path.exists():
            _native.Plan(part).require_same_as(path)
        elif index == 0:
            _native.Plan(part)
        shards.append(_Shard(index, part, path, folder / secrets.token_hex(8)))
    if set(folder.glob("*.db")) - {shard.path for shard in shards}:
        raise ValueError(f"{folder} holds another number of shards; leave `shards` out, or choose another `out`")
    folder.mkdir(parents=True, exist_ok=True)
    return shards


def _play(shards: list[_Shard], executor: Executor, keeper: Keeper | None) -> list[str | Exception | None]:
    """Waits for every shard, so that one that fails costs no other its work."""
    futures: list[Any] = []
    try:
        for shard in shards:
            shard.permit.touch()
            futures.append(executor.submit(replace(shard, keeper=keeper.address if keeper else None)))
        return list(map(_outcome, shards, futures))
    finally:
        for shard in shards:
            shard.permit.unlink(missing_ok=True)
        with contextlib.ExitStack() as last:
            for future in futures:
                if not future.done():
                    last.callback(future.cancel)
            if keeper:
                last.callback(keeper.close)
                # After Ctrl-C, the calls in flight on these shards have nowhere to be stored but here.
                keeper.is_wanted = False
                for index in list(keeper.kept):
                    _outcome(shards[index], futures[index])


def _outcome(shard: _Shard, future: Any) -> str | Exception | None:
    try:
        why = future.result()
    except Exception as error:  # noqa: BLE001
        error.add_note(f"That was shard {shard.path.stem}.")
        return error
    return f"shard {shard.path.stem}: {why}" if why else None
