"""The pick among many models, and cases that arrive at a rate."""

import contextlib
import heapq
import json
import shlex
import sqlite3
import statistics
import sys
import urllib.request
from datetime import datetime
from pathlib import Path

from cases import write_cases
from measure import ROOT, mock, shotclock

MODELS = 8
CASES = 100_000
SLOTS = 4
SERVICE_S = 0.1
DEADLINE_S = 0.3


def pick() -> None:
    """The models count as hosted, so that every cascade, hedge and race is tried."""
    Path("cases.csv").write_text("text,team\n" + "".join(f"{number} {number % 8},{number % 8}\n" for number in range(CASES)))
    program = shlex.join([sys.executable, str(ROOT / "bench/guesser.py")])
    players = [f"m{skill}=exec:{program} {skill},local=off,concurrency=1" for skill in range(MODELS)]
    shotclock(f"run cases.csv {shlex.join(players)} --label team --max-calls {2 * MODELS * CASES} --out cases.db")
    for flags in ["", "--deadline 1ms", "--weight 0=5 --require 'recall(0)>=50%'"]:
        ran = shotclock(f"report cases.db {flags}")
        print(f"`report {flags}`, {MODELS} models on {CASES:,} cases: {ran.wall:.2f} s, {ran.peak_mb:.0f} MB")


def arrive(url: str, rate: int, seconds: int) -> tuple[float, list[float]]:
    """Returns the share of answers that were in time, and when each case was due."""
    write_cases(Path("cases.csv"), rate * seconds)
    flags = f"--label team --rate {rate} --deadline {DEADLINE_S}s --out {rate}.db --json"
    ran = shotclock(f"run cases.csv m=openai:m,url={url}/v1 {flags}")
    with contextlib.closing(sqlite3.connect(f"{rate}.db")) as run:
        dates = run.execute("SELECT sent FROM calls WHERE match > 0 ORDER BY sent").fetchall()
    due = [datetime.fromisoformat(sent).timestamp() for (sent,) in dates]
    return next(player["within_deadline"] for player in ran.json["players"] if player["name"] == "m"), due


def in_time_by_simulation(arrivals: list[float]) -> float:
    free_at = [0.0] * SLOTS
    in_time = 0
    for arrival in arrivals:
        end = max(arrival, free_at[0]) + SERVICE_S
        heapq.heapreplace(free_at, end)
        in_time += end - arrival <= DEADLINE_S
    return in_time / len(arrivals)


def rate() -> None:
    print("| Arrivals a second | In time | By a simulated queue with the same arrivals |\n|--:|--:|--:|")
    for arrivals in [30, 38, 50]:
        with mock(f"--slots {SLOTS} --latency {SERVICE_S}s") as url:
            in_time, due = arrive(url, arrivals, seconds=15)
        print(f"| {arrivals} | {in_time:.1%} | {in_time_by_simulation(due):.1%} |", flush=True)

    with mock("--latency 50ms") as url:
        _, due = arrive(url, 2000, seconds=10)
        with urllib.request.urlopen(f"{url}/log") as log:
            dates = [request["arrived"] for request in json.load(log)]
    arrived = sorted(date["secs_since_epoch"] + date["nanos_since_epoch"] / 1e9 for date in dates)[-len(due) :]
    delays = statistics.quantiles([1000 * (actual - planned) for planned, actual in zip(due, arrived, strict=True)], n=100)
    print(f"\nAt 2,000 a second, calls reach the server {delays[49]:.2f} ms after their time, and {delays[98]:.2f} ms at p99.")
