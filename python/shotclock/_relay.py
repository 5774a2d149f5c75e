"""Keeps a shard on the caller's disk while a Dask worker that cannot see that disk plays it.

The worker plays on a copy, and waits for each commit to be applied here. Only Dask's queues pass between them.
"""

import contextlib
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import _native

# A caller that is silent for this long has gone, and a call that it cannot store must not be made.
_PATIENCE_SECONDS = 120


def _queue(name: str, client: Any = None) -> Any:
    from distributed import Queue

    return Queue(name, client)  # type: ignore[no-untyped-call]


class Sender:
    """The worker's end, for one try at a shard."""

    def __init__(self, address: str, index: int) -> None:
        self._index, self._keeper, self._replies = index, _queue(address), _queue(secrets.token_hex(16))
        self.is_wanted = True

    def send(self, commit: str | None) -> bytes:
        """With no commit, takes the shard over and returns its file."""
        self._keeper.put((self._index, self._replies.name, commit))
        try:
            refusal, self.is_wanted, content = self._replies.get(timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            refusal = f"the caller has not answered for {_PATIENCE_SECONDS} s"
        if refusal:
            raise RuntimeError(refusal)
        return bytes(content)


class Keeper:
    """The caller's end, for every shard. `take` readies a shard's file, when a worker first asks for it."""

    def __init__(self, client: Any, take: Callable[[int], tuple[Path, _native.Replica]]) -> None:
        self.address = secrets.token_hex(16)
        self.is_wanted = True
        self.kept: dict[int, tuple[Path, _native.Replica]] = {}
        self._client, self._take, self._inbox = client, take, _queue(self.address, client)
        self._holders: dict[int, str] = {}
        self._lines: dict[str, Any] = {}
        self._thread = threading.Thread(target=self._serve, name="shotclock-keeper", daemon=True)
        self._thread.start()

    def close(self) -> None:
        # A cluster that has gone has failed every shard already, with a better error than this would be.
        with contextlib.suppress(Exception):
            self._inbox.put(())
            self._thread.join()
            for queue in (self._inbox, *self._lines.values()):
                queue.close()
        self.kept.clear()

    def _serve(self) -> None:
        while message := self._inbox.get():
            index, sender, commit = message
            try:
                refusal, content = "", self._store(index, sender, commit)
            except (OSError, RuntimeError, ValueError) as error:
                refusal, content = str(error), b""
            if sender not in self._lines:
                self._lines[sender] = _queue(sender, self._client)
            self._lines[sender].put((refusal, self.is_wanted, content))

    def _store(self, index: int, sender: str, commit: str | None) -> bytes:
        if index not in self.kept:
            self.kept[index] = self._take(index)
        path, replica = self.kept[index]
        if commit is None:
            self._holders[index] = sender
            return path.read_bytes()
        # A worker that Dask has given up on may still be running.
        if sender != self._holders[index]:
            raise RuntimeError("another worker has taken this shard over")
        replica.apply(commit)
        return b""
