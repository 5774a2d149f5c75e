"""Measures Tetris through the release binary: `cpu`, and both engines against bare node.

    cargo build --release && python3 bench/tetris.py [cpu] [deno] [quickjs] [--seeds N] [--rounds N]

It needs `node` and `deno` on PATH and a quiet machine. Every bot's every score must agree with bare node's.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BOTS = [ROOT / "crates/shotclock/tests/bots" / name for name in ("dellacherie.txt", "open-well.md", "plain.md")]
JOBS = 2
UNSEEN_SEED = 1_000_000


@dataclass
class Timed:
    output: Any
    wall: float
    cpu: float


def timed(*command: object) -> Timed:
    def cpu_so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, cpu = time.perf_counter(), cpu_so_far()
    ran = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if ran.returncode:
        raise SystemExit(ran.stderr)
    return Timed(json.loads(ran.stdout), time.perf_counter() - wall, cpu_so_far() - cpu)


def shotclock(*arguments: object) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        flags = ("--jobs", JOBS, "--json", "--out", Path(folder) / "run.db")
        return timed(ROOT / "target/release/shotclock", "run", "tetris", *arguments, *flags)


def against_bare(bot: Path, engine: str, seeds: int) -> tuple[Timed, Timed]:
    bare = timed("node", ROOT / "bench/bare_tetris.js", bot, 1, seeds)
    ours = shotclock(bot, "--engine", engine, "--seeds", seeds)
    games = [{"seed": m["seed"], "score": m["scores"][0], "pieces": m["ticks"]} for m in ours.output["matches"]]
    if games != bare.output:
        raise SystemExit(f"{bot.name} on {engine} does not give bare node's scores")
    return bare, ours


def bench_cpu() -> None:
    for player in ("cpu", "cpu,style=dellacherie"):
        run = shotclock(player, "--seed", UNSEEN_SEED, "--seeds", 500)
        standing, pieces = run.output["players"][0], sum(match["ticks"] for match in run.output["matches"])
        print(
            f"{player}: mean {standing['score_mean']:,.0f}, spread {standing['score_sd']:,.0f},",
            f"survived {standing['stats']['survival_rate']:.1%}, tetris rate {standing['stats']['tetris_rate']:.1%},",
            f"{pieces / run.cpu:,.0f} pieces a CPU second",
        )


def bench_deno(seeds: int, rounds: int) -> None:
    totals = [0.0, 0.0]
    for bot in BOTS:
        pairs = [against_bare(bot, "deno", seeds) for _ in range(rounds)]
        bare, ours = (statistics.median(pair[side].wall for pair in pairs) for side in (0, 1))
        bare_cpu, our_cpu = (statistics.median(pair[side].cpu for pair in pairs) for side in (0, 1))
        totals = [totals[0] + bare, totals[1] + ours]
        print(
            f"{bot.name}: bare {bare:.1f} s ({bare_cpu:.1f} of CPU), deno {ours:.1f} s ({our_cpu:.1f} of CPU),",
            f"{bare / ours:.2f} times as fast; load {os.getloadavg()[0]:.1f}",
        )
    print(f"all: deno is {totals[0] / totals[1]:.2f} times as fast")


def bench_quickjs(seeds: int) -> None:
    for bot in BOTS:
        _, ours = against_bare(bot, "quickjs", seeds)
        standing = ours.output["players"][0]
        inside = standing["bot"]["move_ms"] * standing["decisions"] / 1000
        print(
            f"{bot.name}: quickjs {ours.wall:.1f} s, {standing['bot']['move_ms']:.2f} ms a move,",
            f"{1 - inside / (ours.wall * JOBS):.1%} of {JOBS} cores' time outside the bot's code;",
            f"load {os.getloadavg()[0]:.1f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["cpu", "deno", "quickjs"])
    parser.add_argument("--seeds", type=int, default=100, help="for each bot")
    parser.add_argument("--rounds", type=int, default=3, help="how often bare node and Deno take turns")
    args = parser.parse_args()
    benches: dict[str, Callable[[], None]] = {
        "cpu": bench_cpu,
        "deno": lambda: bench_deno(args.seeds, args.rounds),
        "quickjs": lambda: bench_quickjs(args.seeds),
    }
    if unknown := set(args.parts) - set(benches):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"load at the start: {os.getloadavg()[0]:.1f}")
    for part in args.parts:
        benches[part]()


if __name__ == "__main__":
    main()
