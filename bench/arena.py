"""The arena itself: matches a second, calls in flight, and the live clock."""

import json
import sqlite3
import statistics
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from measure import UNSEEN_SEED, mock, shotclock

IN_FLIGHT = 256


def hockey() -> None:
    def rate(cores: str) -> float:
        line = f"run hockey a=cpu b=cpu --seed {UNSEEN_SEED} --seeds 1000 --jobs {cores.count(',') + 1}"
        return 2000 / shotclock(line, cores).wall

    rounds = [(rate("0"), rate("0,1")) for _ in range(3)]
    one, two = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"cpu against cpu: {one:.0f} matches a second on one core, {two:.0f} on two ({two / one:.2f} times)")


def large() -> None:
    ran = shotclock(f"run hockey a=cpu b=cpu --seed {UNSEEN_SEED} --seeds 50000 --json --out large.db")
    size_mb = Path("large.db").stat().st_size / 2**20
    print(f"100,000 matches: {ran.wall:.0f} s, {ran.peak_mb:.0f} MB of memory, a file of {size_mb:.0f} MB")
    for form in ("", "--json", "--html large.html"):
        ran = shotclock(f"report large.db {form}")
        print(f"report {form}: {ran.wall:.2f} s, {ran.peak_mb:.0f} MB")


def calls() -> None:
    with mock("--latency 100ms") as url:
        ran = shotclock(
            f"run hockey cpu m=openai:m,url={url}/v1,concurrency={IN_FLIGHT} --seeds 2500 --json --out calls.db"
        )
        with urllib.request.urlopen(f"{url}/log") as log:
            served = [request["service_time"] for request in json.load(log)]
    truth = statistics.quantiles([1e3 * time["secs"] + time["nanos"] / 1e6 for time in served], n=100)
    model = next(player for player in ran.json["players"] if player["name"] == "m")
    with closing(sqlite3.connect("calls.db")) as db:
        sent = [datetime.fromisoformat(at).timestamp() for (at,) in db.execute("SELECT sent FROM requests ORDER BY id")]
    first, last = len(sent) // 10, 9 * len(sent) // 10
    ideal = IN_FLIGHT / 0.1
    steady, overall = (last - first) / (sent[last] - sent[first]) / ideal, len(sent) / ran.wall / ideal
    latency = model["latency_ms"]
    print(
        f"{model['calls']:,} calls, {model['concurrency']} in flight, {ran.peak_mb:.0f} MB;",
        f"p50 {latency['p50']:.2f} ms (the mock took {truth[49]:.2f}), p99 {latency['p99']:.2f} ms ({truth[98]:.2f});",
        f"{steady:.1%} of the ideal rate between the first and last tenth, {overall:.1%} from start to exit",
    )


# Answers after 50 to 500 ms, or never.
PROGRAM = """
import json, random, sys, time
for line in sys.stdin:
    time.sleep(random.uniform(0.05, 0.5) if sys.argv[1] == "slow" else 3600)
    print(json.dumps({q["id"]: random.choice(q["options"])["id"] for q in json.loads(line)["questions"]}), flush=True)
"""


def live() -> None:
    Path("player.py").write_text(PROGRAM)
    players = (
        "'slow=exec:python3 player.py slow,concurrency=8' 'hung=exec:python3 player.py hung,timeout=5s,concurrency=32'"
    )
    settings = "--set goals=99 --set max_hits=9999 --set max_seconds=60"
    with ThreadPoolExecutor() as pool:
        landings = pool.submit(landing_ticks)
        for match in shotclock(f"run hockey {players} {settings} --clock live --seeds 1 --jobs 2 --json").json[
            "matches"
        ]:
            timing = match["timing"]
            print(
                f"{match['ticks'] / 120:.0f} s live: drift {timing['drift']:.4%}, tick lateness p99",
                f"{timing['lateness_p99_ms']:.2f} ms and at most {timing['lateness_max_ms']:.2f} ms, try {timing['take']}",
            )
        print(f"a 300 ms mock in dash, where a 300 ms delay is 18 ticks, landed after {landings.result()} ticks")


def landing_ticks() -> dict[int, int]:
    """How many answers took each number of ticks. The next ask goes out as the last one lands."""
    with mock("--latency 300ms") as url:
        shotclock(f"run dash jev:m,url={url} --clock live --seeds 6 --out landings.db")
    shotclock("verify landings.db")
    with closing(sqlite3.connect("landings.db")) as db:
        replays = [json.loads(replay) for (replay,) in db.execute("SELECT replay FROM replays")]
    landings = ([0] + [event[0] for event in replay["events"]] for replay in replays)
    return dict(Counter(after - before for ticks in landings for before, after in pairwise(ticks)))
