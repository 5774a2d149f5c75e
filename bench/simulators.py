"""What Shotclock adds to a simulator's step, how its memory grows, and how well it keeps real time."""

import os
import statistics
import subprocess
import time
from pathlib import Path

from measure import mock, shotclock

TICKS = 1000
BARE_STEPS = 30_000
# It reads a line and writes a constant, so nearly all of its time is the pipe's.
TRIVIAL = """
import sys
DESCRIPTION = '{"name":"t","brief":"","tick_ms":20,"max_ticks":%d,"idle":{"a":"0"},' % int(sys.argv[1])
DESCRIPTION += '"questions":[{"id":"a","options":["0","1"]}]}'
STEP = '{"state":{"x":0.25,"y":-1.5},"reward":1,"done":false,"ticks":1}'
for line in sys.stdin:
    sys.stdout.write((DESCRIPTION if "describe" in line else STEP) + "\\n")
    sys.stdout.flush()
"""


def microseconds_for_a_bare_step() -> float:
    """The same simulator, driven by a loop that only writes a constant and reads a line."""
    command = ["python3", "trivial.py", str(TICKS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as simulator:
        assert simulator.stdin and simulator.stdout
        requests, answers = simulator.stdin.fileno(), simulator.stdout.fileno()
        started = time.perf_counter()
        for _ in range(BARE_STEPS):
            os.write(requests, b'{"op":"step","action":{"a":"0"},"ticks":1}\n')
            os.read(answers, 4096)
        return (time.perf_counter() - started) / BARE_STEPS * 1e6


def run() -> None:
    Path("trivial.py").write_text(TRIVIAL)
    simulator = f"'sim:python3 trivial.py {TICKS}'"
    for episodes in (100, 1000):
        # The time to wake another process varies severalfold, so the bare loop is timed beside each run.
        bare = statistics.median(microseconds_for_a_bare_step() for _ in range(3))
        ran = shotclock(f"run {simulator} random --jobs 1 --seeds {episodes}")
        whole = ran.wall / (TICKS * episodes) * 1e6
        print(f"{episodes:,} episodes: {whole:.1f} µs a step against {bare:.1f} bare, {ran.peak_mb:.0f} MB", flush=True)
    with mock("--latency 50ms") as url:
        live = shotclock(f"run {simulator} openai:m,url={url}/v1 --clock live --seeds 2 --json").json
    lateness = max(match["timing"]["lateness_p99_ms"] for match in live["matches"])
    print(f"Live, at 50 ticks a second with a 50 ms mock: tick lateness {lateness:.2f} ms at p99")
