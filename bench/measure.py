"""Runs the release binary, and measures it."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHOTCLOCK = ROOT / "target/release/shotclock"
UNSEEN_SEED = 1_000_000


@dataclass
class Timed:
    stdout: str
    wall: float
    cpu: float
    peak_mb: float

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)


def timed(*command: object, env: Mapping[str, str] | None = None) -> Timed:
    """GNU time takes the peak memory, since a child of this process would inherit its size."""
    started = time.perf_counter()
    words = ["/usr/bin/time", "--format=%U %S %M", *map(str, command)]
    ran = subprocess.run(words, capture_output=True, text=True, env=env, check=False)
    wall = time.perf_counter() - started
    if ran.returncode:
        raise SystemExit(ran.stderr)
    user, system, peak_kb = map(float, ran.stderr.split()[-3:])
    return Timed(ran.stdout, wall, user + system, peak_kb / 1024)


def shotclock(line: str, cores: str | None = None, env: Mapping[str, str] | None = None) -> Timed:
    """`cores` pins every thread to those, such as "0" or "0,1"."""
    return timed(*(["taskset", "--cpu-list", cores] if cores else []), SHOTCLOCK, *shlex.split(line), env=env)


def size_table(jobs: Iterable[tuple[str, int, Callable[[int], tuple[float, float]]]]) -> None:
    """Each job has a label and a usual size, and gives the seconds and megabytes that it takes at any size."""
    print("| Job, and what its size counts | Size | Time | Memory | Ten times: time | Memory |")
    print("|---|--:|--:|--:|--:|--:|")
    for label, size, job in jobs:
        cells = " | ".join(f"{seconds:.2f} s | {peak_mb:.0f} MB" for seconds, peak_mb in map(job, (size, 10 * size)))
        print(f"| {label} | {size:,} | {cells} |", flush=True)


@contextmanager
def mock(arguments: str = "") -> Iterator[str]:
    """The URL of a mock model server on loopback."""
    command = [str(ROOT / "target/release/shotclock-mock"), "--lean-log", *shlex.split(arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.kill()
