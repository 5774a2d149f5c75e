"""Runs the release binary, and measures it."""

import json
import shlex
import subprocess
import time
from collections.abc import Iterator, Mapping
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
