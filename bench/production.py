"""The pick among many models, cases that arrive at a rate, and a large log of chat requests."""

import contextlib
import heapq
import json
import math
import random
import shlex
import sqlite3
import statistics
import sys
import urllib.request
from datetime import datetime
from pathlib import Path

from cases import WORDS, write_cases
from measure import ROOT, mock, shotclock

MODELS = 8
CASES = 100_000
SLOTS = 4
SERVICE_S = 0.1
DEADLINE_S = 0.3


def pick() -> None:
    """The models count as hosted, so that every cascade, hedge and race is tried."""
    Path("cases.csv").write_text(
        "text,team\n" + "".join(f"{number} {number % 8},{number % 8}\n" for number in range(CASES))
    )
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
    delays = statistics.quantiles(
        [1000 * (actual - planned) for planned, actual in zip(due, arrived, strict=True)], n=100
    )
    print(
        f"\nAt 2,000 a second, calls reach the server {delays[49]:.2f} ms after their time, and {delays[98]:.2f} ms at p99."
    )


def chat_log() -> None:
    """Each request has 8 kB: a system prompt and tools that all share, and 3 kB of history that is its own."""
    requests, in_flight = 20_000, 256
    chance = random.Random(0)

    def text(words: int) -> str:
        return " ".join(chance.choices(WORDS, k=words))

    parameters = {"type": "object", "properties": {"team": {"type": "string", "enum": ["cards", "loans"]}}}
    functions = [{"name": f"tool_{number}", "description": text(40), "parameters": parameters} for number in range(6)]
    system = {"role": "system", "content": text(400)}
    with open("log.jsonl", "w") as file:
        for _ in range(requests):
            history = [{"role": role, "content": text(100)} for role in ["user", "assistant"] * 2 + ["user"]]
            tools = [{"type": "function", "function": function} for function in functions]
            expected = {"name": "tool_0", "arguments": {"team": "cards"}}
            print(json.dumps({"messages": [system, *history], "tools": tools, "expected": expected}), file=file)
    with mock(f"--latency {SERVICE_S}s") as url:
        ran = shotclock(f"run log.jsonl m=openai:m,url={url}/v1,concurrency={in_flight} --out log.db")
    ideal = math.ceil(requests / in_flight) * SERVICE_S
    size = Path("log.jsonl").stat().st_size / requests
    print(f"{requests:,} requests of {size:,.0f} bytes: {ran.wall:.1f} s, {ran.wall / ideal:.2f} times the ideal")
    print(f"{ran.cpu:.1f} s of processor time, {ran.peak_mb:.0f} MB")
