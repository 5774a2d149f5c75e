"""A run as shards on somebody else's executor, which does all of the scheduling and retrying."""

import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol

from . import _native
from ._order import Order

_STOP = "stop"


class Executor(Protocol):
    """A `concurrent.futures.Executor`, a Dask `Client`, or the like."""

    def submit(self, function: Callable[[], Any], /) -> Any: ...


@dataclass(frozen=True, repr=False)
class _Shard:
    order: Order
    path: Path
    # A file that the caller made beside `path`. A worker that sees it shares the folder, and obeys what it says.
    marker: Path
    # What the caller already has of the shard.
    so_far: bytes | None
    # Whether the executor may run it twice, and that would pay for calls twice.
    needs_claim: bool

    def __call__(self) -> tuple[str | None, bytes | None]:
        """Why it stopped early, if it did, and its file, unless the caller can see that."""
        if self.marker.exists():
            return self._play(self.path, lambda: self.marker.read_text() != _STOP), None
        if self.needs_claim:
            self._claim()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, self.path.name)
            if self.so_far:
                path.write_bytes(self.so_far)
            return self._play(path, lambda: True), path.read_bytes()

    def _play(self, path: Path, wanted: Callable[[], bool]) -> str | None:
        return _native.Plan(self.order).play(path, path.exists(), wanted) if wanted() else "interrupted"

    def _claim(self) -> None:
        from distributed import Event

        started: Any = Event(f"shotclock-{self.marker.name}-{self.path.name}")  # type: ignore[no-untyped-call]
        if started.is_set():
            raise RuntimeError(
                "its worker was lost with the record of its calls, and playing it again could pass the cap; "
                "put `out` in a folder that the workers share"
            )
        started.set()


def play_shards(order: Order, estimate: dict[str, Any], out: Path, executor: Executor, count: int | None) -> str | None:
    """Plays the shards in `OUT.shards/`, taking up any that are there, and merges them. Returns why any stopped."""
    if out.exists():
        raise ValueError(f"{out} exists and is never overwritten; choose another `out`, or use shotclock.resume")
    if "shard" in dict(order.options):
        raise ValueError("an executor makes its own shards; leave `shard` out")
    folder = out.with_name(f"{out.name}.shards")
    workers = getattr(executor, "nthreads", None)
    if count is None:
        # The cluster may have changed size since these were begun.
        begun = [int(path.stem.rpartition("-")[2]) for path in folder.glob("*-of-*.db")]
        count = max(begun, default=min(estimate["seeds"], (len(workers()) if workers else os.cpu_count()) or 1))
    if count < 1:
        raise ValueError("`shards` is 1 or more")
    paths = [folder / f"{index}-of-{count}.db" for index in range(1, count + 1)]

    def part(index: int) -> Order:
        return replace(order, options=[*order.options, ("shard", f"{index}/{count}")])

    # Bad input is refused here, before any worker has spent anything on it.
    _native.Plan(part(1))
    for index, path in enumerate(paths, 1):
        if path.exists():
            _native.Plan(part(index)).require_same_as(path)
    if set(folder.glob("*.db")) - set(paths):
        raise ValueError(f"{folder} holds another number of shards; leave `shards` out, or choose another `out`")
    folder.mkdir(parents=True, exist_ok=True)
    marker = folder / os.urandom(8).hex()
    marker.touch()
    needs_claim = workers is not None and estimate["calls"] > 0
    again = f"Make the same call again with out={str(out)!r} to go on from the shards in {folder}."
    try:
        futures = [
            executor.submit(
                _Shard(part(index), path, marker, path.read_bytes() if path.exists() else None, needs_claim)
            )
            for index, path in enumerate(paths, 1)
        ]
        stops = _collect(futures, paths)
    except BaseException as error:
        marker.write_text(_STOP)
        error.add_note(again)
        raise
    _native.merge(paths, out)
    shutil.rmtree(folder)
    return stops[0] if stops else None


def _collect(futures: list[Any], paths: list[Path]) -> list[str]:
    """Fetches each shard as it ends and waits for them all, so that one that fails costs no other its calls."""
    ended: SimpleQueue[tuple[Any, Path]] = SimpleQueue()
    for future, path in zip(futures, paths, strict=True):
        future.add_done_callback(lambda future, path=path: ended.put((future, path)))
    stops, errors = [], []
    for _ in futures:
        future, path = ended.get()
        try:
            stop, content = future.result()
        except Exception as error:  # noqa: BLE001
            error.add_note(f"That was shard {path.stem}.")
            errors.append(error)
            continue
        if content is not None:
            draft = path.with_suffix(".draft")
            draft.write_bytes(content)
            draft.replace(path)
        if stop:
            stops.append(f"shard {path.stem}: {stop}")
    if errors:
        raise errors[0]
    return stops
