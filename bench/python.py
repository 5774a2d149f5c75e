"""Times the Python package by CPU time: the vectorised environments, and `shotclock.run` against the command line.

Usage: cargo build --release && pip install '.[gymnasium]' && python bench/python.py
"""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import shotclock
from shotclock.gym import SoloVectorEnv

SHOTCLOCK = Path(__file__).resolve().parent.parent / "target/release/shotclock"
REPEATS = 5
GAMES = 256
STEPS = 2000

ENVIRONMENTS = [
    ("dash, the default 4,096 levels", "dash", None),
    ("dash, a new level for every episode", "dash", range(1 << 32, 1 << 53)),
    ("tetris", "tetris", None),
]
RUNS = [("hockey", 1000), ("tetris", 30), ("dash", 1000)]
PLAYERS = ["cpu", "random"]


def cpu_seconds(job: Callable[[], object]) -> float:
    """Those of this process and its children."""

    def used() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    before = used()
    job()
    return used() - before


def steps_per_second(game: str, seeds: range | None) -> float:
    """With random actions, which end episodes soonest. The steps that only restart a game are timed but not counted."""
    env = SoloVectorEnv(game, GAMES, seeds=seeds)
    env.reset(seed=1)
    actions = np.random.default_rng(1).integers(4 if game == "dash" else 40, size=(STEPS, GAMES))

    def rate() -> float:
        ends: list[int] = []
        seconds = cpu_seconds(lambda: ends.extend(int(np.count_nonzero(env.step(row)[2])) for row in actions))
        return (actions.size - sum(ends)) / seconds

    return statistics.median(rate() for _ in range(REPEATS))


def main() -> None:
    for label, game, seeds in ENVIRONMENTS:
        print(f"{label}: {steps_per_second(game, seeds):,.0f} steps/s")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for game, count in RUNS:
            line = [str(SHOTCLOCK), "run", game, *PLAYERS, "--seeds", str(count)]
            jobs = (
                partial(shotclock.run, game, PLAYERS, seeds=count),
                partial(subprocess.run, line, check=True, capture_output=True),
            )
            turns = [[cpu_seconds(job) for job in jobs] for _ in range(REPEATS)]
            python, command = map(statistics.median, zip(*turns, strict=True))
            print(
                f"{game}, {count} seeds: Python {python:.2f} s, command line {command:.2f} s ({python / command:.2f}x)"
            )


if __name__ == "__main__":
    main()
